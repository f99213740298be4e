import { readMap, writeMap } from '@gable/core';
import character from '@gable/plugin-character';
import mining, { Mining } from '@gable/plugin-mining';
import { describe, expect, test } from 'vitest';
import { aimDown, playWithItems } from '../support/items.js';
import { house, standAt, stone } from '../support/scenes.js';

const put = (x, y, z, block) => `fill ${x} ${y} ${z} ${x} ${y} ${z} ${block}`;

async function guestAt(game, feet) {
  const guest = game.context.players.join('Ada', 'ada');
  await guest.ports(character).teleport.request(feet);
  await game.run('tick 5');
  return guest;
}

describe('pointing', () => {
  test('finds voxels and bodies within reach of the eyes, wherever the ray begins', async () => {
    const game = await playWithItems();
    const target = (...lines) => game.run(lines, 'tick 1', 'target');
    expect(await target(aimDown(2, 0, 100))).toMatchObject({ cell: [2, 0, 0], normal: [0, 1, 0], entity: null });
    expect(await target(aimDown(0, 0))).toMatchObject({ cell: [0, 0, 0] });
    expect(await target(aimDown(6, 0))).toBeNull();
    expect(await target(aimDown(2, 0, 900_000), put(2, 1, 0, 'water'))).toMatchObject({ cell: [2, 0, 0] });
    const { id } = await game.run('spawn fixed 2.5 2 0.5 1 1 1');
    expect(await target()).toMatchObject({ cell: null, entity: id, point: [2.5, expect.closeTo(2.5), 0.5] });
  });

  test('passes through an opened roof, and replays exactly where no roof is opened', async () => {
    const game = await playWithItems({ also: 'occlusion' });
    await game.run(house(-3, -3, 4, 4, 4), 'tick 30', 'record start', aimDown(2, 0, 30), 'tick 2', 'tick 2');
    const recorded = await game.run('hold mine', 'tick 95', 'record stop a.gablerec');
    expect([await game.blockAt(2, 4, 0), await game.blockAt(2, 0, 0)]).toEqual(['stone', 'air']);
    await game.run('release mine', 'set occlusion.mode none');
    for (const batch of [1, 1000])
      expect(await game.run(`replay a.gablerec ${batch}`)).toMatchObject({ hash: recorded.hash, differsAt: null });
  });
});

