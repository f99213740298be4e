/** Measures the machine itself, with work that no change to a game can affect. */
import { percentile, sum } from './statistics.ts';

export interface Machine {
  /** Milliseconds for a fixed piece of work. It is larger on a slower machine. */
  readonly pace: number;
  /** The share of the clock's time that went to other work. */
  readonly noise: number;
}

/** With more noise than this, a play's p95 says more about the machine than about the game. */
export const MOST_QUIET_NOISE = 0.1;

const PROBE_MS = 100;
/** So that most of them run compiled, even where most of the time goes to others. */
const FEWEST_PIECES = 1000;
/** Between two readings of the clock, so long a gap is no pause of the thread's own. */
const SHORTEST_STALL_MS = 1;

const cells = new Float64Array(1 << 15);
const visits = new Map<number, number>();

/** Arithmetic, scattered memory and lookups, as in a tick. It is short, so that most pieces run unbroken. */
function pieceOfWork(): void {
  let index = 1;
  for (let step = 0; step < 4000; step++) {
    index = (index * 75 + 74) % (cells.length - 1);
    cells[index] = Math.sqrt(cells[index]! + step);
    visits.set(index & 255, step);
  }
}

function measurePace(): number {
  const times: number[] = [];
  const began = performance.now();
  let last = began;
  while (last - began < PROBE_MS || times.length < FEWEST_PIECES) {
    pieceOfWork();
    const now = performance.now();
    times.push(now - last);
    last = now;
  }
  return percentile(times, 0.25);
}

function measureNoise(): number {
  const began = performance.now();
  let last = began;
  let stalled = 0;
  while (last - began < PROBE_MS) {
    const now = performance.now();
    if (now - last > SHORTEST_STALL_MS) stalled += now - last;
    last = now;
  }
  return stalled / (last - began);
}

/** It reads the same clock as the game does, so waits that the clock leaves out are no noise. */
export const probeMachine = (): Machine => ({ pace: measurePace(), noise: measureNoise() });

/** The machine as it usually was in these probes. */
export function typicalOf(probes: readonly Machine[]): Machine {
  const paces = probes.map(({ pace }) => pace);
  const noises = probes.map(({ noise }) => noise);
  return { pace: percentile(paces, 0.5), noise: sum(noises) / noises.length };
}
