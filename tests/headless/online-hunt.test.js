// Fallen Stars played together, and the plugin `online` without a page.
import { readFileSync } from 'node:fs';
import { Transform, rgb } from '@gable/core';
import { startServer } from '@gable/cli/testing';
import character, { Outfit } from '@gable/plugin-character';
import online, { PLAYER_COLOURS } from '@gable/plugin-online';
import { expect, onTestFinished, test } from 'vitest';
import config from '../../apps/game/gable.config.ts';
import hunt from '../../apps/game/src/hunt/contract.ts';
import { inRepository } from '../support/command.js';
import { closeTo, memoryFiles, play } from '../support/headless.js';

const GROUND = 'fill -20 0 -20 20 0 20 #888888';

function villageFiles() {
  const village = readFileSync(inRepository('apps/game/public/village.gable'));
  return memoryFiles(new Map([['village.gable', village]]));
}

async function serve(options) {
  const server = await startServer({ watchdog: 30_000, ...options });
  onTestFinished(server.dispose);
  return server;
}

test('alone, "players" lists the host and any guests, and the commands for a server say that there is none', async () => {
  const { run, context, faults } = await play({ plugins: [character.with({ canCrouch: true }), online] });
  expect(await run(GROUND, 'players')).toMatchObject([{ id: 'host', you: true, host: true, feet: null }]);
  expect(await run('teleport 2.5 1 3.5', 'players')).toMatchObject([{ feet: [2.5, 1, 3.5] }]);
  expect(await run('hold character.crouch', 'tick 5', 'players')).toMatchObject([{ feet: closeTo([2.5, 1, 3.5]) }]);

  const ada = context.players.join('Ada');
  await ada.ports(character).teleport.request([7.5, 1, 7.5]);
  expect((await run('players'))[1]).toMatchObject({ name: 'Ada', you: false, host: false, feet: [7.5, 1, 7.5] });
  expect(await run('connection')).toMatchObject({ state: 'alone', world: null, role: 'host' });
  for (const line of ['flush', 'say hello', 'server-profile'])
    await expect(run(line)).rejects.toThrow('has not joined');
  expect(faults).toEqual([]);
});

test('a player who returns has the colour that they had, whoever comes first', async () => {
  const colours = PLAYER_COLOURS.slice(0, 4);
  const server = await serve({ plugins: [online.with({ colours })] });
  const host = await server.join({ role: 'host' });
  async function coloursWhenJoining(tokens) {
    const guests = [];
    for (const token of tokens) guests.push(await server.join({ token }));
    await server.settle();
    const worn = Object.fromEntries(guests.map(({ id, token }) => [token, host.use(online).service.colourOf(id)]));
    for (const guest of guests) await guest.leave();
    await server.settle();
    return worn;
  }
  const tokens = ['a', 'b', 'c'].map((letter) => letter.repeat(32));
  expect(await coloursWhenJoining(tokens.toReversed())).toEqual(await coloursWhenJoining(tokens));
});

test('players have colours of their own, and a host manages them by name', async () => {
  const server = await serve({ plugins: [character, online] });
  const ada = await server.join({ name: 'Ada', role: 'host' });
  await ada.run(GROUND, 'teleport 0.5 1 0.5');
  const guests = [];
  for (const name of ['Bo', 'Cy', 'Cy', 'Di Di']) guests.push(await server.join({ name }));
  for (const guest of guests) await guest.run('enter');
  await server.tick(12);

  const players = await ada.run('players');
  const colours = players.map(({ id }) => guests[0].use(online).service.colourOf(id));
  expect(new Set(colours).size).toBe(5);
  expect(colours[0]).toBe(PLAYER_COLOURS[0]);
  const outfits = ada.context.store(Outfit);
  const tunics = outfits.all().map((entity) => outfits.get(entity).colour);
  expect(new Set(tunics)).toEqual(new Set(colours.map(rgb)));

  await guests[0].run('say hello  "all of you"');
  expect(await ada.run('tick 3', 'chat')).toMatchObject([{ name: 'Bo', text: 'hello all of you' }]);
  await expect(guests[0].run('ban Ada')).rejects.toThrow(/host/);
  await expect(ada.run('ban Cy')).rejects.toThrow('Several players are called "Cy"');
  await expect(ada.run('role Bob editor')).rejects.toThrow(/no player "Bob".*Bo/);
  await ada.run('role Bo editor', `remove-player ${players[2].id}`, 'ban "Di Di"', 'tick 3');
  expect(await guests[0].run('connection')).toMatchObject({ state: 'online', role: 'editor' });
  expect(guests.map(({ network }) => network.ending?.code)).toEqual([undefined, 'removed', undefined, 'banned']);
  expect(await ada.run('bans')).toMatchObject([{ name: 'Di Di' }]);
  expect(await ada.run('unban "Di Di"', 'tick 3', 'bans')).toEqual([]);
  expect(await ada.run('lock on', 'tick 3', 'connection')).toMatchObject({ locked: true });
  expect(server.faults).toEqual([]);
});

