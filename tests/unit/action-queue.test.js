import { expect, test } from 'vitest';
import { ActionQueue } from '../../packages/physics-worker/dist/sim/actions.js';

/** What the button `fire` reads in each of the next ticks. */
function ticksOf(queue, count) {
  return Array.from({ length: count }, () => {
    queue.beginTick();
    return ['pressed', 'down', 'released'].filter((state) => queue[state]('fire')).join(' ');
  });
}

function queueWith(...states) {
  const queue = new ActionQueue();
  for (const down of states) queue.setButton('fire', down);
  return queue;
}

test('a held button is pressed for one tick, and down until it is released', () => {
  const queue = queueWith(true);
  expect(ticksOf(queue, 2)).toEqual(['pressed down', 'down']);
  queue.setButton('fire', false);
  expect(ticksOf(queue, 2)).toEqual(['released', '']);
});

test('nothing shows before the next tick', () => {
  expect(queueWith(true).down('fire')).toBe(false);
});

test('taps that arrive together take a tick each', () => {
  expect(ticksOf(queueWith(true, false, true, false), 3)).toEqual(['pressed released', 'pressed released', '']);
});

test('a button that was already down is no press', () => {
  const queue = new ActionQueue();
  queue.setButton('fire', true, true);
  expect(ticksOf(queue, 1)).toEqual(['down']);
});

test('while time stands still, 32 taps pile up at most, and the button ends as it was left', () => {
  const states = Array.from({ length: 1000 }, (_, index) => index % 2 === 0);
  expect(ticksOf(queueWith(...states), 33)).toEqual([...Array(32).fill('pressed released'), '']);
});

test('a direction that was given and let go is held for one tick', () => {
  const queue = new ActionQueue();
  for (const x of [1, 0.5, 0]) queue.setVector('move', [x, 0, 0]);
  queue.beginTick();
  expect(queue.vector('move')).toEqual([0.5, 0, 0]);
  queue.beginTick();
  expect(queue.vector('move')).toEqual([0, 0, 0]);
});
