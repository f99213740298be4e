import { HOST } from '@gable/core';
import character from '@gable/plugin-character';
import health, { Health } from '@gable/plugin-health';
import { describe, expect, test } from 'vitest';
import script from '../fixtures/plugins/script/contract.js';
import { closeTo, play } from '../support/headless.js';
import { GROUND, standAt } from '../support/scenes.js';

/** In `inWorker`, `kept.healths` is the service, and `kept.heard` lists its events. */
function listen(ctx, _, kept) {
  kept.healths = ctx.find('health').service;
  kept.heard = [];
  for (const name of ['onDamaged', 'onHealed', 'onDied', 'onRespawned'])
    kept.healths[name]((event) => kept.heard.push({ name, ...event }));
}

async function start(plugins = [character, health, script]) {
  const game = await play({ plugins });
  await game.run(GROUND, plugins.includes(character) ? standAt(0.5, 0.5) : []);
  await game.inWorker(listen);
  const call = (name, ...args) =>
    game.inWorker((_, given, kept) => kept.healths[given.name](...given.args), { name, args });
  return {
    ...game,
    call,
    player: game.context.focus(),
    heard: () => game.inWorker((_, __, kept) => kept.heard.splice(0)),
    points: async (entity = '') => (await game.run(`health ${entity}`)).points,
    /** A crate of one cell with health. */
    async crate(position, rules) {
      const { id } = await game.run(`spawn dynamic ${position.join(' ')} 1 1 1`);
      await call('attach', id, rules);
      return id;
    },
    async reload() {
      await game.context.map.open(game.context.map.snapshot({ session: true }));
      await game.inWorker(listen);
    },
  };
}

test('damage names its source on both threads, and starts a grace time that steady damage ignores', async () => {
  const game = await start();
  const { player, call } = game;
  const onPage = [];
  game.use('health').ports.damaged.on((change) => onPage.push(change));
  const crate = await game.crate([4, 1.5, 4]);

  expect(await call('damage', player, 3, { by: crate, kind: 'splinter' })).toBe(3);
  const change = {
    entity: player,
    amount: 3,
    by: crate,
    kind: 'splinter',
    points: 17,
    position: closeTo([0.5, 1.9, 0.5]),
  };
  expect(await game.heard()).toEqual([{ name: 'onDamaged', ...change }]);
  expect(onPage).toEqual([change]);
  await game.run('tick 29');
  expect(await call('damage', player, 3)).toBe(0);
  expect(await call('damage', player, 1, { steady: true })).toBe(1);
  await game.run('tick 1');
  expect(await call('damage', player, 3)).toBe(3);
  expect(await call('heal', player, 100)).toBe(7);
  expect(await call('heal', player, 100)).toBe(0);
  await call('protect', player, 0);
  expect(await call('damage', player, Infinity)).toBe(20);
});

test('hooks change or refuse damage in turn, and one that answers nonsense stops only its own plugin', async () => {
  const game = await start();
  const { player, call } = game;
  await game.inWorker((_, __, { healths }) => {
    healths.beforeDamage(({ kind }) => (kind === 'fire' ? false : undefined));
    healths.beforeDamage(({ amount }) => amount - 2);
    healths.beforeDamage(({ amount, kind }) => (kind === 'odd' ? NaN : amount * 2));
  });
  expect(await call('damage', player, 9, { kind: 'fire', knock: 9 })).toBe(0);
  expect(await call('damage', player, 1)).toBe(0);
  expect(await game.feet('tick 5')).toEqual(closeTo([0.5, 1, 0.5]));
  expect(await call('damage', player, 5)).toBe(6);
  await call('damage', player, 5, { kind: 'odd', steady: true }).catch(() => {});
  await game.run('tick 1');
  expect(game.faults.map(({ plugin }) => plugin)).toEqual(['script']);
  expect(await game.points()).toBe(11);
});

test('wrong arguments are refused by name, and what has no health takes no damage', async () => {
  const game = await start();
  const { player, call } = game;
  await expect(call('damage', player, -1)).rejects.toThrow('amount must be a number from 0');
  await expect(call('damage', player, NaN)).rejects.toThrow('amount must be');
  await expect(call('damage', player, 1, { knok: 2 })).rejects.toThrow('"knock"');
  await expect(call('attach', player, { max: 0 })).rejects.toThrow('max must be');
  await expect(call('attach', 999)).rejects.toThrow('not 999');
  await expect(call('respawn', 999)).rejects.toThrow('Entity 999 has no health');
  await expect(game.run('hurt 1 999')).rejects.toThrow('Entity 999 has no health');
  expect(await call('damage', 999, 1)).toBe(0);
  expect(await game.points()).toBe(20);
});

