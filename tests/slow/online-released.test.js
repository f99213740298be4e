import { Body, Transform } from '@gable/core';
import character from '@gable/plugin-character';
import { expect, test } from 'vitest';
import ballTool from '../fixtures/released/0.1.0-examples/ball-tool/contract.ts';
import dayNight from '../fixtures/released/0.1.0-examples/day-night/contract.ts';
import door from '../fixtures/released/0.1.0-examples/door/contract.ts';
import explosion from '../fixtures/released/0.1.0-examples/explosion/contract.ts';
import jumpPad from '../fixtures/released/0.1.0-examples/jump-pad/contract.ts';
import lift from '../fixtures/released/0.1.0-examples/lift/contract.ts';
import rain from '../fixtures/released/0.1.0-examples/rain/contract.ts';
import wanderer, { Wanderer } from '../fixtures/released/0.1.0-examples/wanderer/contract.ts';
import { air, stone } from '../support/scenes.js';
import { blockAt, hostAndGuest } from '../support/together-plugins.js';

const plugins = [character, ballTool, dayNight, door, explosion, jumpPad, lift, rain, wanderer];

test("the release's examples work for the host unchanged, and a guest sees what they do", async () => {
  const { server, host, guest } = await hostAndGuest(plugins);
  const seen = guest.context;
  const count = async () => (await guest.run('tick 20', 'voxels')).count;

  const [platform] = seen
    .store(Body)
    .all()
    .filter((body) => seen.store(Body).get(body).spec.kind === 'kinematic');
  const low = seen.store(Transform).get(platform).y;
  await server.tick(30);
  expect(seen.store(Transform).get(platform).y).toBeCloseTo(low + 1, 0);

  const bodies = seen.store(Body).all().length;
  await guest.run('press rain').catch(() => {});
  await host.run('press rain', 'tick 20');
  expect(seen.store(Body).all()).toHaveLength(bodies + 5);
  expect(guest.log).toContain('5 balls are on their way.');

  const id = await host.run('wanderer Cy -9 1 -9');
  await expect(guest.run('wanderer Di -9 1 9')).rejects.toThrow(/host/);
  await server.settle();
  expect(seen.store(Wanderer).all()).toEqual([id]);

  await host.run('pad 3 1 8.5', 'walk 1 0', 'tick 50');
  expect((await host.run('walk 0 0', 'player')).feet[1]).toBeGreaterThan(4);

  const whole = await count();
  await host.run('explode -20 0 20 1', 'tick 5');
  expect(await count()).toBe(whole - 5);
  await host.run('edit on', 'tool ball', 'aim 20.5 9 -20.5 0 -1 0', 'press use', 'editor');
  expect(await count()).toBe(whole - 4);

  expect((await guest.run('options render')).skyColour).toBe((await host.run('options render')).skyColour);
  expect([host.faults, guest.faults, server.faults]).toEqual([[], [], []]);
});

test("the release's door opens for the host from anywhere, and for a guest within reach", async () => {
  const { server, host, guest } = await hostAndGuest(plugins);
  async function use(player, x) {
    await player.run(`aim ${x}.02 1.5 -2.5 0 0 -1`, `cursor ${x} 1 -4`, 'press interact', 'tick 2');
    await server.settle();
    return blockAt(host, x, 1, -4);
  }
  await host.run('fill 0 1 -4 0 1 -4 door', 'fill 20 1 -4 20 1 -4 door');
  await server.settle();
  expect(await use(guest, 0)).toBe('open door');
  expect(await use(guest, 20)).toBe('door');
  expect(guest.log).toEqual(['That is out of reach.']);
  expect(await use(host, 20)).toBe('open door');

  await host.run(stone(-2, 1, -2, 2, 4, -2), stone(-2, 1, 2, 2, 4, 2), stone(-2, 4, -2, 2, 4, 2));
  await host.run(stone(-2, 1, -2, -2, 4, 2), stone(2, 1, -2, 2, 4, 2));
  await server.settle();
  expect(await use(guest, 0)).toBe('open door');
  await host.run(air(2, 1, 0, 2, 2, 0));
  await server.settle();
  expect(await use(guest, 0)).toBe('door');
  expect([host.faults, guest.faults, server.faults]).toEqual([[], [], []]);
});
