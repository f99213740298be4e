import * as check from '../check.ts';
import type { Entity } from '../ecs/component.ts';
import { GableError } from '../errors.ts';
import { MOST_MARKERS } from '../limits.ts';
import type { Vec3 } from '../math.ts';
import type { Values } from '../plugin/options.ts';
import type { Block } from '../voxels/block.ts';
import type { PackedChunk } from '../voxels/chunk.ts';
import { Palette } from '../voxels/palette.ts';
import type { Patch } from '../voxels/patch.ts';

/** A place in a map that means something to a plugin, such as where the player starts. */
export interface Marker {
  /** What it stands for. `spawn` is where the player starts, and plugins give meaning to other kinds. */
  readonly kind: string;
  /** Where it is, in cells. It need not be at whole numbers. */
  readonly position: Vec3;
  /** Tells it from other markers of its kind. */
  readonly name?: string;
  /** Whatever else its kind needs, as plain JSON data. */
  readonly data?: unknown;
}

/** An entity as a map holds it. */
export interface SavedEntity {
  /** The id that it has again when the map is opened. */
  readonly id: Entity;
  /** Set if it was made with `keep: 'session'`. Only a snapshot with `session: true` has such entities. */
  readonly session?: true;
  /** The values of its saved components, by their names. */
  readonly components: Readonly<Record<string, object>>;
}

/** All that one plugin keeps in a map. */
export interface Section {
  /** The version that the plugin gave its state. */
  readonly version?: number;
  /** The value of the plugin's `ctx.saved`, as plain JSON data. */
  readonly state?: unknown;
  /** The entities that belong to the plugin. */
  readonly entities?: readonly SavedEntity[];
  /** The state that belongs to the saved game and not to this map. Like the player, it is left out of a plain map. */
  readonly game?: Pick<Section, 'version' | 'state'>;
}

/** What makes an endless world's land, and all that differs from it. */
export interface MapGenerator {
  /** The id of the plugin whose generator makes the land. */
  readonly plugin: string;
  /** The version of that generator. A build that lacks it refuses the map. */
  readonly version: number;
  /** The plugin's options as they were when the world was made. */
  readonly options: Values;
  /** The cells that differ from the generated land. */
  readonly edits: Patch;
}

/** A whole world as plain data: what a map file holds, and what a worker starts from. */
export interface GableMap {
  /** The world's blocks, by the indexes that its cells hold. Index 0 is air. */
  readonly palette: readonly Block[];
  /** The voxels, by {@link chunkKey}. Chunks of air are left out. */
  readonly chunks: ReadonlyMap<number, PackedChunk>;
  /** The places that mean something to plugins, such as where the player starts. */
  readonly markers: readonly Marker[];
  /** Options that this map overrides, by plugin. */
  readonly options: Readonly<Record<string, Values>>;
  /** What each plugin keeps in the map, by its id. The sections of plugins that are not in the build are kept too. */
  readonly sections: Readonly<Record<string, Section>>;
  /** The number of ticks that the world has run. */
  readonly tick: number;
  /** The id that the next new entity gets. */
  readonly nextEntity: Entity;
  /** Seeds the plugins' random numbers. */
  readonly seed: number;
  /** What makes the land, if the world is endless. Any `chunks` then take the place of the generator's. */
  readonly generator?: MapGenerator;
  /** In a saved game: its other levels by name, each as it was left. They have no levels of their own. */
  readonly levels?: ReadonlyMap<string, GableMap>;
}

/** The map alone, without a saved game's other levels. */
export function withoutLevels(map: GableMap): GableMap {
  const { levels, ...alone } = map;
  return levels ? alone : map;
}

/** Makes a map with the default blocks in its palette, and no cells, markers or entities. */
export const emptyMap = (): GableMap => ({
  palette: new Palette().blocks,
  chunks: new Map(),
  markers: [],
  options: {},
  sections: {},
  tick: 0,
  nextEntity: 1,
  seed: 0,
});

/** Checks one value of a plugin's, and throws an error that starts with `name`. */
export type ValueCheck = (name: string, value: unknown) => unknown;

/** Returns copies of the markers, with only the fields that a marker has. */
export function checkMarkers(value: unknown, checkData: ValueCheck = check.json): Marker[] {
  const given = check.list('markers', value);
  const most = given.some((entry) => (entry as Marker | null)?.kind === 'spawn') ? MOST_MARKERS + 1 : MOST_MARKERS;
  if (given.length > most) throw new GableError(`markers has ${given.length} entries; the limit is ${MOST_MARKERS}.`);
  return Array.from(given, (entry, index) => {
    const label = `markers[${index}]`;
    const { kind, position, name, data } = check.record(label, entry);
    if (kind === '') throw new GableError(`${label}.kind is empty. Give the marker a kind, such as "spawn".`);
    return {
      kind: check.text(`${label}.kind`, kind),
      position: check.vector(`${label}.position`, position),
      ...(name === undefined ? {} : { name: check.text(`${label}.name`, name) }),
      ...(data === undefined ? {} : { data: checkData(`${label}.data`, data) }),
    };
  });
}