test('a dead player lies still, and respawns at the spawn marker, also after a load in between', async () => {
  const game = await start();
  await game.context.map.setMarkers([{ kind: 'spawn', name: 'start', position: [9.5, 1, 9.5] }]);
  await game.run('hurt 50', 'hurt 50');
  expect((await game.heard()).map(({ name, amount }) => [name, amount])).toEqual([
    ['onDamaged', 20],
    ['onDied', 20],
  ]);
  expect(await game.run('heal 5')).toMatchObject({ dead: true });
  expect(await game.feet('walk 1 0', 'press jump', 'tick 10')).toEqual(closeTo([0.5, 1, 0.5]));
  await game.reload();
  expect(await game.feet('walk 1 0', 'press jump', 'tick 109')).toEqual(closeTo([0.5, 1, 0.5]));
  expect(await game.feet('tick 1')).toEqual(closeTo([9.5, 1, 9.5]));
  expect(await game.run('health')).toEqual({ points: 20, max: 20, dead: false, grace: 0.5 });
  expect((await game.feet('tick 30'))[0]).toBeGreaterThan(11);
});

test('with no characters at all, bodies, cells and bare entities are hurt, knocked, destroyed and respawned', async () => {
  const game = await start([health, script]);
  const { call } = game;
  const { exists } = game.context.entities;
  const crate = await game.crate([4, 1.5, 4], { max: 1, grace: 0 });
  const target = await game.crate([-4, 1.5, 4], { death: 'respawn', respawnDelay: 1 });
  const [wall, idea] = await game.inWorker((ctx) => [ctx.cells.entityOf([2, 0, 2]), ctx.entities.create()]);
  await call('attach', wall, { death: 'stay' });
  await call('attach', idea, { destroyDelay: 0.5 });

  for (let blow = 0; blow < 10; blow++) await call('damage', crate, 0.1);
  await call('damage', target, 20, { knock: 8, by: crate });
  await call('kill', wall);
  await call('kill', idea);
  const deaths = (await game.heard()).filter(({ name }) => name === 'onDied');
  expect(deaths.map(({ position }) => position)).toEqual([[4, 1.5, 4], [-4, 1.5, 4], [2.5, 0.5, 2.5], null]);
  expect(exists(crate)).toBe(true);
  await game.run('tick 29');
  expect([crate, idea].map(exists)).toEqual([false, true]);
  expect((await game.run(`body ${target}`)).position[0]).toBeLessThan(-6);
  expect((await game.run('tick 41', `body ${target}`)).position).toEqual(closeTo([-4, 1.5, 4], 1));
  expect([wall, idea].map(exists)).toEqual([true, false]);
  expect(await game.points(wall)).toBe(0);
});

test('listeners may hurt, respawn and destroy in their turn', async () => {
  const game = await start();
  const crates = [await game.crate([4, 1.5, 4], { grace: 0 }), await game.crate([8, 1.5, 4], { grace: 0 })];
  await game.inWorker((ctx, [first], { healths }) => {
    healths.onDamaged(({ entity, by }) => healths.damage(by, 4, { by: entity }));
    healths.onDied(({ entity }) => (entity === first ? healths.respawn(entity) : ctx.entities.destroy(entity)));
  }, crates);
  await game.call('damage', crates[0], 4, { by: crates[1] });
  await game.run('tick 5');
  expect(crates.map(game.context.entities.exists)).toEqual([true, false]);
  expect(await game.points(crates[0])).toBe(20);
  expect(game.faults).toEqual([]);
});

test('regeneration waits, follows the options and the rules, and stops at the top', async () => {
  const game = await start();
  await game.run('hurt 5', 'tick 400', 'set health.regen 2', 'tick 299');
  expect(await game.points()).toBe(15);
  await game.run('tick 61');
  expect(await game.points()).toBe(19);
  await game.run('tick 200', 'set health.max 10');
  expect(await game.run('health')).toMatchObject({ points: 10, max: 10 });
  await game.call('retune', game.player, { max: 12, regenDelay: 0 });
  expect(await game.run('tick 1', 'health')).toMatchObject({ points: 12, max: 12 });
});

describe('falls', () => {
  test('a character loses a point for each cell beyond four, unless something breaks its fall', async () => {
    const game = await start();
    const { voxels } = game.context;
    await voxels.define({ name: 'water', solid: false });
    await voxels.define({ name: 'rubber', bounce: 0.3 });
    await game.run('fill 4 1 4 6 1 6 water', 'fill -6 0 4 -4 0 6 rubber');
    const lossAfter = async (...lines) => 20 - (await game.run('heal 20', ...lines, 'tick 150', 'health')).points;
    for (const height of [4, 5, 9, 20]) expect(await lossAfter(`teleport 0.5 ${height + 1} 0.5`)).toBe(height - 4);
    expect(await lossAfter('teleport 5.5 21 5.5')).toBe(0);
    expect(await lossAfter('teleport -4.5 21 5.5')).toBe(0);
    expect(await lossAfter('teleport 0.5 21 0.5', 'tick 66', 'press jump')).toBe(0);
    expect(await lossAfter('teleport 0.5 21 0.5', 'tick 66', 'teleport 0.5 1 0.5')).toBe(0);
    await game.run('teleport 0.5 21 0.5', 'tick 68');
    await game.reload();
    expect(await lossAfter()).toBe(16);
    expect(await lossAfter('set health.fallDamage 0', 'teleport 0.5 21 0.5')).toBe(0);
  });

  test('a body is hurt once by its landing, and not by being stopped in the air', async () => {
    const game = await start();
    const heights = [3, 6, 7, 10, 13, 16, 19];
    const crates = [];
    for (const height of heights) crates.push(await game.crate([height * 1.5 - 5, 1.5 + height, 9]));
    const caught = await game.crate([0, 40, -9]);
    await game.run('tick 60');
    await game.inWorker((ctx, entity) => ctx.physics.setVelocity(entity, [0, 0, 0]), caught);
    await game.run('tick 40');
    const losses = (await game.heard()).map(({ entity, amount, kind }) => [
      heights[crates.indexOf(entity)],
      amount,
      kind,
    ]);
    expect(losses).toEqual(heights.slice(1).map((height) => [height, height - 4, 'fall']));
  });
});

