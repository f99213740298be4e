import assert from 'node:assert/strict';
import { MapBuilder, definePlugin } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import character from '@gable/plugin-character';
import characterHalf from '@gable/plugin-character/worker';
import { race, report } from '../support/measure.js';
import { simulation } from '../support/simulation.js';

const COUNT = 500;
/** Ticks in which all of them reach the crush. */
const GATHERING = 240;
const places = Array.from({ length: COUNT }, (_, i) => [
  (i % 25) * 1.2 - 14.4 + Math.sin(i) * 0.1,
  1,
  Math.floor(i / 25) * 1.2 - 11.4 + Math.cos(i * 3) * 0.1,
]);

function makeCharacter(ctx, feet) {
  const characters = ctx.use(character).service;
  const entity = ctx.entities.create();
  characters.attach(entity, feet);
  return { entity, press: (x, z) => characters.steer(entity, x, z) };
}

/** A box is as wide as a character. It is pushed hard enough to slide, and too gently to climb the others. */
function makeBox({ physics }, [x, y, z]) {
  const shape = { type: 'box', size: [0.8, 0.8, 0.8] };
  const entity = physics.spawn({
    kind: 'dynamic',
    shape,
    position: [x, y + 0.4, z],
    lockRotation: true,
    friction: 0.1,
  });
  return { entity, press: (alongX, alongZ) => physics.applyForce(entity, [alongX * 3, 0, alongZ * 3]) };
}

/** A world in which `make` puts something at each place, and each is pressed towards `pointAt(tick)` in every tick. */
async function pressing(make, pointAt) {
  const contract = definePlugin({ id: 'crowd', source: import.meta.url, requires: [character] });
  const world = {};
  const half = defineWorker(contract, (ctx) => {
    const members = places.map((feet) => make(ctx, feet));
    ctx.system('simulate', (tick) => {
      const point = pointAt(tick);
      world.farthest = 0;
      for (const { entity, press } of members) {
        const position = ctx.physics.positionOf(entity);
        const x = point[0] - position[0];
        const z = point[1] - position[2];
        const distance = Math.max(Math.sqrt(x * x + z * z), 0.01);
        press(x / distance, z / distance);
        world.farthest = Math.max(world.farthest, distance);
      }
    });
  });
  const map = new MapBuilder();
  map.fill([-60, 0, -60], [60, 0, 60], 'stone');
  const game = await simulation([characterHalf, half], map.build());
  world.tick = async () => {
    world.profile = await game.tick();
  };
  for (let tick = 0; tick < GATHERING; tick++) await world.tick();
  return world;
}

async function row(name, pointAt, farthest) {
  const crowd = await pressing(makeCharacter, pointAt);
  const boxes = await pressing(makeBox, pointAt);
  const [ours, peer] = await race(120, crowd.tick, boxes.tick);
  assert.ok(crowd.farthest < farthest, `the farthest character is ${crowd.farthest} from the point`);
  assert.ok(boxes.farthest < farthest, `the farthest box is ${boxes.farthest} from the point`);
  assert.equal(crowd.profile.counters['character.awake'], COUNT);
  assert.equal(boxes.profile.counters['physics.awake bodies'], COUNT);
  return { name, ours, peer, unit: 'ms a tick, against as many boxes' };
}

// Round a point that stands still the crowd comes to rest. One that goes round at 3 cells a second keeps it moving.
report([
  await row('crowd', () => [0, 0], 16),
  await row('crowd-moving', (tick) => [Math.sin(tick / 120) * 6, Math.cos(tick / 120) * 6], 24),
]);
