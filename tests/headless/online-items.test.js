import character from '@gable/plugin-character';
import health, { Health } from '@gable/plugin-health';
import inventory, { Bag, Container } from '@gable/plugin-inventory';
import mining, { Mining } from '@gable/plugin-mining';
import pointing from '@gable/plugin-pointing';
import { expect, test } from 'vitest';
import { aimDown } from '../support/items.js';
import { air, stone } from '../support/scenes.js';
import { LAG, blockAt, heard, hostAndGuest } from '../support/together-plugins.js';

const plugins = [character, pointing, health, inventory.with({ start: { brick: 8, wood: 3 } }), mining];
const bagOf = ({ context }) => context.store(Bag).get(context.focus());

test("a guest's hotbar and block show at once, hold until the server agrees, and wait for their return", async () => {
  const { server, host, guest } = await hostAndGuest(plugins);
  const placed = [host, guest].map((player) => heard(player, mining, 'placed'));

  guest.use(inventory).ports.choose.send(4);
  await server.tick(1);
  expect(bagOf(guest).selected).toBe(4);
  guest.context.input.hold('hotbar.2', 1);
  await server.tick(1);
  expect(bagOf(guest).selected).toBe(1);

  await guest.run(aimDown(3, 0), 'tick 2');
  guest.context.input.hold('item.use', 1);
  guest.context.input.hold('item.use', 0);
  for (let tick = 0; tick < LAG * 3; tick++) {
    await server.tick(1);
    expect(await blockAt(guest, 3, 1, 0), `tick ${tick}`).toBe('wood');
    expect(bagOf(guest).slots[1], `tick ${tick}`).toEqual({ item: 'wood', count: 2 });
    if (tick === 0) expect(await blockAt(host, 3, 1, 0)).toBe('air');
  }
  expect(await blockAt(host, 3, 1, 0)).toBe('wood');
  expect(placed.map(({ length }) => length)).toEqual([1, 1]);
  expect(bagOf(host)).toMatchObject({ selected: 0, slots: { 1: { item: 'wood', count: 3 } } });

  await guest.run(aimDown(3, 0), 'hold mine', 'tick 30');
  expect(host.context.store(Mining).all()).toEqual([guest.context.focus()]);
  await guest.run('tick 90', 'release mine', 'tick 20');
  expect(await blockAt(host, 3, 1, 0)).toBe('air');

  const items = await guest.run('items');
  await host.run(`hurt 5 ${guest.context.focus()}`);
  await guest.leave();
  const back = await server.join({ token: guest.token });
  expect(await back.run('enter', 'tick 10', 'items')).toEqual(items);
  expect(await back.run('health')).toMatchObject({ points: 15 });
  await expect(back.run('give stone')).rejects.toThrow(/host/);

  // A bag that is as it began is not kept, so visitors who only look cost nothing.
  await host.leave();
  const bags = (await server.map()).sections.inventory.game.state;
  expect(bags.map(({ player }) => player)).toEqual([back.id]);
  expect(server.faults).toEqual([]);
});

test('a held button and a creative break are predicted, and a block that only the server vetoes is taken back', async () => {
  const { server, host, guest } = await hostAndGuest(plugins);
  const counts = [];
  await guest.run(aimDown(3, 3, 9), 'tick 2');
  guest.context.input.hold('item.use', 1);
  for (let tick = 0; tick < 40; tick++) {
    await server.tick(1);
    counts.push(bagOf(guest).slots[0].count);
  }
  guest.context.input.hold('item.use', 0);
  expect(counts).toEqual([...Array(15).fill(7), ...Array(15).fill(6), ...Array(10).fill(5)]);

  await host.run('set mining.creative true');
  await server.settle();
  const broken = heard(guest, mining, 'broken');
  expect(await blockAt(guest, 3, 3, 3)).toBe('brick');
  guest.context.input.hold('mine', 1);
  guest.context.input.hold('mine', 0);
  await server.tick(1);
  expect(await blockAt(guest, 3, 3, 3)).toBe('air');
  await host.run('tick 20', 'set mining.creative false');
  await server.settle();
  expect([await blockAt(host, 3, 3, 3), broken.length]).toEqual(['air', 1]);

  await server.inWorker(mining, (ctx) => void ctx.voxels.veto(() => 'Not here.'));
  await guest.run(aimDown(3, 0), 'tick 2', 'press item.use');
  await server.settle();
  expect(await blockAt(guest, 3, 1, 0)).toBe('air');
  expect(bagOf(guest).slots[0].count).toBe(5);
  expect(guest.log).toEqual(['Not here.']);
  expect(host.log).toEqual([]);
});

