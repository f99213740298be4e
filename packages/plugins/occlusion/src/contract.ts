import { type Box, type Entity, type Patch, type Vec3, component, definePlugin, option, port } from '@gable/core';

export const MODES = ['none', 'shader', 'region', 'hybrid', 'zone', 'slice'] as const;
export type Mode = (typeof MODES)[number];

/** The default `capColour`. */
export const SLATE = '#3b3a45';

/** Rooms open for entities with this, as they do for those with a Focus. */
export const Watched = component('Watched', { height: 1.8 }, { saved: true });

/** What is cut away for one room or zone. Its arrays have an entry for each column, at `(z - z0) * width + x - x0`. */
export interface Region {
  /** The same for as long as what it hides is the same. */
  readonly id: number;
  readonly x0: number;
  readonly z0: number;
  readonly width: number;
  readonly depth: number;
  /** The lowest cell that is hidden, or `Infinity`. */
  readonly cuts: Float32Array;
  /** The same for the walls that stand between the camera and the room. */
  readonly fades: Float32Array;
  /** The floor of each column that is part of the room, or `NaN`. */
  readonly floors: Float32Array;
  /** The room's air, as a box of cells. */
  readonly bounds: Box;
  /** The keys of the chunks that those bounds touch. */
  readonly chunks: readonly number[];
  readonly columns: number;
  /** Whether the room goes on beyond `maxRegionSize`. */
  readonly truncated: boolean;
  /** From where the ceiling was looked for, and where it was found. */
  readonly probe: readonly [from: Vec3, ceiling: Vec3];
}

export interface RoomEvent {
  readonly entity: Entity;
  readonly bounds: Box;
  /** In the mode `zone`, its name. */
  readonly zone: string | null;
}

/** The way that the camera looks: one of eight steps along the grid, and how far its rays drop for each. */
export interface Gaze {
  readonly x: number;
  readonly z: number;
  readonly drop: number;
}

export default definePlugin({
  id: 'occlusion',
  source: import.meta.url,
  optional: ['editor', 'camera', 'terrain'],
  components: [Watched],
  options: {
    mode: option.described(option.choice<Mode>('hybrid', MODES), {
      help: 'What is cut away to show the player. Region opens the room, shader the line of sight, and hybrid both. Zone opens the zones drawn on the map.',
    }),
    /** How far up a ceiling is looked for. The room may rise higher elsewhere. */
    ceilingHeight: option.number(8, { min: 1, max: 256 }),
    /** Ticks between two looks. */
    updateInterval: option.integer(10, { min: 5, max: 3600 }),
    moveThreshold: option.number(0.5, { min: 0, max: 64 }),
    /** Columns. */
    maxRegionSize: option.integer(10_000, { min: 1, max: 200_000 }),
    /** In the mode `slice`, the highest cell that shows. `null` shows all. */
    sliceLevel: option.orNull(option.integer(0)),
    hideShadows: option.boolean(true),
    fadeWalls: option.boolean(true),
    transition: option.choice('fade', ['fade', 'slide']),
    /** Seconds. */
    fadeTime: option.number(0.25, { min: 0, max: 10 }),
    /** Of plain caps, and of the outline round caps that show their blocks. */
    capColour: option.colour(SLATE),
    /** Whether caps show the `blocks` that were cut or are `plain`. With `auto` they are plain if `capColour` has been changed. */
    caps: option.choice('auto', ['auto', 'blocks', 'plain']),
    /** Whether the player shows through whatever still covers it, in every mode but `none`. */
    silhouette: option.boolean(true),
    silhouetteColour: option.colour('#6fe0ff'),
    /** Cells round the sight line within which walls are cut and foliage fades. */
    radius: option.number(3, { min: 0, max: 64 }),
    /** How far above the player's middle it begins. */
    heightThreshold: option.number(0.5, { min: -64, max: 64 }),
    /** The higher, the wider the clear middle of the fade. */
    falloff: option.number(2, { min: 0.1, max: 32 }),
    /** What is left of foliage there. */
    minOpacity: option.number(0.03, { min: 0, max: 1 }),
    /** Draws the probe, the room's columns and its bounds. */
    debug: option.boolean(false),
  },
  ports: {
    regions: port.state<readonly Region[]>([]),
    entered: port.event<RoomEvent>(),
    left: port.event<RoomEvent>(),
    gaze: port.input<Gaze | null>(null),
    /** The camera is in first person, so rooms are found but not opened. */
    shut: port.input(false),
    /** The editor's view takes the place of the mode's: cells above `level` are hidden, and nothing else is. */
    editorView: port.input<{ readonly level: number | null } | null>(null),
    /** The room of someone who stood in this cell. It opens nothing. */
    roomAt: port.request<Vec3, Region | null>(),
    /** The filled cells of a box that the cutaway hides, up to 2,000,000. A list is slow to send, and a patch is not. */
    hidden: port.request<Box, readonly Vec3[]>(),
    /** The same cells with their blocks, however many. */
    hiddenPatch: port.request<Box, Patch>(),
  },
});

/** The edges between a region's columns and all others, as pairs of points on its floor. */
export function outlineOf({ x0, z0, width, floors }: Region): number[] {
  const points: number[] = [];
  floors.forEach((y, index) => {
    if (Number.isNaN(y)) return;
    const x = x0 + (index % width);
    const z = z0 + Math.floor(index / width);
    const outside = (offset: number) => Number.isNaN(floors[index + offset] ?? NaN);
    if (outside(-1)) points.push(x, y, z, x, y, z + 1);
    if (outside(1)) points.push(x + 1, y, z, x + 1, y, z + 1);
    if (outside(-width)) points.push(x, y, z, x + 1, y, z);
    if (outside(width)) points.push(x, y, z + 1, x + 1, y, z + 1);
  });
  return points;
}
