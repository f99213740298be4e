import assert from 'node:assert/strict';
import * as R from '../../packages/physics-worker/node_modules/@dimforge/rapier3d/rapier.js';
import { race, report } from '../support/measure.js';
import { simulation, spawning } from '../support/simulation.js';
import { SLEEPING } from '../support/world.js';

/** A thousand boxes that tumble into a pen, and are still jostling when the measuring ends. */
const places = Array.from({ length: 1000 }, (_, i) => [
  (i % 10) * 1.2 - 5.4 + Math.sin(i) * 0.08,
  1 + Math.floor(i / 100) * 1.5,
  (Math.floor(i / 10) % 10) * 1.2 - 5.4 + Math.cos(i * 3) * 0.08,
]);
const walls = [
  [
    [0, -0.5, 0],
    [40, 1, 40],
  ],
  ...[-9, 9].flatMap((at) => [
    [
      [at, 10, 0],
      [1, 20, 20],
    ],
    [
      [0, 10, at],
      [20, 20, 1],
    ],
  ]),
];
/** Boxes on a floor of their own, which have time to fall asleep before the others come. */
const sleepers = Array.from({ length: SLEEPING }, (_, i) => [100 + (i % 100) * 2, 0.5, Math.floor(i / 100) * 2]);
if (SLEEPING > 0)
  walls.push([
    [200, -0.5, 100],
    [220, 1, 220],
  ]);
const SETTLING = SLEEPING > 0 ? 240 : 0;
const spinOf = (index) => [Math.sin(index) * 3, 0, Math.cos(index) * 3];

const game = await simulation([]);
await game.tick(
  ...walls.map(([position, size]) => spawning({ kind: 'fixed', position, shape: { type: 'box', size } })),
  ...sleepers.map((position) => spawning({ kind: 'dynamic', position, shape: { type: 'box', size: [1, 1, 1] } })),
);
for (let tick = 0; tick < SETTLING; tick++) await game.tick();
await game.tick(
  ...places.map((position, index) =>
    spawning({ kind: 'dynamic', position, spin: spinOf(index), shape: { type: 'box', size: [1, 1, 1] } }),
  ),
);

const world = new R.World({ x: 0, y: -24, z: 0 });
const events = new R.EventQueue(true);
const add = (body, size) =>
  world.createCollider(
    R.ColliderDesc.cuboid(...size.map((side) => side / 2)).setFriction(0.6),
    world.createRigidBody(body),
  );
for (const [position, size] of walls) add(R.RigidBodyDesc.fixed().setTranslation(...position), size);
const addBox = (position, [x, y, z] = [0, 0, 0]) =>
  add(
    R.RigidBodyDesc.dynamic()
      .setTranslation(...position)
      .setAngularDamping(0.1)
      .setAngvel({ x, y, z }),
    [1, 1, 1],
  );
for (const position of sleepers) addBox(position);
const step = () =>
  world.physicsPipeline.step(
    world.gravity,
    world.integrationParameters,
    world.islands,
    world.broadPhase,
    world.narrowPhase,
    world.bodies,
    world.colliders,
    world.softBodies,
    world.impulseJoints,
    world.multibodyJoints,
    world.ccdSolver,
    events,
  );
for (let tick = 0; tick <= SETTLING; tick++) step();
places.forEach((position, index) => addBox(position, spinOf(index)));
step();

let reply;
async function tick() {
  reply = await game.tick();
}
const [ours, peer] = await race(121, tick, step);
let awake = 0;
world.forEachActiveRigidBody(() => awake++);
assert.equal(reply.counters['physics.awake bodies'], awake);
assert.ok(awake >= 990 && awake <= 1000, 'all but a stray few are still awake');
report([{ name: 'tick-bodies', ours, peer, unit: 'ms a tick' }]);