test('a body that crushes a character hurts it until it lets go', async () => {
  const game = await start();
  const press = await game.inWorker((ctx, _, kept) => {
    const entity = ctx.physics.spawn({
      kind: 'kinematic',
      shape: { type: 'box', size: [6, 1, 6] },
      position: [0, 4, 0],
    });
    kept.height = 2.5;
    ctx.system('simulate', () => {
      const [, y] = ctx.physics.positionOf(entity);
      ctx.physics.moveTo(entity, [0, y + kept.core.clamp(kept.height - y, -0.1, 0.5), 0]);
    });
    return entity;
  });
  await game.run('tick 50');
  await game.inWorker((_, __, kept) => Object.assign(kept, { height: 6 }).height);
  await game.run('tick 100');
  const crush = { name: 'onDamaged', amount: 5, by: press, kind: 'crush' };
  expect(await game.heard()).toMatchObject([crush, crush]);
});

test('each guest has health of their own, and cannot give orders', async () => {
  const game = await start();
  const ada = game.context.players.join('Ada');
  await ada.ports(character).teleport.request([5, 31, 5]);
  const { order } = ada.ports(health);
  expect(await order.request({})).toMatchObject({ points: 20 });
  await expect(order.request({ entity: game.player, hurt: 5 })).rejects.toThrow('Only the host');
  await expect(order.request(null)).rejects.toThrow('must be an object');
  await game.run('tick 100');
  expect(await order.request({})).toMatchObject({ dead: true });
  await game.run('tick 120');
  expect(await order.request({})).toMatchObject({ dead: false });
  expect(await game.inWorker((ctx, id, { healths }) => healths.stateOf(ctx.players.get(id).entity).points, HOST)).toBe(
    20,
  );
});

test('health outlasts being switched off, frees the dead meanwhile, and replays exactly', async () => {
  const game = await start();
  await game.run('hurt 7', 'plugin health off', 'tick 5', 'plugin health on');
  expect(await game.points()).toBe(13);
  await game.run('record start', 'teleport 0.5 25 0.5', 'tick 90', 'walk 1 0', 'tick 150');
  const { hash } = await game.run('record stop a.gablerec');
  expect(await game.run('replay a.gablerec 7')).toMatchObject({ hash, differsAt: null });
  const [dead] = await game.feet('walk 0 0', 'hurt 20', 'tick 30');
  const [freed] = await game.feet('plugin health off', 'walk 1 0', 'tick 30');
  expect(freed).toBeGreaterThan(dead + 1);
});

test('a map whose health is nonsense opens, and the wrong rules are left out', async () => {
  const game = await start();
  const crate = await game.crate([4, 1.5, 4]);
  const rules = { max: 'lots', death: 'respawn', respawnDelay: -1, unknown: 1 };
  await game.inHalfOf(health, (ctx, component, entity, row) => ctx.store(component).set(entity, row), Health, crate, {
    points: -5,
    start: ['x'],
    rules,
  });
  await game.reload();
  await game.run('tick 130');
  expect(await game.points(crate)).toBe(20);
  expect(game.faults).toEqual([]);
});

test('steady damage to a crowd in a long run of ticks stops nobody, and the page still hears of the player', async () => {
  const game = await start();
  let heardOfPlayer = 0;
  game.use('health').ports.damaged.on(({ entity }) => {
    if (entity === game.player) heardOfPlayer++;
  });
  const first = await game.inWorker((ctx, player, { healths }) => {
    const crowd = Array.from({ length: 200 }, () => ctx.entities.create());
    for (const entity of crowd) healths.attach(entity);
    ctx.system('simulate', () => {
      for (const entity of [...crowd, player]) healths.damage(entity, 0.125, { steady: true });
    });
    return crowd[0];
  }, game.player);
  await game.run('tick 80');
  expect(await game.points(first)).toBe(10);
  expect(heardOfPlayer).toBe(80);
});
