import { check } from '@gable/core';
import type { SavedState } from './contract.ts';
import type { Head } from './parts.ts';

/** The version of the library's notes and rows. */
export const FORMAT = 1;

/** The four saves that version 1 of the `gable-autosave` database holds. */
export const KINDS = ['current', 'previous', 'replaced', 'unreadable'] as const;
export type Kind = (typeof KINDS)[number];

/** How the id of a world begins if it has come from such a save. */
export const oldIdStart = (kind: Kind): string => `old-${kind}-`;

/** The note that every write of rows replaces. */
export interface Summary {
  readonly format: number;
  /** Oldest first. The last is the world as it stands. */
  readonly states: readonly SavedState[];
  /** The size of the latest state's rows, and the sum of their checksums, which shows up one that is missing. */
  readonly bytes: number;
  readonly sum: number;
  /** A second copy of the row, since nothing could stand in for a generator and its seed. */
  readonly head?: Head | undefined;
  /** The generator and seed that the world began from. */
  readonly origin?: string | undefined;
  /** Which of the old autosave's four it is, until it is saved again. */
  readonly kind?: Kind | undefined;
  readonly problem?: string | undefined;
}

/** Returns nothing for a damaged note. */
export function summaryIn(note: unknown): Summary | undefined {
  try {
    const summary = check.record('summary', note);
    if (check.integer('format', summary.format, 1) > FORMAT) return ofNewerFormat(summary.format as number);
    check.integer('bytes', summary.bytes, 0, Number.MAX_SAFE_INTEGER);
    const states = check.list('states', summary.states).map((state) => check.record('state', state));
    for (const { serial, savedAt } of states) {
      check.integer('serial', serial, 1, Number.MAX_SAFE_INTEGER);
      check.number('savedAt', savedAt, 0, Number.MAX_SAFE_INTEGER);
    }
    return states.length > 0 ? (note as Summary) : undefined;
  } catch {
    return undefined;
  }
}

function ofNewerFormat(format: number): Summary {
  const problem = `It was saved in version ${format} of the library, and this game reads up to version ${FORMAT}.`;
  return { format, states: [], bytes: 0, sum: 0, problem };
}

/** Names the land that a generated map has. Other maps have no origin. */
export function originOf({ generator, seed }: Pick<Head, 'generator' | 'seed'>): string | undefined {
  return generator && JSON.stringify([generator.plugin, generator.version, generator.options, seed]);
}