describe('breaking', () => {
  test('takes the time of the hardness, begins anew on another block, and leaves a drop', async () => {
    const game = await playWithItems();
    const progress = () => game.context.store(Mining).get(game.context.focus())?.progress;
    const struck = game.heard(mining, 'struck');
    await game.run(stone(4, 1, 0, 4, 1, 1), aimDown(4, 1), 'hold mine', 'tick 45');
    expect(progress()).toBeCloseTo(0.5);
    await game.run(aimDown(4, 0), 'tick 89');
    expect(await game.blockAt(4, 1, 0)).toBe('stone');
    await game.run('tick 1', 'release mine', 'tick 1');
    expect(await game.blockAt(4, 1, 0)).toBe('air');
    expect(progress()).toBeUndefined();
    expect(struck).toHaveLength(9);
    expect(await game.run('tick 40', standAt(4.5, 0.5), 'items')).toEqual([{ slot: 0, item: 'stone', count: 1 }]);
  });

  test("follows a block's data, which a map keeps, and the option before that", async () => {
    const game = await playWithItems();
    const { map, voxels } = game.context;
    await voxels.define({ name: 'nest', shape: 'stairs', data: { hardness: 0, drops: 'egg' } });
    await voxels.define({ name: 'bedrock', data: { hardness: null } });
    await game.run(put(4, 1, 0, 'nest@1'), put(4, 1, 1, 'bedrock'));
    await map.open(readMap(writeMap(map.snapshot({ session: true }))));
    await game.run(aimDown(4, 0), 'press mine', 'tick 1', aimDown(4, 1), 'hold mine', 'tick 200');
    expect(game.drops()).toMatchObject([{ item: 'egg', count: 1 }]);
    expect(await game.blockAt(4, 1, 1)).toBe('bedrock');
    game.context.plugins.setOptions('mining', { blocks: { bedrock: { hardness: 0.1, drops: null } } });
    await game.run('tick 6');
    expect(await game.blockAt(4, 1, 1)).toBe('air');
    expect(game.drops()).toHaveLength(1);
  });

  test('a block whose drop does not exist stays, and a hook may name any block', async () => {
    const game = await playWithItems();
    await game.context.voxels.define({ name: 'ore', data: { hardness: 0, drops: 'eg' } });
    await game.rule(({ mines }) => mines.drops(() => [{ item: 'ladder', count: 1 }]));
    await game.run(put(4, 1, 0, 'ore'), aimDown(4, 0), 'press mine', 'tick 1');
    expect(await game.blockAt(4, 1, 0)).toBe('ore');
    expect(game.log).toEqual([expect.stringContaining('Did you mean "egg"?')]);
    await game.run(put(4, 1, 0, 'leaves'), 'hold mine', 'tick 12');
    expect(game.drops()).toMatchObject([{ item: 'ladder' }]);
    expect(game.faults).toEqual([]);
  });

  test('hooks add tools, vetoes and drops, and a wrong answer stops only their plugin', async () => {
    const game = await playWithItems();
    await game.rule(({ ctx, mines, heard }) => {
      mines.speed(({ held }) => (held?.item === 'pickaxe' ? 9 : 1));
      mines.veto(({ cell }, action) => (cell[2] === 1 ? `No ${action} here.` : null));
      ctx.voxels.veto((edit) => (edit.blockAt(3, 0, 2) === undefined ? null : 'That is holy.'));
      mines.drops((_, stacks) => [...stacks, { item: 'egg', count: 2 }]);
      mines.onBreak(({ cell, block }) => heard.push([cell, block.name]));
    });
    await game.run('give pickaxe', 'set mining.collect true');
    for (const z of [0, 1, 2]) await game.run(aimDown(3, z), 'hold mine', 'tick 10', 'release mine', 'tick 1');
    expect(await game.rule(({ heard }) => heard)).toEqual([[[3, 0, 0], 'stone']]);
    expect(game.log).toEqual(['No break here.', 'That is holy.']);
    expect(game.bag().slice(1, 3)).toEqual([
      { item: 'stone', count: 1 },
      { item: 'egg', count: 2 },
    ]);

    await game.rule(({ mines }) => mines.speed(() => Number.NaN));
    await game.run(aimDown(2, 0), 'hold mine', 'tick 2');
    expect(await game.states()).toMatchObject({ mining: 'on', 'item-rules': 'failed' });
  });

  test('two players who finish one block in one tick get one item, and two who fill one cell pay one', async () => {
    const game = await playWithItems();
    const guest = await guestAt(game, [4.5, 1, 0.5]);
    await game.run('set mining.collect true', put(2, 1, 0, 'stone'), aimDown(2, 0));
    guest.send('point', [-2, -0.62, 0]);
    guest.hold('mine', true);
    await game.run('hold mine', 'tick 90', 'release mine');
    guest.hold('mine', false);
    const counts = () =>
      game.rule(({ ctx, items }) => ctx.players.all.map(({ entity }) => items.count(entity, 'stone')));
    expect(await counts()).toEqual([1, 0]);

    await game.rule(({ ctx, items }) => items.give(ctx.players.get('ada').entity, 'stone'));
    guest.send('point', [-2, -1.62, 0]);
    guest.press('item.use');
    await game.run(put(2, 1, 0, 'water'), 'press item.use', 'tick 1');
    expect(await counts()).toEqual([0, 1]);
  });
});

