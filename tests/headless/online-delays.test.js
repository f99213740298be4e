// Players whose input comes late: slow frames, a hidden page and a line that stalls.
import { Transform } from '@gable/core';
import builder from '@gable/plugin-builder';
import { expect, test } from 'vitest';
import script from '../fixtures/plugins/script/contract.js';
import { correctionsOf, expectInStep, hostOnGround, slowFrames } from '../support/replicas.js';

const drawnPlace = (player, entity = player.context.focus()) => player.context.store(Transform).get(entity);

/** Runs on the server. It makes a box that sets off after 30 ticks, and goes on for 80. */
function makeMover(ctx, { size, start, velocity }) {
  const began = ctx.tick + 30;
  const mover = ctx.physics.spawn({ kind: 'kinematic', shape: { type: 'box', size }, position: start });
  ctx.system('simulate', (tick) => {
    const seconds = Math.min(Math.max(0, tick - began), 80) / 60;
    const place = start.map((at, axis) => at + velocity[axis] * seconds);
    ctx.physics.moveTo(mover, place);
  });
  return mover;
}

test('a page with one frame a second is not corrected, and nor is one whose line stalls for nearly as long', async () => {
  const frames = slowFrames();
  const { server, host } = await hostOnGround({ lag: 9, jitter: 4, wrapWorker: frames.wrapWorker });
  const built = [];
  host.use(builder).ports.built.on((platform) => built.push(platform));

  frames.every = 60;
  await host.run('walk 1 0', 'tick 70', 'hold jump', 'tick 60', 'press build', 'tick 60', 'release jump');
  frames.every = 1;
  await server.tick(20);
  host.stall(45);
  await host.run('press jump', 'tick 60', 'walk 0 0', 'tick 30');

  await expectInStep(server, host);
  expect(correctionsOf(host)).toBe(0);
  expect(built).toHaveLength(1);
});

test('a player whose page is hidden is carried by a lift, and pushed by a wall', async () => {
  const frames = [slowFrames(), slowFrames()];
  const { server, host } = await hostOnGround({ wrapWorker: frames[0].wrapWorker });
  const rider = await server.join({ role: 'editor', wrapWorker: frames[1].wrapWorker });
  await server.inWorker(script, makeMover, { size: [0.2, 3, 3], start: [-0.5, 2.6, 0.5], velocity: [6, 0, 0] });
  await server.inWorker(script, makeMover, { size: [3, 0.5, 3], start: [0, 20, 0], velocity: [0, 3, 9] });
  await rider.run('teleport 0 20.25 0', 'tick 15');

  for (const page of frames) page.every = Infinity;
  await server.tick(100);
  await expectInStep(server, host, rider);
  expect(drawnPlace(host).x).toBeGreaterThan(7.5);
  expect(drawnPlace(rider).y).toBeCloseTo(24.25 + 0.9);
  expect(drawnPlace(rider).z).toBeCloseTo(12);
});

test('a player who has run as far ahead of the server as they may still sees the others move', async () => {
  const { server, host } = await hostOnGround();
  const guest = await server.join({ lag: 4 });
  const walker = host.context.focus();
  await guest.run('enter', 'tick 10');

  guest.stall(240);
  await guest.run('walk 0 1', 'tick 190');
  await host.run('walk -1 0', 'tick 40');
  expect(drawnPlace(guest, walker).x).toBeLessThan(-1.5);

  await host.run('walk 0 0');
  await guest.run('walk 0 0', 'tick 30');
  await expectInStep(server, host, guest);
});
