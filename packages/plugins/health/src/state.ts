import { component } from '@gable/core';

/** Ticks until each thing is due, or 0. An entity has this only while something is, so the others cost nothing. */
export const Timers = component(
  'health.Timers',
  { grace: 0, regen: 0, crush: 0, dead: 0 },
  { saved: true, motion: true },
);

/** How an entity was falling at the end of the last tick. `jumps` is its Transform's, which shows a teleport. */
export const Falling = component('health.Falling', { speed: 0, y: 0, jumps: 0 }, { saved: true, motion: true });
