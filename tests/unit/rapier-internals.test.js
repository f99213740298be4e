// A failure here after an upgrade of Rapier means that packages/physics-worker/src/physics/internals.ts must follow it.
import { createRequire } from 'node:module';
import { TICK } from '@gable/core';
import { FASTEST_SPIN } from '@gable/core/host';
import { expect, onTestFinished, test } from 'vitest';
import {
  BodyReader,
  skipColliderSweeps,
  slotOf,
  stepPipeline,
} from '../../packages/physics-worker/dist/physics/internals.js';

// The plain flavour of Rapier loads only through a bundler. The SIMD one is built from the same source, and loads in Node.
const requireIn = (name) => createRequire(new URL(`../../packages/${name}/package.json`, import.meta.url));
const R = requireIn('cli')('@dimforge/rapier3d-simd-compat');
await R.init();

test('both flavours of Rapier have the same version, so these tests speak for both', () => {
  expect(requireIn('physics-worker')('@dimforge/rapier3d/package.json').version).toBe(R.version());
});

/** Three boxes that tumble onto a floor. */
function tumbling() {
  const world = new R.World({ x: 0, y: -24, z: 0 });
  const events = new R.EventQueue(false);
  onTestFinished(() => {
    events.free();
    world.free();
  });
  world.createCollider(R.ColliderDesc.cuboid(20, 0.5, 20).setActiveEvents(R.ActiveEvents.COLLISION_EVENTS));
  const bodies = [1, 2, 3].map((at) => {
    const description = R.RigidBodyDesc.dynamic().setTranslation(at * 3, at + 1, 0);
    const body = world.createRigidBody(description.setLinvel(1, 0, at).setAngvel({ x: at, y: 2, z: 0 }));
    world.createCollider(R.ColliderDesc.cuboid(0.5, 0.5, 0.5), body);
    return body;
  });
  return { world, events, bodies };
}

function outcomeOf(step) {
  const { world, events, bodies } = tumbling();
  for (let tick = 0; tick < 60; tick++) step(world, events);
  const collisions = [];
  events.drainCollisionEvents((...event) => collisions.push(event));
  return { poses: bodies.map((body) => [body.translation(), body.rotation()]), collisions };
}

function argumentsOf(step, { world, events }) {
  let given;
  world.physicsPipeline.step = (...args) => {
    given = args.filter((argument) => argument !== undefined);
  };
  step(world, events);
  return given;
}

const documentedStep = (world, events) => world.step(events);

test('stepPipeline gives the pipeline the same arguments as world.step', () => {
  const scene = tumbling();
  const documented = argumentsOf(documentedStep, scene);
  const positions = argumentsOf(stepPipeline, scene).map((argument) => documented.indexOf(argument));
  expect(positions).toEqual([...documented.keys()]);
});

test('stepPipeline moves bodies and reports collisions exactly as world.step does', () => {
  const outcome = outcomeOf(stepPipeline);
  expect(outcome.collisions.length).toBeGreaterThan(0);
  expect(outcome).toEqual(outcomeOf(documentedStep));
});

test('removeRigidBody still walks the colliders through the method that skipColliderSweeps replaces', () => {
  const { world, bodies } = tumbling();
  let sweeps = 0;
  expect(world.colliders.unmapRemovedColliders).toBeTypeOf('function');
  world.colliders.unmapRemovedColliders = () => sweeps++;
  world.removeRigidBody(bodies[0]);
  expect(sweeps).toBe(1);
});

test("a removed body's collider is forgotten after skipColliderSweeps", () => {
  const { world, bodies } = tumbling();
  skipColliderSweeps(world);
  world.removeRigidBody(bodies[0]);
  expect(world.colliders.getAll()).toHaveLength(3);
});

test('slotOf counts bodies from 0, and gives a new body the slot of one that has gone', () => {
  const { world, bodies } = tumbling();
  expect(bodies.map(({ handle }) => slotOf(handle))).toEqual([0, 1, 2]);
  world.removeRigidBody(bodies[1]);
  expect(slotOf(world.createRigidBody(R.RigidBodyDesc.dynamic()).handle)).toBe(1);
});

test.each([
  ['position', 'translation', 'xyz'],
  ['rotation', 'rotation', 'xyzw'],
  ['velocity', 'linvel', 'xyz'],
  ['spin', 'angvel', 'xyz'],
])("BodyReader's %s is a body's %s", (ours, documented, parts) => {
  const { world, bodies } = tumbling();
  world.step();
  const read = new BodyReader(world)[ours](bodies[2].handle);
  const expected = bodies[2][documented]();
  expect([...read].slice(0, parts.length)).toEqual(Array.from(parts, (part) => expected[part]));
});

test('Rapier still caps spin at FASTEST_SPIN', () => {
  const { world, bodies } = tumbling();
  world.timestep = TICK;
  bodies[2].setAngvel({ x: 0, y: 400, z: 0 }, true);
  world.step();
  expect(bodies[2].angvel().y).toBeCloseTo(FASTEST_SPIN);
});
