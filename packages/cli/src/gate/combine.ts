/** Makes one set of times from several plays of the same thing. Noise only ever adds time, so the least is the truest. */
import type { LaneTimes, Series, Times } from './samples.ts';
import { leastBy, percentile, sum } from './statistics.ts';

export const totalOf = ({ series }: LaneTimes): number => sum(series.map(({ times }) => sum(times)));

/**
 * On a quiet machine each plugin keeps its best play whole, which keeps work that falls on other ticks each time. On a
 * noisy one no play is clean, so each tick keeps its least time.
 */
export function combine(plays: readonly Times[], leastOf: 'tick' | 'plugin'): Times {
  const [first] = plays;
  // A script that goes on from what an earlier play left behind may run other ticks.
  const alike = plays.filter(({ worker }) => worker.frames === first!.worker.frames);
  const pick = leastOf === 'tick' ? leastOfEachTick : bestPlay;
  const lane = (name: keyof Times) => alike.map((times) => times[name]);
  return {
    worker: byPlugin(lane('worker'), pick),
    main: byPlugin(lane('main'), pick),
    // Slices end by the clock, so those of two plays do not correspond.
    jobs: leastBy(lane('jobs'), totalOf),
  };
}

function byPlugin(plays: readonly LaneTimes[], pick: (candidates: readonly Series[]) => Series): LaneTimes {
  const all = plays.flatMap(({ series }) => series);
  const plugins = new Set(all.map(({ plugin }) => plugin));
  const series = [...plugins].map((name) => pick(all.filter(({ plugin }) => plugin === name)));
  return { frames: plays[0]!.frames, series };
}

const bestPlay = (candidates: readonly Series[]) => leastBy(candidates, ({ times }) => percentile(times, 0.95));

function leastOfEachTick(candidates: readonly Series[]): Series {
  const best = bestPlay(candidates);
  const times = best.times.map((_, tick) => Math.min(...candidates.map((one) => one.times[tick]!)));
  const kept = sum(times) / (sum(best.times) || 1);
  const parts = best.parts.map(([label, ms]) => [label, ms * kept] as const);
  return { plugin: best.plugin, times, parts };
}
