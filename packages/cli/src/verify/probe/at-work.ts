import type { Simulation } from '@gable/physics-worker/host';

/**
 * Lets the inspector ask a worker that hangs which plugins are at work in it. A plugin with a job under way counts
 * between the job's steps too, so the answer does not depend on the moment of asking.
 */
export function tellWhoIsAtWork(current: () => Simulation | undefined): void {
  function gableAtWork(): string[] {
    const sim = current();
    if (!sim) return [];
    const called = sim.host.timings.current;
    return called === undefined ? [...sim.jobs.owners] : [called, ...sim.jobs.owners];
  }
  Object.assign(globalThis, { gableAtWork });
}