test('a chest opens for one player, and neither it nor a block can be reached through walls or from afar', async () => {
  const { server, host, guest } = await hostAndGuest(plugins);
  const opened = [host, guest].map((player) => heard(player, inventory, 'opened'));
  await host.run('fill 4 1 0 4 1 0 chest');
  await guest.run('tick 20', aimDown(4, 0, 2.5), 'tick 2', 'press item.use');
  await server.settle();
  expect(opened.map(({ length }) => length)).toEqual([0, 1]);
  expect(await blockAt(guest, 4, 2, 0)).toBe('air');

  const [{ by, container }] = opened[1];
  const move = (player, payload) => server.until(player.use(inventory).ports.move.request(payload));
  const store = { from: { holder: by, slot: 0 }, to: container, count: 1 };
  await move(guest, store);
  expect(guest.context.store(Container).get(container).slots[0]).toEqual({ item: 'brick', count: 1 });
  await expect(move(guest, { ...store, from: { holder: host.context.focus(), slot: 0 } })).rejects.toThrow('reach');
  await expect(move(guest, { ...store, to: 'chest' })).rejects.toThrow('must be');

  // A wall that can be walked round is no obstacle, since a camera may see past it.
  await host.run(stone(3, 1, -1, 3, 3, 1));
  await move(guest, store);
  await host.run(
    stone(3, 3, -1, 5, 3, 1),
    stone(5, 1, -1, 5, 2, 1),
    stone(4, 1, -1, 4, 2, -1),
    stone(4, 1, 1, 4, 2, 1),
  );
  await expect(move(guest, store)).rejects.toThrow('reach');
  await guest.run('set mining.chips false', aimDown(4, 0, 2.5), 'hold mine', 'tick 150', 'release mine');
  expect(await blockAt(host, 4, 1, 0)).toBe('chest');

  await host.run(air(3, 1, -1, 3, 3, 1), 'set pointing.reach 1');
  await expect(move(guest, store)).rejects.toThrow('reach');
  expect(server.faults).toEqual([]);
});

test('each has their own health, which only a host may order about, and a dead guest keeps still', async () => {
  const { server, host, guest } = await hostAndGuest(plugins);
  const entity = guest.context.focus();
  await expect(guest.run('heal 5')).rejects.toThrow(/host/);
  await host.run(`hurt 5 ${entity}`);
  expect(await guest.run('health')).toMatchObject({ points: 15 });
  expect(await host.run('health')).toMatchObject({ points: 20 });

  await host.run(`hurt 99 ${entity}`, 'tick 20');
  expect(guest.context.store(Health).get(entity).points).toBe(0);
  const { feet } = await guest.run('player');
  await guest.run('walk 1 0');
  for (let tick = 0; tick < LAG * 2; tick++) {
    expect((await guest.run('tick 1', 'player')).feet[0], `tick ${tick}`).toBeCloseTo(feet[0], 3);
  }
  expect(await guest.run('walk 0 0', 'tick 120', 'health')).toMatchObject({ points: 20 });

  await server.until(host.network.setRole(guest.id, 'host'));
  await server.settle();
  expect(await guest.run('tick 40', 'hurt 1')).toMatchObject({ points: 19 });
  expect(await guest.run('give stone', 'items')).toContainEqual({ slot: 2, item: 'stone', count: 1 });
  expect(server.faults).toEqual([]);
});