describe('placing', () => {
  test('uses up the item in the hand, and repeats while the button is held', async () => {
    const game = await playWithItems();
    await game.run('give egg', 'give brick 2', aimDown(3, 0, 9), 'press item.use', 'tick 1');
    expect(await game.blockAt(3, 1, 0)).toBe('air');
    await game.run('press hotbar.next', 'hold item.use', 'tick 15');
    expect([await game.blockAt(3, 1, 0), await game.blockAt(3, 2, 0)]).toEqual(['brick', 'air']);
    expect(await game.run('tick 60', 'items')).toEqual([{ slot: 0, item: 'egg', count: 1 }]);
    expect([await game.blockAt(3, 2, 0), await game.blockAt(3, 3, 0)]).toEqual(['brick', 'air']);
  });

  test('costs nothing inside a character, out of reach, or when a veto comes late', async () => {
    const game = await playWithItems();
    await guestAt(game, [2.5, 1, 0.5]);
    const use = ['press item.use', 'tick 1'];
    await game.run('give brick', aimDown(0, 0), use, aimDown(9, 0), use, 'aim 2.02 4 0.02 0 -1 0', use);
    await game.rule(({ ctx, heard }) =>
      ctx.voxels.veto(() => {
        heard.push('asked');
        return heard.length > 1 ? 'Too late.' : null;
      }),
    );
    expect(await game.run(aimDown(0, 3), use, 'items')).toEqual([{ slot: 0, item: 'brick', count: 1 }]);
    expect(game.log).toEqual(['The player is in the way.', 'The player is in the way.', 'Too late.']);
    expect(await game.blockAt(0, 1, 3)).toBe('air');
  });

  test('turns stairs, slabs and ladders to suit', async () => {
    const game = await playWithItems();
    const placed = game.heard(mining, 'placed');
    await game.run('set mining.creative true', 'give stairs', 'give slab', 'give ladder', stone(4, 1, -3, 4, 3, 3));
    const use = (slot, aim) => game.run(`press hotbar.${slot}`, `aim ${aim}`, 'press item.use', 'tick 1');
    await use(1, '0.5 2.5 0.5 0 -1 -2');
    await use(1, '0.5 2.5 0.5 -2 -1 0');
    await use(2, '0.5 2.2 1.5 1 0 0');
    await use(2, '0.5 2.8 2.5 1 0 0');
    await use(3, '0.5 2.5 -1.5 1 0 0');
    expect(placed.map(({ block }) => block.name)).toEqual(['stairs', 'stairs@1', 'slab', 'slab@4', 'ladder@3']);
    expect(await game.run('items')).toHaveLength(3);
  });
});

test('a dead player mines, places and picks up nothing', async () => {
  const game = await playWithItems({ also: 'health' });
  await game.run('give brick');
  await game.inHalfOf('item-rules', (ctx) => ctx.find('health').service.kill(ctx.focus()));
  await game.rule(({ items }) => items.drop({ item: 'egg', count: 1 }, [0.5, 2, 0.5]));
  await game.run(
    'set mining.creative true',
    aimDown(2, 0),
    'press mine',
    'tick 1',
    aimDown(0, 2),
    'press item.use',
    'tick 40',
  );
  expect([await game.blockAt(2, 0, 0), await game.blockAt(0, 1, 2)]).toEqual(['stone', 'air']);
  expect(await game.run('items')).toEqual([{ slot: 0, item: 'brick', count: 1 }]);
});

test('in the recipe, leaves drop apples now and then, and eating one makes the player leap', async () => {
  const game = await playWithItems({ also: 'apples' });
  await game.run('set mining.collect true', aimDown(2, 0), 'give apple');
  for (let broken = 0; broken < 16; broken++)
    await game.run(put(2, 1, 0, 'leaves'), 'hold mine', 'tick 12', 'release mine');
  const [apples, leaves] = await game.run('items');
  expect(apples.count).toBeGreaterThan(1);
  expect(apples.count + leaves.count).toBe(17);
  expect((await game.feet('press item.use', 'tick 30'))[1]).toBeGreaterThan(5);
  expect((await game.run('items'))[0].count).toBe(apples.count - 1);
});
