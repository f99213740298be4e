import { summariseFrames } from '@gable/core';
import { expect, test } from 'vitest';
import { FrameLog } from '../../packages/plugins/profiler/dist/frames.js';
import { flamesOf } from '../../packages/plugins/profiler/dist/overlay/timeline.js';
import { headlineOf } from '../../packages/plugins/profiler/dist/overlay/words.js';

const BUDGETS = { tick: 8, frame: 8, jobs: 3, plugins: {} };
const TICK = 1000 / 60;
const rows = [
  { plugin: 'steady', label: 'simulate', kind: 'system' },
  { plugin: 'rare', label: 'job light' },
];

/** A frame in which one row takes all the time. */
const frameOf = (lane, start, row, ms) => ({ lane, tick: 0, start, duration: ms, spans: [row, start, ms, ms], rows });
const ticks = (from, count, ms) =>
  Array.from({ length: count }, (_, index) => frameOf('worker', from + index * TICK, 0, ms));

function recentOf(frames) {
  const log = new FrameLog({ frames: 240, seconds: 5 });
  frames.forEach(log.add);
  return summariseFrames(log.recent(), BUDGETS);
}

test('what runs every tick ranks above a longer job that runs once', () => {
  const { plugins } = summariseFrames([...ticks(0, 300, 1), frameOf('jobs', 100, 1, 5)], BUDGETS);
  expect(plugins.map(({ plugin }) => plugin)).toEqual(['steady', 'rare']);
  expect(plugins[0].share).toBeCloseTo(1 / TICK, 3);
});

test("the worst frame is the one that a row's max is of, also when it is a slice of jobs", () => {
  const { plugins, worst, lanes } = summariseFrames([...ticks(0, 30, 1), frameOf('jobs', 100, 1, 40)], BUDGETS);
  expect(plugins[0].worst).toBe(worst[0]);
  expect([plugins[0].max, lanes.jobs.max]).toEqual([40, 40]);
});

test('an old overrun leaves the last seconds', () => {
  const spike = [frameOf('worker', 0, 0, 15), frameOf('jobs', 15, 1, 50)];
  expect(recentOf([...spike, ...ticks(70, 200, 1)]).breaches).toHaveLength(2);
  expect(recentOf([...spike, ...ticks(70, 310, 1)]).breaches).toEqual([]);
});

test('a pause neither empties the last seconds nor thins the shares', () => {
  const { lanes } = recentOf([...ticks(0, 100, 4), ...ticks(60_000, 100, 4)]);
  expect(lanes.worker.frames).toBe(200);
  expect(lanes.worker.share).toBeCloseTo(4 / TICK, 3);
});

test("the headline names a plugin's own budget, and by how much it was overrun", () => {
  const budgets = { ...BUDGETS, plugins: { steady: 0.5 } };
  const summary = summariseFrames([...ticks(0, 10, 0.2), ...ticks(200, 30, 3)], budgets);
  expect(headlineOf(summary, budgets)).toBe('steady is over its budget of 0.5 ms by 2.50 ms in 30 of 40 ticks.');
});

test('spans nest in a flame chart as they ran', () => {
  const spans = [
    [1, 1, 2, 2],
    [1, 3, 1, 1],
    [0, 0, 5, 2],
    [0, 5, 1, 1],
  ].flat();
  const flames = flamesOf({ spans, rows }).sort((a, b) => a.from - b.from);
  expect(flames.map(({ depth }) => depth)).toEqual([0, 1, 1, 0]);
});
