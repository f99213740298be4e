import { startServer } from '@gable/cli/testing';
import { Cancelled, GableError, emptyMap } from '@gable/core';
import builder from '@gable/plugin-builder';
import character from '@gable/plugin-character';
import minimap from '@gable/plugin-minimap';
import { expect, onTestFinished, test } from 'vitest';

const PATIENTLY = { timeout: 60_000, interval: 1 };
const GROUND = 'fill -20 0 -20 20 0 20 stone';

async function together(options) {
  const server = await startServer({ plugins: [character, builder, minimap], ...options });
  onTestFinished(server.dispose);
  const host = await server.join({ name: 'Ada', role: 'host', lag: 4 });
  await host.run(GROUND);
  const guest = await server.join({ name: 'Bob', lag: 9 });
  return { server, host, guest };
}

const feetOf = async (player) => (await player.run('player')).feet;
const stateOf = (player, id) => player.context.plugins.list().find((plugin) => plugin.id === id).state;

test('a guest sees the world and walks in it, and the server agrees', async () => {
  const { server, host, guest } = await together();
  expect(await guest.run('voxels')).toEqual({ count: 41 * 41 });
  await guest.run('enter', 'tick 30', 'walk 0 -1', 'tick 30', 'walk 0 0');
  await server.settle();
  const feet = await feetOf(guest);
  const onServer = await server.inWorker(
    character,
    (ctx, id, contract) => ctx.use(contract).service.stateOf(ctx.players.get(id).entity).feet,
    guest.id,
    character,
  );
  expect(feet[2]).toBeLessThan(-1);
  expect(onServer).toEqual(feet);
  expect(await host.run('player')).toBeNull();
  expect(guest.context.players.list().map(({ name }) => name)).toEqual(['Ada', 'Bob']);
  expect([...server.faults, ...host.faults, ...guest.faults]).toEqual([]);
});

test("a guest cannot change the world, its options or its plugins, but sets their own page's", async () => {
  const { server, host, guest } = await together();
  for (const line of [
    'new',
    'teleport 0 50 0',
    'fill 0 1 0 1 1 1 stone',
    'set character.speed 40',
    'plugin builder off',
  ]) {
    await expect(guest.run(line), line).rejects.toThrow(/host|editor/);
  }
  await expect(guest.context.map.open()).rejects.toBeInstanceOf(Cancelled);
  await guest.run('set render.exposure 2', 'plugin minimap off');
  await server.settle();
  expect(guest.context.plugins.options('render').exposure).toBe(2);
  expect(host.context.plugins.options('render').exposure).toBe(1);
  expect(stateOf(host, 'minimap')).toBe('on');
  expect(stateOf(guest, 'builder')).toBe('on');
});

test("a host's options and switches reach everyone, also who comes later, and end with the visit", async () => {
  const { server, host, guest } = await together();
  const speed = guest.context.plugins.options('character').speed;
  await guest.run('set render.exposure 2');
  await host.run('set character.speed 9', 'override render.clouds 0.1', 'plugin builder off');
  await server.settle();
  for (const player of [guest, await server.join()]) {
    expect(player.context.plugins.options('character').speed).toBe(9);
    expect(player.context.plugins.options('render').clouds).toBe(0.1);
    expect(stateOf(player, 'builder')).toBe('off');
  }
  expect((await server.map()).options).toEqual({ render: { clouds: 0.1 } });

  await guest.network.leave();
  expect(guest.network.state).toBe('alone');
  expect(guest.context.plugins.options('character').speed).toBe(speed);
  expect(guest.context.plugins.options('render')).toMatchObject({ clouds: 0.5, exposure: 2 });
  expect(stateOf(guest, 'builder')).toBe('on');
  expect(await guest.run(GROUND, 'teleport 0.5 3 0.5', 'tick 60', 'player')).toMatchObject({ grounded: true });
  expect(guest.context.map.world.online).toBeUndefined();
});

test('a host replaces the world and travels, and everyone follows', async () => {
  const { server, host, guest } = await together({ play: true });
  const { world } = guest.context.map;
  await server.until(
    host.context.map.travel(async () => (left) => ({ ...left, markers: [{ kind: 'flag', position: [1, 2, 3] }] })),
  );
  await server.settle();
  expect(guest.context.map.markers).toMatchObject([{ kind: 'flag' }]);
  expect(guest.context.map.world).toBe(world);

  await host.run('new', 'fill 0 0 0 1 0 1 brick');
  await server.settle();
  expect(await guest.run('voxels')).toEqual({ count: 4 });
  expect(guest.context.map.world).not.toBe(world);
  expect(await guest.run('player')).not.toBeNull();
});

test('a travel that throws lets time go on', async () => {
  const { server, host } = await together();
  const failing = host.context.map.travel(async () => () => {
    throw new Error('No such level.');
  });
  await expect(server.until(failing)).rejects.toThrow('No such level.');
  const before = (await server.map()).tick;
  await server.tick(30);
  expect((await server.map()).tick).toBeGreaterThan(before + 15);
});

