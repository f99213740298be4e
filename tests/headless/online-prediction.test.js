import { Transform } from '@gable/core';
import builder, { Platform } from '@gable/plugin-builder';
import character from '@gable/plugin-character';
import { expect, test } from 'vitest';
import dasher, { Laid } from '../fixtures/plugins/dasher/contract.js';
import script from '../fixtures/plugins/script/contract.js';
import { correctionsOf, expectInStep, hostOnGround, predictedFeet } from '../support/replicas.js';

const LAG = { lag: 9 };

/** What `read` gives after each of so many ticks. */
async function watch(server, ticks, read) {
  const seen = [];
  for (let tick = 0; tick < ticks; tick++) {
    await server.tick(1);
    seen.push(await read());
  }
  return seen;
}

const drawnPlace = (player, entity = player.context.focus()) => player.context.store(Transform).get(entity);
const stridesOf = (values) => values.slice(1).map((value, at) => value - values[at]);

function heard(port) {
  const payloads = [];
  port.on((payload) => payloads.push(payload));
  return payloads;
}

test.each([
  { lag: 0, jitter: 0 },
  { lag: 9, jitter: 0 },
  { lag: 24, jitter: 8 },
])('on still ground nothing is corrected, with a lag of $lag and a jitter of $jitter', async (connection) => {
  const { server, host } = await hostOnGround(connection);
  await host.run('fill 4 1 -9 12 1 9 stone', 'fill 7 2 -9 12 2 9 stone');
  const moves = heard(host.use(character).ports.moved);
  const built = heard(host.use(builder).ports.built);
  const dashes = heard(host.use(dasher).ports.dashed);

  await host.run('walk 1 0', 'tick 2');
  expect((await host.run('player')).feet[0]).toBeGreaterThan(0.5);
  await host.run('tick 70', 'walk 0.3 1', 'hold jump', 'tick 12', 'release jump', 'tick 4', 'press jump', 'tick 60');
  await host.run('walk -1 0', 'hold dash', 'tick 60', 'release dash', 'tick 40');
  await host.run('hold build', 'hold jump', 'tick 50', 'walk 0 -1', 'press jump', 'tick 50', 'release build');
  await host.run('release jump', 'walk 0 0', 'press unbuild', 'tick 60');

  await expectInStep(server, host);
  expect(correctionsOf(host)).toBe(0);
  expect(built).toHaveLength(7);
  expect(dashes).toHaveLength(2);
  expect(moves.filter(({ how }) => how === 'jumped').length).toBeGreaterThan(2);
});

test('a platform in mid-air holds at once, and is there in every tick until it is the real one', async () => {
  const { server, host } = await hostOnGround(LAG);
  await host.run('hold jump', 'tick 18', 'press build');
  const seen = await watch(server, 30, () => ({
    platforms: host.context.store(Platform).all(),
    y: drawnPlace(host).y,
  }));

  expect(seen.map(({ platforms }) => platforms.length)).toEqual(seen.map(() => 1));
  expect(Math.min(...seen.map(({ y }) => y))).toBeGreaterThan(3);
  expect(seen.at(-1).platforms).toEqual(await server.inWorker(builder, (ctx, kind) => ctx.store(kind).all(), Platform));
  expect(seen.at(-1).platforms).not.toEqual(seen[0].platforms);

  // It is taken back while the server still has the predicted one's step to come.
  await host.run('release jump', 'hold jump', 'tick 15', 'press build', 'tick 4', 'press unbuild', 'tick 1');
  expect(await watch(server, 30, () => host.context.store(Platform).all().length)).toEqual(seen.map(() => 1));
  await expectInStep(server, host);
  expect(correctionsOf(host)).toBe(0);
});

test('a platform that only the server forbids is taken back, and the player is told why', async () => {
  const { server, host } = await hostOnGround(LAG);
  await server.inWorker(script, (ctx) => void ctx.find('builder').service.limit(() => 'Not here.'));
  await host.run('hold jump', 'tick 18', 'press build', 'tick 1');
  expect(host.context.store(Platform).all()).toHaveLength(1);

  await server.tick(40);
  await expectInStep(server, host);
  expect(host.context.store(Platform).all()).toEqual([]);
  expect((await predictedFeet(host))[1]).toBe(1);
  expect(host.log).toContain('Not here.');
});

