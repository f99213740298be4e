// What a crowd of visitors can cost a world is bounded.
import character from '@gable/plugin-character';
import health from '@gable/plugin-health';
import inventory from '@gable/plugin-inventory';
import { expect, test } from 'vitest';
import { ENTER, flatMap, host } from '../support/hosted.js';

const plugins = [character, health, inventory];
const MIB = 2 ** 20;

test('the bags and wounds of the last 1,000 to leave are kept, and the newest 5,000 drops', async () => {
  const absent = Array.from({ length: 1000 }, (_, number) => `visitor ${number}`);
  const kept = (state) => ({ game: { version: 1, state } });
  const sections = {
    inventory: kept(absent.map((player) => ({ player, slots: [{ item: 'stone', count: 1 }], selected: 0 }))),
    health: kept(absent.map((player) => [player, 3])),
  };
  const { world, join, play, inWorker, seen } = await host({ plugins, map: { ...flatMap(), sections } });
  async function saved(plugin) {
    await world.gather();
    return world.supervisor.worlds.checkpoint.snapshot(true).sections[plugin];
  }

  const bob = await join('Bob');
  bob.send(ENTER);
  await play(6, bob);
  await inWorker(
    'inventory',
    (ctx, id) => ctx.find('inventory').service.give(ctx.players.get(id).entity, 'wood'),
    bob.id,
  );
  await inWorker('health', (ctx, id) => ctx.find('health').service.damage(ctx.players.get(id).entity, 5), bob.id);
  bob.leave();
  await world.step(0);
  const expected = [...absent.slice(1), bob.id];
  expect((await saved('inventory')).game.state.map(({ player }) => player)).toEqual(expected);
  expect((await saved('health')).game.state.map(([player]) => player)).toEqual(expected);

  // They lie a cell apart, so that none joins another.
  const drops = await inWorker('inventory', (ctx) =>
    Array.from({ length: 5010 }, (_, number) => {
      const place = [(number % 75) - 36.5, 1.2, Math.floor(number / 75) - 36.5];
      return ctx.find('inventory').service.drop({ item: 'stone', count: 1 }, place, { velocity: [0, 0, 0] });
    }),
  );
  await world.step(60);
  const left = (await saved('inventory')).entities.map(({ id }) => id);
  expect(left.toSorted((a, b) => a - b)).toEqual(drops.slice(10));
  expect(seen.log).toEqual([]);
});

test('those who join a large world together are sent it in turn, while the others play on', async () => {
  const map = flatMap();
  const note = { kind: 'note', position: [0, 0, 0], data: 'x'.repeat(5 * MIB) };
  const { world, join, knock, play } = await host({ plugins, map: { ...map, markers: [...map.markers, note] } });
  const ada = await join('Ada');
  const crowd = Array.from({ length: 9 }, (_, number) => knock(`Guest ${number}`));
  const waiting = () => crowd.filter(({ welcome }) => !welcome);

  // The burst of 32 MiB is six such maps, and each further one takes 5/8 of a second.
  await world.step(0);
  expect(waiting()).toEqual(crowd.slice(6));
  crowd[6].leave();
  await play(30, ada);
  expect(waiting()).toEqual([crowd[6], crowd[8]]);
  expect(ada.snapshot.ack).toBe(ada.sent);
  await play(39, ada);
  expect(waiting()).toEqual([crowd[6]]);
  expect(crowd[8].snapshot).toBeDefined();
});
