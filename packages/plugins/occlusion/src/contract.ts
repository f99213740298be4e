import { type Box, type Entity, type Patch, type Vec3, component, definePlugin, option, port } from '@gable/core';

/** The names of all the modes. */
export const MODES = ['none', 'shader', 'region', 'hybrid', 'zone', 'slice'] as const;
/**
 * What is cut away to show the player.
 *
 * - `none`: nothing.
 * - `shader`: only what is on the line of sight to the player.
 * - `region`: the roof of the room that the player is in.
 * - `hybrid`: both of those.
 * - `zone`: what lies above the map's zone that the player is in.
 * - `slice`: every cell above the option `sliceLevel`.
 */
export type Mode = (typeof MODES)[number];

/** The default `capColour`. */
export const SLATE = '#3b3a45';

/** Rooms open for an entity with this component, as they do for one with a `Focus`. */
export const Watched = component(
  'Watched',
  {
    /** The entity's whole height, in cells. */
    height: 1.8,
  },
  { replicated: true, saved: true },
);

/** What is cut away for one room or zone. Its arrays have an entry for each column, at `(z - z0) * width + x - x0`. */
export interface Region {
  /** Identifies it. The id changes whenever what it hides changes. */
  readonly id: number;
  /** The X of the first column in its arrays. */
  readonly x0: number;
  /** The Z of the first column in its arrays. */
  readonly z0: number;
  /** The number of columns along X. */
  readonly width: number;
  /** The number of columns along Z. */
  readonly depth: number;
  /** The Y of the lowest cell that is hidden in each column, or `Infinity`. */
  readonly cuts: Float32Array;
  /** The Y from which each column is hidden as a wall between the camera and the room. */
  readonly fades: Float32Array;
  /** The Y of the floor of each column that is part of the room, or `NaN`. */
  readonly floors: Float32Array;
  /** The room's air, as a box of cells. */
  readonly bounds: Box;
  /** The keys of the chunks that those bounds touch. */
  readonly chunks: readonly number[];
  /** The number of columns that are part of the room. */
  readonly columns: number;
  /** Whether the room goes on beyond `maxRegionSize`. */
  readonly truncated: boolean;
  /** The point from which the ceiling was looked for, and the point where it was found. */
  readonly probe: readonly [from: Vec3, ceiling: Vec3];
}

/** Someone has entered or left a room or a zone. It can arrive late, so simulation code must not depend on it. */
export interface RoomEvent {
  /** Who it was: an entity with a `Focus` or a {@link Watched}. */
  readonly entity: Entity;
  /** The room's air, as a box of cells. */
  readonly bounds: Box;
  /** In the mode `zone`, the zone's name. Otherwise it is `null`. */
  readonly zone: string | null;
}

/** The way that the camera looks, as the nearest of eight steps along the grid. */
export interface Gaze {
  /** The step along X: -1, 0 or 1. */
  readonly x: number;
  /** The step along Z: -1, 0 or 1. */
  readonly z: number;
  /** The cells by which the camera's rays fall in one such step. */
  readonly drop: number;
}

/**
 * Opens the roof of the room that the player is in, and cuts away what still hides them. It works on any map, with no
 * markup. Only the picture changes, and collisions do not.
 */
export default definePlugin({
  id: 'occlusion',
  source: import.meta.url,
  runs: 'viewer',
  optional: ['editor', 'camera', 'terrain'],
  components: [Watched],
  options: {
    /** What is cut away. {@link Mode} explains each choice. */
    mode: option.described(option.choice<Mode>('hybrid', MODES), {
      help: 'What is cut away to show the player. Region opens the room, shader the line of sight, and hybrid both. Zone opens the zones drawn on the map.',
    }),
    /** The player is indoors under any ceiling within this many cells of the floor. A higher one must be a hall's. */
    ceilingHeight: option.number(8, { min: 1, max: 256 }),
    /** The ticks between two checks of whether the player has moved to another room. */
    updateInterval: option.integer(10, { min: 5, max: 3600 }),
    /** How far the player must have moved, in cells, for the room to be looked for again. */
    moveThreshold: option.number(0.5, { min: 0, max: 64 }),
    /** The most columns of cells in a room. In a larger one, only the part nearest to the player opens. */
    maxRegionSize: option.integer(10_000, { min: 1, max: 200_000 }),
    /** In the mode `slice`, the highest cell that shows. `null` shows all. */
    sliceLevel: option.orNull(option.integer(0)),
    /** Whether what is hidden loses its shadow too. Without this, an open room stays in shade. */
    hideShadows: option.boolean(true),
    /** Cuts the walls between the camera and the room down to head height. */
    fadeWalls: option.boolean(true),
    /** How a roof goes: it fades away, or it is lifted off. */
    transition: option.choice('fade', ['fade', 'slide']),
    /** Seconds that a roof takes to go or to come back. */
    fadeTime: option.number(0.25, { min: 0, max: 10 }),
    /** The colour of plain caps, and of the outline of the others. A cap is a face that closes what has been cut. */
    capColour: option.colour(SLATE),
    /** Whether caps show the `blocks` that were cut or are `plain`. With `auto` they are plain if `capColour` has been changed. */
    caps: option.choice('auto', ['auto', 'blocks', 'plain']),
    /** Whether the player shows through whatever still covers it, in every mode but `none`. */
    silhouette: option.boolean(true),
    /** The colour in which the covered parts of the player show. */
    silhouetteColour: option.colour('#6fe0ff'),
    /** Cells round the sight line within which walls are cut and foliage fades. */
    radius: option.number(3, { min: 0, max: 64 }),
    /** How many cells above the player's middle that cutting and fading begin. */
    heightThreshold: option.number(0.5, { min: -64, max: 64 }),
    /** The higher this is, the wider the clear middle of the fade in foliage. */
    falloff: option.number(2, { min: 0.1, max: 32 }),
    /** The share of foliage that is left where it fades most. */
    minOpacity: option.number(0.03, { min: 0, max: 1 }),
    /** Draws the probe, the room's columns and its bounds. */
    debug: option.boolean(false),
  },
  ports: {
    /** The rooms and zones that are open now. */
    regions: port.state<readonly Region[]>([]),
    /** Someone has entered a room or a zone. */
    entered: port.event<RoomEvent>(),
    /** Someone has left a room or a zone. */
    left: port.event<RoomEvent>(),
    /** The way that the camera looks, which decides the walls to cut. The plugin's main half sets it. */
    gaze: port.input<Gaze | null>(null),
    /** The camera is in first person, so rooms are found but not opened. */
    shut: port.input(false),
    /** The editor's view takes the place of the mode's: cells above `level` are hidden, and nothing else is. */
    editorView: port.input<{
      /** The Y of the highest cell that shows, or `null` to show all. */
      readonly level: number | null;
    } | null>(null),
    /** Finds the room that someone would be in if they stood in this cell. It opens nothing. */
    roomAt: port.request<Vec3, Region | null>(),
    /** The filled cells of a box that the cutaway hides, up to 2,000,000. A list is slow to send, and a patch is not. */
    hidden: port.request<Box, readonly Vec3[]>(),
    /** Gives the hidden cells of a box with their blocks, however many there are. */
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
