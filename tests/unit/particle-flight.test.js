import { seededRandom } from '@gable/core';
import { expect, test } from 'vitest';
import { ParticleClock } from '../../packages/plugins/particles/src/clock.ts';
import { Flight, NEVER } from '../../packages/plugins/particles/src/flight.ts';

/** A room from 0 to 6 along X and Z, and from 0 to 3 upwards. */
const ROOM = { isFilled: (x, y, z) => x < 0 || x >= 6 || z < 0 || z >= 6 || y < 0 || y >= 3 };

/** Where a flight is at its end, by small steps and without the formula. */
function endOf(flight) {
  const position = [flight.x, flight.y, flight.z];
  const velocity = [flight.vx, flight.vy, flight.vz];
  const pull = [flight.ax, flight.ay, flight.az];
  const stops = [flight.stopX, NEVER, flight.stopZ];
  const step = 1e-4;
  for (let age = 0; age < Math.min(flight.life, flight.end); age += step) {
    for (const axis of [0, 1, 2].filter((one) => age < stops[one])) {
      velocity[axis] += (pull[axis] - flight.drag * velocity[axis]) * step;
      position[axis] += velocity[axis] * step;
    }
  }
  return [position[0], Math.min(position[1], flight.y + flight.headroom), position[2]];
}

test('whatever is thrown about in a room ends on its floor, or under its ceiling if it rises', () => {
  const random = seededRandom(7);
  const between = (low, high) => low + (high - low) * random();
  for (let trial = 0; trial < 100; trial++) {
    const rises = trial % 4 === 0;
    const flight = Object.assign(new Flight(), {
      x: between(0, 6),
      y: between(0, 3),
      z: between(0, 6),
      vx: between(-20, 20),
      vy: between(rises ? 0 : -20, 20),
      vz: between(-20, 20),
      ay: rises ? 10 : -22,
      drag: trial % 2,
      life: 3,
    });
    flight.trace(ROOM, false);
    const [x, y, z] = endOf(flight);
    expect(Math.max(Math.abs(x - 3), Math.abs(z - 3))).toBeLessThan(3.02);
    expect(y).toBeCloseTo(rises ? 3 : 0, 1);
  }
});

test('the clock is even at 144 frames a second, and stands when the ticks do', () => {
  const clock = new ParticleClock();
  const dt = 1 / 144;
  for (let frame = 0; frame < 1000; frame++) {
    const before = clock.time;
    clock.advance({ dt, tick: Math.floor(frame * dt * 60) }, false);
    expect(Math.abs((clock.time - before) / dt - 1)).toBeLessThan(0.05);
  }
  const stalled = clock.time;
  for (let frame = 0; frame < 1000; frame++) clock.advance({ dt, tick: 416 }, false);
  expect(clock.time - stalled).toBeLessThan(0.12);
});