test('edits show at once and change their cells once, and refused ones are taken back', async () => {
  const { server, host } = await hostOnGround(LAG);
  const guest = await server.join({ lag: 12, jitter: 3 });
  await guest.run('enter', 'tick 30');
  const { voxels } = guest.context;
  const { lay, paint } = guest.use(dasher).ports;
  const bricksLaid = () => guest.context.store(Laid).get(guest.context.focus())?.bricks;
  await guest.inWorker(dasher, (ctx) => {
    globalThis.editsHeard = 0;
    ctx.voxels.onEdit(() => globalThis.editsHeard++);
  });

  lay.send([5, 1, 5]);
  const brick = await voxels.get([5, 1, 5]);
  expect(brick).not.toBe(0);
  expect(bricksLaid()).toBe(1);
  await server.tick(4);
  lay.send([6, 1, 5]);
  expect(new Set(await watch(server, 30, async () => `${await voxels.get([6, 1, 5])} ${bricksLaid()}`))).toEqual(
    new Set([`${brick} 2`]),
  );
  expect(await guest.inWorker(dasher, () => globalThis.editsHeard)).toBe(2);

  await server.inWorker(script, (ctx) => {
    ctx.voxels.veto((edit) => (edit.blockAt(7, 1, 5) === undefined ? null : 'Keep off.'));
  });
  lay.send([7, 1, 5]);
  await server.tick(4);
  lay.send([8, 1, 5]);
  expect(await voxels.get([7, 1, 5])).toBe(brick);
  const refused = host.context.voxels.edit({ cell: [7, 1, 5], block: 'stone' });
  expect(await host.context.voxels.get([7, 1, 5])).not.toBe(0);
  expect((await server.until(refused)).refused).toBe('Keep off.');
  expect(await host.context.voxels.get([7, 1, 5])).toBe(0);

  // Two players name new blocks at once, and the server's order counts.
  paint.send('#123456');
  await host.run('fill 0 8 0 0 8 0 #abcdef');
  await expectInStep(server, host, guest);
  expect(bricksLaid()).toBe(3);
  expect(await voxels.get([0, 9, 0])).toBe(await voxels.resolve('#123456'));
  expect(guest.faults).toEqual([]);
});

test('a knock and a jump pad that only the server knows are faded in, and a teleport is not', async () => {
  const { server, host } = await hostOnGround(LAG);
  const onServer = (call, vector) =>
    server.inWorker(
      script,
      (ctx, name, given) => ctx.find('character').service[name](ctx.focus(), given),
      call,
      vector,
    );
  const moves = heard(host.use(character).ports.moved);
  await host.run('walk 0 1', 'tick 20');

  await onServer('knock', [9, 0, 0]);
  const knocked = await watch(server, 60, () => drawnPlace(host).x);
  expect(correctionsOf(host)).toBe(1);
  expect(knocked.at(-1)).toBeGreaterThan(2);
  expect(Math.max(...stridesOf(knocked))).toBeLessThan(0.35);
  expect(Math.min(...stridesOf(knocked))).toBeGreaterThan(-1e-9);

  await onServer('launch', [0, 18, 0]);
  const launched = await watch(server, 100, () => drawnPlace(host).y);
  expect(correctionsOf(host)).toBe(2);
  expect(Math.max(...stridesOf(launched))).toBeLessThan(0.7);
  expect(moves.map(({ how }) => how)).toEqual(['landed']);

  await onServer('teleport', [6.5, 1, 0.5]);
  const teleported = await watch(server, 20, () => drawnPlace(host).x);
  expect(new Set(teleported).size).toBe(2);
  await host.run('walk 0 0');
  await expectInStep(server, host);
});

test('another player moves evenly under jitter, a little behind, and is seen to walk and turn', async () => {
  const { server, host } = await hostOnGround();
  const guest = await server.join({ lag: 9, jitter: 6 });
  const walker = host.context.focus();
  await host.run('teleport -30 1 0', 'walk 1 0', 'tick 200');

  const places = await watch(server, 120, () => drawnPlace(guest, walker).x);
  const strides = stridesOf(places).map((stride) => stride / (6.5 / 60));
  expect(Math.min(...strides)).toBeGreaterThan(0.8);
  expect(Math.max(...strides)).toBeLessThan(1.2);
  const ticksBehind = (drawnPlace(host).x - places.at(-1)) / (6.5 / 60);
  expect(ticksBehind).toBeLessThan(24);
  const seen = await guest.inWorker(character, (ctx, id) => ctx.use({ id: 'character' }).service.stateOf(id), walker);
  expect(seen).toMatchObject({ velocity: [6.5, 0, 0], facing: [1, 0, 0], grounded: true });
});

test.each([
  ['sideways', [3, 0, 0]],
  ['up', [0, 2, 0]],
  ['down', [0, -2, 0]],
])('a player rides a platform that goes %s, and lands where they jumped', async (_, velocity) => {
  const { server, host } = await hostOnGround({ lag: 9, jitter: 2 });
  function makePlatform(ctx, speed) {
    const start = [0, 20, 0];
    const began = ctx.tick + 40;
    const platform = ctx.physics.spawn({
      kind: 'kinematic',
      shape: { type: 'box', size: [3, 0.5, 3] },
      position: start,
    });
    ctx.system('simulate', (tick) => {
      const seconds = Math.max(0, tick - began) / 60;
      ctx.physics.moveTo(
        platform,
        start.map((at, axis) => at + speed[axis] * seconds),
      );
    });
    return platform;
  }
  const platform = await server.inWorker(script, makePlatform, velocity);
  await host.run('teleport 0 20.25 0', 'tick 100');
  function offset() {
    const own = drawnPlace(host);
    const floor = drawnPlace(host, platform);
    return { aside: Math.abs(own.x - floor.x), above: own.y - 0.9 - floor.y - 0.25 };
  }

  const riding = await watch(server, 30, offset);
  expect(Math.max(...riding.map(({ above }) => Math.abs(above)))).toBeLessThan(0.05);
  await host.run('hold jump');
  const jumping = await watch(server, 70, offset);
  expect(Math.max(...jumping.map(({ above }) => above))).toBeGreaterThan(1.2);
  expect(Math.min(...jumping.map(({ above }) => above))).toBeGreaterThan(-0.1);
  expect(Math.max(...jumping.map(({ aside }) => aside))).toBeLessThan(0.2);
  expect(jumping.at(-1).above).toBeCloseTo(0, 1);
});