test("whoever leaves opens their next map by their own rules, or the config's map if that fails", async () => {
  const { server, host, guest } = await together();
  const speedOf = ({ context }) => context.plugins.options('character').speed;
  const usual = speedOf(guest);
  await host.run('set character.speed 11');
  await server.settle();
  expect(speedOf(guest)).toBe(11);

  let speedAtOpening;
  await guest.network.leave(() => {
    speedAtOpening = speedOf(guest);
    return guest.context.map.open({ ...emptyMap(), options: { character: { speed: 3 } } });
  });
  expect([speedAtOpening, speedOf(guest)]).toEqual([usual, 3]);

  await expect(host.network.leave(() => Promise.reject(new Error('It is gone.')))).rejects.toThrow('It is gone.');
  expect([host.context.map.world.online, speedOf(host)]).toEqual([undefined, usual]);
});

test('a dropped player is back in their place, with what happened meanwhile', async () => {
  const { server, host, guest } = await together();
  await guest.run('enter', 'walk 1 0', 'tick 40', 'walk 0 0');
  await server.settle();
  const feet = await feetOf(guest);
  guest.drop(90);
  expect(guest.network.state).toBe('reconnecting');
  await expect(guest.network.say('Anyone?')).rejects.toBeInstanceOf(Cancelled);
  await host.run('fill 9 1 9 9 1 9 brick');
  expect(host.network.members).toMatchObject([{ connected: true }, { connected: false }]);
  await server.tick(120);
  expect(guest.network.state).toBe('online');
  expect(await feetOf(guest)).toEqual(feet);
  expect(await guest.run('voxels')).toEqual({ count: 41 * 41 + 1 });
});

test("play goes on after a crash of a player's worker, and of the server's", async () => {
  const workers = { server: [], player: [] };
  const keep = (list) => (worker) => {
    list.push(worker);
    return worker;
  };
  const { server, host } = await together({ wrapWorker: keep(workers.server) });
  const guest = await server.join({ lag: 6, wrapWorker: keep(workers.player) });
  await guest.run('enter', 'walk 1 0');
  for (const list of [workers.player, workers.server]) {
    const [x] = await guest.run('tick 20').then(() => feetOf(guest));
    list.at(-1).terminate();
    await server.tick(50);
    await server.settle();
    expect(list).toHaveLength(2);
    expect((await feetOf(guest))[0]).toBeGreaterThan(x + 1);
  }
  await host.run('fill 9 1 9 9 1 9 brick');
  await server.settle();
  expect(await guest.run('voxels')).toEqual({ count: 41 * 41 + 1 });
});

test('a removed player stays out, and what they ask is cancelled', async () => {
  const { server, host, guest } = await together();
  await host.network.remove(guest.id);
  await server.tick(120);
  expect(guest.network).toMatchObject({ state: 'ended', ending: { code: 'removed' } });
  await expect(guest.run('teleport 0 5 0')).rejects.toBeInstanceOf(Cancelled);
  expect(host.network.members).toHaveLength(1);
});

test('a pause stops nobody, and what only one player can do says so', async () => {
  const { server, host } = await together();
  const before = (await server.map()).tick;
  await host.run('pause', 'tick 30');
  expect((await server.map()).tick).toBeGreaterThanOrEqual(before + 30);
  await expect(host.run('record start')).rejects.toThrow('Leave the server');
  await expect(host.context.map.beginTrial((map) => map)).rejects.toThrow('on a server');
  expect(() => host.context.players.join('Bot')).toThrow('on a server');
});

test("a host's save has what only the server knows", async () => {
  const { server, host } = await together();
  const { id } = await host
    .run('spawn dynamic 0 900 0 1 1 1', 'tick 30')
    .then(() => host.run('spawn dynamic 0 800 0 1 1 1'));
  await server.tick(10);
  const { sections } = await server.until(host.context.map.fetch());
  expect(sections.physics.entities.find((entity) => entity.id === id).components.Motion.vy).toBeLessThan(0);
});

test('what cannot be sent is refused on the page, and holds up nothing else', async () => {
  const { server, host } = await together();
  const { context, network } = host;
  await expect(network.setRole(host.id, 'admin')).rejects.toThrow('admin');
  await expect(context.map.open(undefined, { transient: true })).rejects.toThrow('looked at');
  const huge = { ...context.map.snapshot(), markers: [{ kind: 'x'.repeat(33 << 20), position: [0, 0, 0] }] };
  await expect(server.until(context.map.open(huge))).rejects.toThrow("the server's limit");

  const damaged = { ...context.map.snapshot(), levels: new Map([['cellar', {}]]) };
  await expect(server.until(context.map.open(damaged))).rejects.toBeInstanceOf(GableError);

  const ring = { kind: 'ring', position: [0, 0, 0] };
  ring.data = ring;
  const asked = [context.map.setMarkers([ring]), context.voxels.edit({ cell: [0, 5, 0], block: 'stone' })];
  const outcomes = await server.until(Promise.allSettled(asked));
  expect(outcomes).toMatchObject([{ status: 'rejected' }, { value: { changed: 1 } }]);
  expect(await host.run('voxels')).toEqual({ count: 41 * 41 + 1 });
  expect(host.faults).toEqual([]);
});

test('a player gets their character though the world restarts while they join', async () => {
  const { server, host } = await together({ play: true });
  const joining = server.join({ name: 'Cy', lag: 40 });
  await expect.poll(() => host.network.members.length, PATIENTLY).toBe(3);
  await host.network.startRecording();
  const late = await joining;
  await server.settle();
  expect(await late.run('player')).not.toBeNull();
});
