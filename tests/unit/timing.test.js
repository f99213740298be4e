import { Pose, Transform, chromeTrace, physics, seededRandom } from '@gable/core';
import { Entities, Scope, Timings } from '@gable/core/host';
import { describe, expect, test } from 'vitest';
import { Clock } from '../../packages/core/dist/supervisor/clock.js';
import { Poses } from '../../packages/core/dist/page/poses.js';
import { Profile } from '../../packages/core/dist/profile/profile.js';
import { Jobs } from '../../packages/physics-worker/dist/sim/jobs.js';

/** Where a body that moves one cell a tick is drawn in each frame, when each reply takes `latency()` seconds. */
function drawn(frameTimes, latency) {
  const clock = new Clock();
  const entities = new Entities(physics.components, false);
  const poses = new Poses(entities);
  const index = entities.adopt(1);
  entities.store(Transform).add(1);
  poses.record([index], 0, 0);
  let now = 0;
  let flying;
  return frameTimes.map((seconds) => {
    now += seconds;
    if (flying && flying.until <= now) {
      const before = clock.done;
      clock.done += flying.ticks;
      entities.store(Transform).set(1, { x: clock.done });
      if (flying.ticks > 0) poses.record([index], before, clock.done);
      flying = undefined;
    }
    clock.advance(seconds);
    poses.blend(clock.shown);
    flying ??= { ticks: clock.take(), until: now + latency(now) };
    return entities.store(Pose).get(1).x;
  });
}
const stepsOf = (places) => places.slice(1).map((place, index) => place - places[index]);

describe('the clock', () => {
  test.for([30, 60, 144, 240])('motion is even at %i Hz, though replies take from 0.5 to 3.5 ms', (rate) => {
    const random = seededRandom(rate);
    const steps = stepsOf(drawn(Array(rate * 6).fill(1 / rate), () => 0.0005 + random() * 0.003).slice(rate));
    expect(Math.min(...steps) * rate).toBeCloseTo(60, 3);
    expect(Math.max(...steps) * rate).toBeCloseTo(60, 3);
  });

  test('after 20 s in a hidden tab there is no fast-forward', () => {
    const steps = stepsOf(drawn([...Array(60).fill(1 / 60), 20, ...Array(60).fill(1 / 60)], () => 0.001));
    expect(Math.max(...steps)).toBeLessThan(1.01);
  });

  test('after the worker was held up for 200 ms, the picture catches up gently and never goes back', () => {
    const steps = stepsOf(drawn(Array(400).fill(1 / 60), (now) => (Math.abs(now - 1) < 0.005 ? 0.2 : 0.001)));
    expect(Math.min(...steps)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...steps)).toBeLessThan(1.5);
    expect(steps.at(-1)).toBeCloseTo(1, 2);
  });
});

function rig() {
  const clock = { now: 0 };
  const timings = new Timings(() => clock.now, 1000);
  const scope = (id) => new Scope({ timings, fail: (_, __, error) => expect.unreachable(error) }, id, 0);
  function spend(ms) {
    clock.now += ms;
  }
  return { clock, timings, scope, spend };
}

describe('the profile', () => {
  test('time goes to the innermost owner, and an overrun names it', () => {
    const { timings, scope, spend } = rig();
    const profile = new Profile({ tick: 8, frame: 8, jobs: 3, plugins: { inner: 2 } });
    const overruns = [];
    profile.overrunHooks.add(scope('watcher'), (overrun) => overruns.push(overrun));
    const inner = scope('inner').guard('contact', spend);
    const outer = scope('outer').guard('simulate', (own, other) => [spend(own), inner(other)]);
    for (let tick = 1; tick <= 100; tick++) {
      outer(tick === 7 ? 9 : 1, tick > 90 ? 3 : 0.5);
      profile.add(timings.close('worker', tick), timings.rows);
    }
    const rows = Object.fromEntries(profile.report().worker.map((row) => [row.plugin, row]));
    expect(rows.inner).toMatchObject({ p50: expect.closeTo(0.5, 1), p95: expect.closeTo(3, 1), max: 3, overruns: 10 });
    expect(rows.outer).toMatchObject({ p95: expect.closeTo(1, 1), max: 9, overruns: 1 });
    expect(overruns.slice(0, 2)).toMatchObject([
      { tick: 7, plugin: 'outer', budgetOf: 'lane' },
      { tick: 91, plugin: 'inner', budgetOf: 'plugin', took: 3 },
    ]);
  });

  test('a trace has both threads on one clock, with spans nested', () => {
    const { timings, scope, spend } = rig();
    const inner = scope('b').guard('two', spend);
    scope('a').guard('one', () => [spend(1), inner(2)])();
    const first = timings.close('worker', 1);
    inner(4);
    const { traceEvents } = JSON.parse(
      chromeTrace([first, timings.close('main', 1)].map((frame) => ({ ...frame, rows: timings.rows }))),
    );
    expect(traceEvents.filter(({ ph }) => ph === 'X').map(({ name, tid, ts, dur }) => [name, tid, ts, dur])).toEqual([
      ['a: one', 2, 0, 3000],
      ['b: two', 2, 1000, 2000],
      ['b: two', 1, 3000, 4000],
    ]);
  });
});

test('plugins share the job pool evenly, however greedy one is and however many jobs it has', () => {
  const { clock, scope, spend } = rig();
  const jobs = new Jobs(() => clock.now);
  const used = { greedy: 0, modest: 0 };
  const endless = (id, ms) =>
    jobs
      .add(scope(id), 'work', function* () {
        for (;;) {
          used[id] += ms;
          spend(ms);
          yield;
        }
      })
      .start();
  for (let count = 0; count < 5; count++) endless('greedy', 10);
  jobs.run(500);
  used.greedy = 0;
  endless('modest', 0.25);
  for (let slice = 0; slice < 200; slice++) jobs.run(3);
  expect(Math.abs(used.modest - used.greedy)).toBeLessThanOrEqual(10);
});