test('the stars are a hunt for everyone, with planks of their own, and fall again only once all want them to', async () => {
  const server = await serve({
    ...config,
    build: 'together',
    without: ['autosave'],
    play: true,
    files: villageFiles(),
  });
  const ada = await server.join({ name: 'Ada', role: 'host' });
  const bo = await server.join({ name: 'Bo', lag: 9 });
  await ada.run('enter', 'teleport 3.5 8 6.5');
  await bo.run('enter', 'tick 30');

  // The limit is predicted, so a third plank never shows.
  const counts = new Set();
  await bo.run('hold build');
  for (let tick = 0; tick < 90; tick += 3) counts.add((await bo.run('tick 3', 'platforms')).length);
  expect(Math.max(...counts)).toBe(2);
  expect(await bo.run('release build', 'stars')).toMatchObject({ laid: 2, planks: 0 });
  expect(await ada.run('press build', 'tick 20', 'stars')).toMatchObject({ laid: 1, planks: 1 });
  // So is their return, or a player could step onto one that the server has taken away.
  await bo.run('walk 1 0');
  for (let tick = 0; tick < 90 && bo.use(hunt).ports.laid.value > 0; tick++) await server.tick(1);
  expect(await server.inWorker(hunt, (ctx) => ctx.find('builder').service.platforms())).toHaveLength(3);
  await bo.run('walk 0 0', 'tick 30');
  expect([(await bo.run('stars')).laid, (await ada.run('stars')).laid]).toEqual([0, 1]);

  const heard = { ada: [], bo: [] };
  for (const [name, game] of Object.entries({ ada, bo })) {
    game.use(hunt).ports.found.on((star) => heard[name].push(`own ${star.name}`));
    game.use(hunt).ports.shared.on((star) => heard[name].push(star.name));
  }
  const [first, ...others] = ada.context.map.markers.filter(({ kind }) => kind === 'star');
  const bosCharacter = (await bo.run('player')).id;
  const teleport = (ctx, entity, feet) => ctx.find('character').service.teleport(entity, feet);
  const putBo = ([x, y, z]) => server.inWorker(hunt, teleport, bosCharacter, [x, y - 1, z]);
  await putBo(first.position);
  await server.tick(20);
  expect(heard).toEqual({ ada: [first.name], bo: [`own ${first.name}`, first.name] });

  // Neither a guest's menu nor a host's stops the clock, and nobody can begin again before the festival.
  const before = (await bo.run('stars')).ticks;
  await ada.run('pause', 'again');
  await bo.run('pause', 'again');
  bo.use(hunt).ports.playing.set(false);
  ada.use(hunt).ports.playing.set(false);
  await server.tick(60);
  expect((await bo.run('stars')).ticks - before).toBeGreaterThanOrEqual(60);

  await ada.run('resume');
  await bo.run('resume');
  for (const { position } of others)
    await ada.run(`teleport ${position[0]} ${position[1] - 1} ${position[2]}`, 'tick 3');
  await putBo([3.5, 9, 1]);
  expect(await bo.run('tick 20', 'stars')).toMatchObject({ done: true });
  await bo.run('hold build', 'tick 150', 'release build');
  expect((await ada.run('tick 12', 'platforms')).length).toBeGreaterThan(6);

  expect(await ada.run('again', 'tick 20', 'stars')).toMatchObject({ done: true });
  await ada.run('teleport 3.5 8 6.5');
  expect(await bo.run('again', 'tick 20', 'stars')).toMatchObject({ done: false, found: [], planks: 2 });
  expect(await ada.run('platforms')).toEqual([]);

  const villagers = () =>
    bo.context
      .store(Outfit)
      .all()
      .filter((id) => /^models\/(?!hero)/.test(bo.context.store(Outfit).get(id).model));
  const places = () => villagers().map((id) => bo.context.store(Transform).get(id));
  const earlier = places();
  await server.tick(300);
  expect(earlier).toHaveLength(4);
  expect(places()).not.toEqual(earlier);
  expect([server.faults, ada.faults, bo.faults]).toEqual([[], [], []]);
});
