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

/** A named place. The kind `spawn` is where the player starts; plugins give meaning to other kinds. */
export interface Marker {
  readonly kind: string;
  readonly position: Vec3;
  readonly name?: string;
  /** Plain JSON data. */
  readonly data?: unknown;
}

export interface SavedEntity {
  readonly id: Entity;
  readonly session?: true;
  readonly components: Readonly<Record<string, object>>;
}

/** All that one plugin keeps in a map. */
export interface Section {
  /** The version that the plugin gave its state. */
  readonly version?: number;
  readonly state?: unknown;
  readonly entities?: readonly SavedEntity[];
  /** The state that belongs to the saved game and not to this map. Like the player, it is left out of a plain map. */
  readonly game?: Pick<Section, 'version' | 'state'>;
}

/** What makes an endless world's land, and all that differs from it. */
export interface MapGenerator {
  readonly plugin: string;
  readonly version: number;
  readonly options: Values;
  readonly edits: Patch;
}

/** A whole world as plain data: what a map file holds, and what a worker starts from. */
export interface GableMap {
  /** Index 0 is air. */
  readonly palette: readonly Block[];
  /** By chunk key. Chunks of air are left out. */
  readonly chunks: ReadonlyMap<number, PackedChunk>;
  readonly markers: readonly Marker[];
  /** Options that this map overrides, by plugin. */
  readonly options: Readonly<Record<string, Values>>;
  readonly sections: Readonly<Record<string, Section>>;
  readonly tick: number;
  readonly nextEntity: Entity;
  /** Seeds the plugins' random numbers. */
  readonly seed: number;
  /** In an endless world. Any `chunks` then stand in for the generator's. */
  readonly generator?: MapGenerator;
  /** In a saved game: its other levels by name, each as it was left. They have no levels of their own. */
  readonly levels?: ReadonlyMap<string, GableMap>;
}

/** The map alone, without a saved game's other levels. */
export function withoutLevels(map: GableMap): GableMap {
  const { levels, ...alone } = map;
  return levels ? alone : map;
}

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
