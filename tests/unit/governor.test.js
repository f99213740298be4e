import { seededRandom } from '@gable/core';
import { expect, test } from 'vitest';
import { distanceAt, ratioAt } from '../../packages/render/dist/detail.js';
import { Governor, LEVELS } from '../../packages/render/dist/governor.js';

const CHEAPEST = LEVELS.length - 1;
const SEEDS = [1, 2, 3, 4, 5];

/** A machine whose frames wait for a screen of `hertz`. Each level draws in two thirds of the time of the one before. */
function machine(hertz, seed = 1) {
  const governor = new Governor();
  const random = seededRandom(seed);
  const refresh = 1000 / hertz;

  /** `drawing` is the milliseconds of the best level, and `script` is what no level shortens. */
  function play(seconds, drawing, script = 2) {
    const changes = [];
    let frames = 0;
    for (let now = 0; now < seconds * 1000; frames++) {
      const { level } = governor;
      const work = Math.max(script, drawing * (2 / 3) ** level) * (0.9 + random() * 0.2);
      const time = Math.ceil(work / refresh) * refresh;
      governor.frame(time);
      now += time;
      if (governor.level !== level) changes.push(now / 1000);
    }
    return { changes, rate: frames / seconds };
  }
  return { governor, play };
}

test.for([50, 60, 120, 144])('a fast machine keeps the best picture on a screen of %i Hz', (hertz) => {
  expect(machine(hertz).play(300, 12).changes).toEqual([]);
});

test.for([60, 144])('a slow machine is smooth within ten seconds on a screen of %i Hz', (hertz) => {
  for (const seed of SEEDS) {
    const { play } = machine(hertz, seed);
    play(10, 45);
    expect(play(120, 45).rate).toBeGreaterThan(50);
  }
});

test('a screen of 30 Hz costs the picture a few seconds at the start, and nothing after that', () => {
  const { governor, play } = machine(30);
  play(10, 12);
  expect(governor.level).toBe(0);
  expect(play(600, 12).changes).toEqual([]);
});

test('a slow script is not paid for with the picture', () => {
  const { governor, play } = machine(60);
  play(10, 8, 25);
  expect(governor.level).toBe(0);
  expect(play(300, 8, 25).changes).toEqual([]);
});

test('once a screen is back at 60 Hz, a later heavy scene is made smooth again', () => {
  const { play } = machine(60);
  play(30, 8, 25);
  play(90, 8);
  play(10, 28);
  expect(play(60, 28).rate).toBeGreaterThan(50);
});

test('at one frame a second it reaches the cheapest picture within 20 seconds, and stays there', () => {
  const { governor, play } = machine(60);
  play(20, 1200);
  expect(governor.level).toBe(CHEAPEST);
  expect(play(300, 1200).changes).toEqual([]);
});

test.for([
  ['a hitch', [400]],
  ['a few long frames', [200, 300, 150, 90]],
  ['a hidden tab', [600_000]],
  ['a tab that is hidden twice', [5000, 17, 17, 17, 17, 9000]],
])('%s changes nothing, whenever it comes', ([, times]) => {
  for (let frames = 0; frames < 100; frames++) {
    const { governor, play } = machine(60);
    play(2 + frames / 60, 8);
    for (const time of times) governor.frame(time);
    expect(governor.level).toBe(0);
    expect(play(5, 8).changes).toEqual([]);
  }
});

test.for([30, 60, 144])('no steady load makes the picture pump on a screen of %i Hz', (hertz) => {
  for (let drawing = 10; drawing < 400; drawing *= 1.06) {
    const { play } = machine(hertz, Math.round(drawing * 10));
    play(120, drawing);
    // A try of a better level that fails is two changes.
    expect(play(600, drawing).changes.length, `with ${drawing} ms of drawing`).toBeLessThanOrEqual(6);
  }
});

test('the picture comes back when a heavy scene is over', () => {
  const { governor, play } = machine(60);
  play(30, 60);
  expect(governor.level).toBeGreaterThan(2);
  play(120, 8);
  expect(governor.level).toBe(0);
});

test('the cheapest picture is still one to play in', () => {
  const { detail } = LEVELS[CHEAPEST];
  expect(390 * ratioAt(detail, 3, 390)).toBeCloseTo(216);
  expect(ratioAt(detail, 1, 100)).toBe(1);
  expect(distanceAt(detail, 280, 17)).toBe(96);
  expect(distanceAt(detail, 280, 80)).toBe(240);
  expect(distanceAt(detail, 40, 17)).toBe(40);
});
