import { type Marker, type Vec3, component, definePlugin, option, port } from '@gable/core';
import character from '@gable/plugin-character';

export interface Progress {
  /** The names of the stars that have been found. */
  readonly found: readonly string[];
  /** Planks laid since the player last stood on solid ground. */
  readonly laid: number;
  /** Ticks of play. */
  readonly ticks: number;
  /** The stars have been brought to the keeper. */
  readonly done: boolean;
}

export const FRESH: Progress = { found: [], laid: 0, ticks: 0, done: false };

/**
 * What the game counts in every tick, on one entity: the ticks of play, and those for which the player has stood on solid
 * ground with planks out. As `motion` it is in every save, and sets off no autosave.
 */
export const Stopwatch = component('Stopwatch', { ticks: 0, settled: 0 }, { saved: true, motion: true });

export interface Star {
  readonly name: string;
  readonly position: Vec3;
  readonly clue: string;
}

export const NO_CLUE = 'One is out there somewhere.';

/** A map with no `star` marker has no rules: it is free building. */
export function starsIn(markers: readonly Marker[]): Star[] {
  const stars = new Map<string, Star>();
  for (const { kind, name: given, position, data } of markers) {
    if (kind !== 'star') continue;
    // Progress goes by names, and a pasted star has the name of the one that it was copied from.
    const name = given === undefined || stars.has(given) ? position.join() : given;
    const { clue } = (data ?? {}) as { clue?: unknown };
    stars.set(name, { name, position, clue: typeof clue === 'string' && clue !== '' ? clue : NO_CLUE });
  }
  return [...stars.values()];
}

export const keeperIn = (markers: readonly Marker[]): Vec3 | undefined =>
  markers.find(({ kind }) => kind === 'keeper')?.position;

/** Two to begin with, and one more for every three stars. */
export const planksFor = ({ found }: Progress): number => 2 + Math.floor(found.length / 3);

/** Fallen Stars: find what is hidden round the village, with a few planks to build on, and bring it all to the keeper. */
export default definePlugin({
  id: 'stars',
  source: import.meta.url,
  requires: [character],
  components: [Stopwatch],
  optional: ['builder', 'camera', 'models', 'lights', 'audio', 'gamepad', 'settings', 'autosave', 'editor'],
  options: {
    /** What "New game" opens. */
    map: option.text('village.gable'),
  },
  ports: {
    /** The clock of play stands still on the title screen. */
    playing: port.input(true),
    /** Puts the time so far into the saved progress. */
    note: port.request(),
    progress: port.state(FRESH),
    found: port.event<Star>(),

    finished: port.event(),
  },
});
