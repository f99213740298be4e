import { expect, test } from 'vitest';
import { measure } from '../../packages/cli/src/gate/measure.ts';

const NONE = { frames: 0, series: [] };

/** Judges a plugin with a budget of 5 ms, whose 40 ticks take what `timeOf(tick, play)` says. */
function judged(noise, timeOf, baseline) {
  let plays = 0;
  async function play() {
    const times = Array.from({ length: 40 }, (_, tick) => timeOf(tick, plays));
    const worker = { frames: 40, series: [{ plugin: 'one', times, parts: [] }] };
    const budgets = { tick: 1000, frame: 1000, jobs: 3, plugins: { one: 5 } };
    plays++;
    const played = { times: { worker, main: NONE, jobs: NONE }, budgets, counters: {}, faults: [], replay: null };
    return { play: played, machine: { pace: 1, noise } };
  }
  return measure({ place: 'browser', play }, {}, 3, { baseline, mostRegression: undefined });
}

const everyThirdIsSlow = (tick, play) => ((tick + play) % 3 === 0 ? 20 : 1);

test('slow ticks that move from play to play are the noise of a busy machine', async () => {
  expect(await judged(0.8, everyThirdIsSlow)).toMatchObject({ verdict: 'pass', plays: 3 });
});

test("on a quiet machine they are the plugin's own", async () => {
  expect(await judged(0.01, everyThirdIsSlow)).toMatchObject({ verdict: 'fail', plays: 6 });
});

test('a baseline from a busy machine is met with the same kind of figures', async () => {
  const { report } = await judged(0.01, everyThirdIsSlow, { gate: { leastOf: 'tick' } });
  expect(report.worker[0].p95).toBe(1);
});

test('one disturbed play fails nothing', async () => {
  expect(await judged(0.01, (_, play) => (play === 0 ? 20 : 1))).toMatchObject({ verdict: 'pass', plays: 3 });
});

test('an excess that the noise could explain is not judged, and a larger one fails', async () => {
  expect(await judged(0.8, () => 15)).toMatchObject({ verdict: 'too noisy', problems: [], doubts: { length: 1 } });
  expect(await judged(0.8, () => 30)).toMatchObject({ verdict: 'fail', problems: { length: 1 }, doubts: [] });
});
