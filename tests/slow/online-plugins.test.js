import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from '@gable/cli/testing';
import { Transform, readMap, writeMap } from '@gable/core';
import audio from '@gable/plugin-audio';
import autosave from '@gable/plugin-autosave';
import camera from '@gable/plugin-camera';
import character from '@gable/plugin-character';
import horizon from '@gable/plugin-horizon';
import levels from '@gable/plugin-levels';
import lights from '@gable/plugin-lights';
import minimap from '@gable/plugin-minimap';
import models from '@gable/plugin-models';
import navigation from '@gable/plugin-navigation';
import occlusion, { Watched } from '@gable/plugin-occlusion';
import particles from '@gable/plugin-particles';
import settings from '@gable/plugin-settings';
import terrain from '@gable/plugin-terrain';
import underwater from '@gable/plugin-underwater';
import wireframe from '@gable/plugin-wireframe';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Key } from '../../examples/dist/cellar/contract.js';
import { Flag } from '../../examples/dist/flag/contract.js';
import { EXAMPLES } from '../support/examples.js';
import { play } from '../support/headless.js';
import { house } from '../support/scenes.js';
import { blockAt, heard, hostAndGuest, teleport } from '../support/together-plugins.js';

const folder = mkdtempSync(join(tmpdir(), 'gable-online-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const { cellar, flag, snowballs } = EXAMPLES;
const VIEWERS = [terrain, horizon, lights, minimap, camera, wireframe, occlusion, underwater];
const OTHERS = [character, audio, particles, models, navigation, levels, settings, autosave.with({ folder })];
const plugins = [...VIEWERS, ...OTHERS, cellar, flag, snowballs];

test("each page has its own picture, and each player's roof opens for them alone", async () => {
  const { server, host, guest } = await hostAndGuest(plugins);
  const roomsOf = (player) => player.use(occlusion).ports.regions.value.length;
  await host.run(house(-16, -3, -10, 3, 4), house(10, -3, 16, 3, 4));
  await teleport(server, guest, [-12.5, 1, 0.5]);
  await server.settle();
  expect([roomsOf(host), roomsOf(guest)]).toEqual([0, 1]);
  expect(guest.use(terrain).ports.progress.value).toBe(1);

  await guest.run('set wireframe.show true', 'set audio.muted true', 'set occlusion.mode region', 'tick 2');
  expect([host, guest].map((player) => player.use(wireframe).ports.edges.value.length > 0)).toEqual([false, true]);
  expect(await host.run('tick 20', 'options audio')).toMatchObject({ muted: false });

  const { id } = await host.run('npc 13.5 1 0.5');
  await server.inWorker(navigation, (ctx, kind, npc) => ctx.store(kind).add(npc), Watched, id);
  await server.settle();
  expect([roomsOf(host), roomsOf(guest)]).toEqual([1, 2]);
  await expect(guest.run(`goto ${id} 14.5 1 0.5`)).rejects.toThrow(/host/);
  expect(await guest.run('npcs')).toMatchObject([{ id }]);
  expect([host.faults, guest.faults, server.faults]).toEqual([[], [], []]);
});

test("a guest's flag and snowball are their own, and settings and autosave leave the shared world alone", async () => {
  const { server, host, guest } = await hostAndGuest(plugins);
  await guest.run('flag #ff0000', 'tick 40', 'flag #0000ff');
  await host.run('flag #00ff00');
  await server.settle();
  const flags = await server.inWorker(flag, (ctx, kind) => ctx.store(kind).all(), Flag);
  expect(flags.map((entity) => host.context.store(Transform).get(entity).z)).toEqual([0.5, 8.5]);
  expect([host.log.length, guest.log.length]).toEqual([1, 2]);

  const hits = [host, guest].map((player) => heard(player, snowballs, 'hit'));
  guest.use(snowballs).ports.throw.send({ direction: [0, 0.15, 1] });
  await server.tick(60);
  expect(hits).toEqual([[], [{ by: guest.context.focus(), target: host.context.focus() }]]);

  const { service } = host.use(settings);
  service.keep('camera', { invertY: true });
  service.keep('character', { speed: 20 });
  await server.settle();
  expect(await guest.run('options camera')).toMatchObject({ invertY: false });
  expect((await guest.run('options character')).speed).not.toBe(20);

  await expect(host.run('autosave')).rejects.toThrow('This world is on a server');
  await expect(host.use(autosave).service.startAfresh()).rejects.toThrow('Leave it');
  expect(await host.run('saves')).toEqual([]);
  expect(readdirSync(folder)).toEqual([]);
});

test('a guest who takes the stairs brings everyone along once, but not while no host is there', async () => {
  const { server, host, guest } = await hostAndGuest(plugins);
  const other = await server.join({ name: 'Cy' });
  await host.network.setRole(other.id, 'host');
  await host.run('cellar');
  const arrivals = [];
  for (const player of [host, guest, other]) player.use(levels).service.onArrive(({ level }) => arrivals.push(level));
  await server.settle();

  await teleport(server, guest, [6.5, 0, 0.5]);
  await server.tick(90);
  expect(await guest.run('level')).toEqual({ current: 'cellar', visited: ['yard'] });
  expect(arrivals).toEqual(['cellar', 'cellar', 'cellar']);
  expect(guest.use(cellar).ports.trips.value).toBe(1);

  await teleport(server, guest, [-5.5, 0, 0.5]);
  await server.settle();
  expect(host.context.store(Key).all()).toEqual([guest.context.focus()]);

  await host.leave();
  await other.leave();
  await teleport(server, guest, [6.5, 0, 0.5]);
  await server.tick(30);
  expect(guest.log.at(-1)).toBe('The way to another level opens only while a host is here.');
  await server.join({ token: host.token, role: 'host' });
  await server.tick(360);
  expect(await guest.run('level')).toEqual({ current: 'yard', visited: ['cellar'] });
  expect(guest.context.store(Key).has(guest.context.focus())).toBe(true);
  expect([guest.faults, server.faults]).toEqual([[], []]);
});

test('a game that was saved alone opens whole on a server, as its first map or by a host', async () => {
  const alone = await play({ plugins: [character, levels, cellar] });
  await alone.run('fill -2 0 -2 2 0 2 stone', 'fill 0 6 0 0 6 0 brick');
  await alone.context.map.setMarkers([{ kind: 'spawn', position: [0.5, 1, 0.5] }]);
  await alone.run('enter', 'travel cellar landing', 'teleport -5.5 0 0.5', 'tick 5');
  const file = writeMap(await alone.context.map.fetch({ session: true }));
  const server = await startServer({ plugins, watchdog: 30_000, files: alone.files, world: readMap(file) });
  onTestFinished(server.dispose);
  const guest = await server.join({ name: 'Ben' });
  expect(await guest.run('level')).toEqual({ current: 'cellar', visited: ['start'] });

  const host = await server.join({ name: 'Ada', role: 'host' });
  expect(await host.run('new', 'level')).toEqual({ current: 'start', visited: [] });
  alone.files.contents.set('saved.gable', file);
  expect(await host.run('load saved.gable', 'level')).toEqual({ current: 'cellar', visited: ['start'] });
  expect(host.context.store(Key).has(host.context.focus())).toBe(true);

  // That level has no file, so only the saved game can supply it.
  await host.run('travel start');
  await server.settle();
  expect(await guest.run('level')).toEqual({ current: 'start', visited: ['cellar'] });
  expect(await blockAt(guest, 0, 6, 0)).toBe('brick');
});
