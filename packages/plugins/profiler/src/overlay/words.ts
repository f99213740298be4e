import { type Breach, type Budgets, type Lane, type ProfileSummary, type ProfiledFrame, TICK_RATE } from '@gable/core';

/** What one of a lane's frames is called. */
export const FRAME_NAMES: Readonly<Record<Lane, string>> = { worker: 'tick', main: 'frame', jobs: 'job slice' };

/** Every time in the overlay is written by this, so that the same time reads the same everywhere. */
export const msText = (ms: number): string => ms.toFixed(ms < 100 ? 2 : 0);

export const shareText = (share: number): string => `${(share * 100).toFixed(share < 0.1 ? 1 : 0)}%`;

export const countText = (count: number): string => count.toLocaleString('en');

export const secondsText = (ticks: number): string => `${(ticks / TICK_RATE).toFixed(1)} s`;

export function bytesText(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function frameText({ lane, tick }: ProfiledFrame): string {
  if (lane === 'worker') return `Tick ${tick}`;
  return `${lane === 'main' ? 'Frame' : 'Job slice'} at tick ${tick}`;
}

function breachText({ lane, plugin, budgetOf, budget, count, excess }: Breach, frames: number): string {
  const name = FRAME_NAMES[lane];
  const over = `over its budget of ${budget} ms by ${msText(excess / count)} ms`;
  const often = `in ${countText(count)} of ${countText(frames)} ${name}s`;
  if (budgetOf === 'plugin') return `${plugin} is ${over} ${often}.`;
  return `The ${name} is ${over} ${often}, mostly because of ${plugin}.`;
}

/** One sentence on what is over which budget, and by how much. */
export function headlineOf({ breaches, lanes }: ProfileSummary, budgets: Budgets): string {
  const [worst] = breaches;
  if (worst) return breachText(worst, lanes[worst.lane].frames);
  if (lanes.main.frames === 0) return 'Measuring.';
  const frame = `the longest frame took ${msText(lanes.main.max)} of ${budgets.frame} ms`;
  if (lanes.worker.frames === 0) return `Nothing is over its budget: ${frame}, and no tick has run.`;
  return `Nothing is over its budget: ${frame}, and the longest tick ${msText(lanes.worker.max)} of ${budgets.tick} ms.`;
}
