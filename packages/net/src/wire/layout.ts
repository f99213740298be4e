/**
 * What the writer and the reader of snapshots agree on.
 *
 * A snapshot is a flag that says whether it is the first, then any number of sections, and then its tick, its `ack` and
 * its backlog. The first one begins with the names that the numbers of components and ports stand for.
 */
import { type Component, type Contract, Transform, physics } from '@gable/core';
import { Origin } from '@gable/core/host';

/** What a section holds. The commonest have the lowest numbers, which take the fewest bits. */
export const Section = {
  ENTITIES: 0,
  END: 1,
  /** A state or an event that goes as a shape and its numbers. */
  SHAPED: 2,
  EDITS: 3,
  DESTROYED: 4,
  ANSWER: 5,
  PALETTE: 6,
  MARKERS: 7,
  NAMES: 8,
  /** Any other state or event. */
  OUTPUT: 9,
} as const;

/** What a record does to a row. */
export const RowRecord = {
  /** Moves fields by whole steps, and sets those that have no step. */
  DELTA: 0,
  /** Sets fields. */
  EXACT: 1,
  /** Makes the row anew, from the defaults and the fields that differ from them. */
  WHOLE: 2,
  REMOVE: 3,
} as const;

/** In a patch on the wire, this block stands for whatever the generator puts in each cell. */
export const LAND = -1;

/** The first three fields of a Transform, whose change is expected to be what it was the last time. */
const POSITION_FIELDS = 3;
/** A 128th of a cell is finer than a screen shows, and a 1,024th of a quaternion is about a tenth of a degree. */
const TRANSFORM_STEPS = { x: 2 ** -7, y: 2 ** -7, z: 2 ** -7, qx: 2 ** -10, qy: 2 ** -10, qz: 2 ** -10, qw: 2 ** -10 };

/** A component's fields by number: first the numeric ones and then the others, as in `ComponentChanges`. */
export interface Layout {
  readonly name: string;
  /** The plugin that defines it. */
  readonly plugin: string;
  /** Whether every player gets it. Otherwise it goes only with a player's own entity. */
  readonly shared: boolean;
  readonly motion: boolean;
  /** The defaults of the numeric fields. */
  readonly numbers: readonly number[];
  /** The defaults of the other fields. */
  readonly others: readonly unknown[];
  /** For each numeric field: its step, 0 if it is exact, or `Infinity` if it is held back. */
  readonly steps: readonly number[];
  /** How many of the first fields go as the difference from their last change. */
  readonly predicted: number;
  /** The number of the field that counts teleports, or -1. */
  readonly jumps: number;
  /** The number of a field that goes only with a player's own entity, or -1. */
  readonly secret: number;
}

function layoutOf(component: Component, plugin: string): Layout {
  const { name, replicated, motion = false } = component;
  const fields = Object.entries(component.defaults);
  const numeric = fields.filter(([, initial]) => typeof initial === 'number');
  const others = fields.filter(([, initial]) => typeof initial !== 'number');
  const steps: Readonly<Record<string, number>> = name === Transform.name ? TRANSFORM_STEPS : (component.steps ?? {});
  return {
    name,
    plugin,
    shared: replicated || name === Origin.name,
    motion,
    numbers: numeric.map(([, initial]) => initial as number),
    others: others.map(([, initial]) => initial as unknown),
    steps: numeric.map(([field]) => (steps[field]! > 0 ? steps[field]! : 0)),
    predicted: name === Transform.name ? POSITION_FIELDS : 0,
    jumps: name === Transform.name ? numeric.findIndex(([field]) => field === 'jumps') : -1,
    // It holds the saved components of plugins that are off.
    secret: name === Origin.name ? [...numeric, ...others].findIndex(([field]) => field === 'dormant') : -1,
  };
}

/** The components that leave a worker, in the order of the contracts. */
export function layoutsOf(contracts: readonly Contract[]): Layout[] {
  const layouts = new Map<string, Layout>();
  for (const { id, components } of [physics, ...contracts]) {
    for (const component of components) {
      const leaves = component.replicated || component.saved;
      if (leaves && !layouts.has(component.name)) layouts.set(component.name, layoutOf(component, id));
    }
  }
  return [...layouts.values()];
}

/** What the numbers in a stream of snapshots stand for. */
export interface Names {
  readonly components: readonly string[];
  readonly ports: readonly (readonly [kind: 'state' | 'event', plugin: string, port: string])[];
}
