import navigation, { Journey } from '@gable/plugin-navigation';
import { afterEach, describe, expect, test } from 'vitest';
import { useWorld } from '../support/character.js';
import { closeTo } from '../support/headless.js';
import { WITH_NAVIGATION, gap, navigating } from '../support/navigation.js';
import { GROUND, air, house, stone } from '../support/scenes.js';

const game = useWorld(WITH_NAVIGATION);
const { nav, body, add, feetOf, outcomeOf, trip } = navigating(game);
const setOptions = (options) => game.context.plugins.setOptions('navigation', options);
const reload = () => game.context.map.open(game.context.map.snapshot({ session: true }));

const WEST = [-8.5, 1, 0.5];
const EAST = [8.5, 1, 0.5];
const WALL = stone(0, 1, -12, 0, 4, 12);
const CELL = house(6, -2, 10, 2, 4);

afterEach(() => {
  expect(game.faults).toEqual([]);
  setOptions({ budget: 200 });
});

async function crowd(count, place) {
  const ids = [];
  for (let at = 0; at < count; at++) {
    ids.push((await game.run(`npc ${-4.5 - (at % 8) * 1.2} 1 ${Math.floor(at / 8) * 1.2 - 2}`)).id);
  }
  await game.run(...ids.map((id) => `goto ${id} ${place.join(' ')}`));
  return ids;
}

/** The steps that searches take in each of the next ticks. */
async function stepsIn(ticks, ...eachTick) {
  const steps = [];
  for (let tick = 0; tick < ticks; tick++) {
    await game.run(...eachTick.map((line) => line(tick)), 'tick 1');
    steps.push((await game.run('profile')).counters['navigation.steps']);
  }
  return steps;
}
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

describe('goTo', () => {
  test('tells the worker and the page once that it has arrived', async () => {
    const heard = [];
    const stop = game.use(navigation).ports.outcome.on((report) => heard.push(report));
    await game.inWorker((ctx, given, kept) => {
      kept.heard = [];
      ctx.find('navigation').service.onOutcome((report) => kept.heard.push(report));
    });
    const { id } = await game.run(GROUND, WALL, `npc ${WEST.join(' ')}`);
    await game.run(`goto ${id} ${EAST.join(' ')}`, 'tick 30');
    expect(game.context.store(Journey).get(id)).toEqual({ status: 'moving' });
    expect(await game.run('tick 400', 'npcs')).toEqual([{ id, feet: closeTo(EAST, 0.5), status: 'arrived' }]);
    stop();
    expect(heard).toEqual([{ entity: id, outcome: 'arrived' }]);
    expect(await game.inWorker((ctx, given, kept) => kept.heard)).toEqual(heard);
  });

  test('turns aside at once for a wall that is built across its way', async () => {
    await game.run(GROUND);
    const entity = await add([-20.5, 1, 0.5]);
    await nav('goTo', entity, EAST);
    await game.run('tick 30', WALL, 'tick 30');
    expect(Math.max(...(await nav('routeOf', entity)).map(([, , z]) => Math.abs(z)))).toBeGreaterThan(12);
    expect(await outcomeOf(entity)).toBe('arrived');
  });

  test('waits, without searching, until an edit makes a way', async () => {
    await game.run(GROUND, ...CELL);
    const entity = await add(WEST);
    await nav('goTo', entity, EAST);
    expect(await outcomeOf(entity)).toBe('no-way');
    expect(sum(await stepsIn(80))).toBe(0);
    await game.run(air(10, 1, 0, 10, 2, 0), 'tick 30');
    expect(await outcomeOf(entity)).toBe('arrived');
  });

  test('tells being shut in or out from giving up at the limit', async () => {
    await game.run(GROUND, ...CELL, stone(-12, 1, -30, -12, 4, 30));
    const options = { limit: 300 };
    expect((await trip(WEST, EAST, {}, options)).outcome).toBe('no-way');
    expect((await trip(EAST, WEST, {}, options)).outcome).toBe('no-way');
    const beyond = await trip(WEST, [-20.5, 1, 0.5], {}, options);
    expect(beyond).toEqual({ outcome: 'gave-up', feet: closeTo([-10.5, 1, 0.5], 0) });
    expect((await trip(WEST, [-20.5, 1, 0.5])).outcome).toBe('no-way');
  });

  test('goes in stages where the limit is too small for the whole way', async () => {
    await game.run(GROUND);
    expect((await trip([-25.5, 1, 0.5], [25.5, 1, 9.5], {}, { limit: 16 })).outcome).toBe('arrived');
  });

  test('comes as near as it is asked to, or as it can', async () => {
    await game.run(GROUND, ...CELL);
    const near = await trip(WEST, EAST, {}, { within: 4 });
    expect(near.outcome).toBe('arrived');
    expect(gap(near.feet, EAST)).toBeLessThan(4.15);
    const nearest = await trip(WEST, EAST, {}, { approach: true });
    expect(nearest.outcome).toBe('no-way');
    expect(gap(nearest.feet, EAST)).toBeLessThan(3.2);
  });

  test('finds its way again after a knock off a bridge, and after a teleport', async () => {
    await game.run(GROUND, stone(-9, 3, 0, 9, 3, 0), stone(-10, 1, 0, -10, 2, 0), stone(-11, 1, 0, -11, 1, 0));
    const entity = await add([-8.5, 4, 0.5]);
    await nav('goTo', entity, [8.5, 4, 0.5]);
    await game.run('tick 40');
    await body('knock', entity, [0, 3, 12]);
    await game.run('tick 50');
    expect((await feetOf(entity))[1]).toBe(1);
    await body('teleport', entity, [-20.5, 1, 20.5]);
    expect(await outcomeOf(entity)).toBe('arrived');
  });

  test('says that it is stuck behind what routes do not know, and goes on when that has gone', async () => {
    await game.run(stone(-9, 0, 0, 9, 0, 0));
    const gate = await game.inWorker((ctx) =>
      ctx.physics.spawn({ kind: 'kinematic', shape: { type: 'box', size: [1, 6, 3] }, position: [0, 4, 0.5] }),
    );
    const entity = await add(WEST);
    await nav('goTo', entity, EAST);
    expect(await outcomeOf(entity)).toBe('stuck');
    await game.inWorker((ctx, given) => ctx.physics.despawn(given), gate);
    await game.run('tick 90');
    expect(await outcomeOf(entity)).toBe('arrived');
  });

  test('is not stuck while it is stunned', async () => {
    await game.run(GROUND);
    const entity = await add(WEST);
    await nav('goTo', entity, EAST);
    await game.run('tick 10');
    await body('stun', entity, 6);
    expect(await outcomeOf(entity)).toBe('arrived');
  });

  test('leaves a player free to walk while there is no way', async () => {
    await game.run(GROUND, ...CELL, `teleport ${WEST.join(' ')}`);
    const { id } = await game.run('player');
    await nav('goTo', id, EAST);
    expect(await outcomeOf(id)).toBe('no-way');
    expect((await game.feet('walk 0 1', 'tick 30'))[2]).toBeGreaterThan(2);
  });

  test("steers a player's character too, until it is stopped", async () => {
    await game.run(GROUND, stone(0, 1, -30, 9, 1, 30), 'fill 0 2 -30 9 2 30 slab', `teleport ${WEST.join(' ')}`);
    const { id } = await game.run('player');
    await nav('goTo', id, [8.5, 2.5, 0.5]);
    expect(await outcomeOf(id)).toBe('arrived');
    await nav('goTo', id, WEST);
    await game.run('tick 20');
    await nav('stop', id);
    expect((await game.run('tick 20', 'player')).velocity).toEqual([0, 0, 0]);
    expect(await nav('statusOf', id)).toBeUndefined();
  });
});

describe('follow', () => {
  test('keeps up with a target round a wall, and says when that has gone', async () => {
    await game.run(GROUND, WALL);
    const dog = await add([-0.5, 1, 0.5]);
    const owner = await add([1.5, 1, 0.5], { speed: 4 });
    await nav('follow', dog, owner, { within: 2.5 });
    expect(await outcomeOf(dog)).toBe('arrived');
    expect((await feetOf(dog))[0]).toBeGreaterThan(1);
    await nav('goTo', owner, [-9.5, 1, -9.5]);
    await outcomeOf(owner);
    expect(await outcomeOf(dog)).toBe('arrived');
    expect(gap(await feetOf(dog), await feetOf(owner))).toBeLessThan(3);
    await game.inWorker((ctx, given) => ctx.entities.destroy(given), owner);
    expect(await outcomeOf(dog)).toBe('no-way');
  });

  test('sets off soon towards a target in a large walled yard', async () => {
    await game.run(stone(-40, 0, -40, 40, 0, 40), stone(-25, 1, -25, 25, 4, 25), air(-24, 1, -24, 24, 4, 24));
    const wolf = await add([-35.5, 1, 0.5]);
    await nav('follow', wolf, await add([0.5, 1, 0.5]));
    await game.run('tick 50');
    expect(await nav('statusOf', wolf)).toBe('moving');
  });

  test('waits at the foot of a pillar, and needs no search for a target in sight', async () => {
    await game.run(GROUND, stone(8, 1, 0, 8, 4, 0));
    const wolf = await add(WEST);
    const prey = await add([8.5, 5, 0.5]);
    await nav('follow', wolf, prey);
    expect(await outcomeOf(wolf)).toBe('no-way');
    expect(gap(await feetOf(wolf), EAST)).toBeLessThan(1.5);
    await body('teleport', prey, [2.5, 1, 5.5]);
    await game.run('tick 15');
    expect(sum(await stepsIn(70))).toBe(0);
    expect(await nav('statusOf', wolf)).toBe('arrived');
  });
});

describe('flee', () => {
  test('leaves a room by its door, and runs again when the threat comes after it', async () => {
    await game.run(GROUND, ...house(-3, -3, 3, 3, 4), air(0, 1, 3, 0, 2, 3));
    const hare = await add([-1.5, 1, -1.5]);
    const fox = await add([2.5, 1, -1.5]);
    await nav('flee', hare, fox, { distance: 10 });
    expect(await outcomeOf(hare)).toBe('arrived');
    const refuge = await feetOf(hare);
    await body('teleport', fox, [refuge[0] + 2, 1, refuge[2]]);
    expect(await outcomeOf(hare)).toBe('arrived');
    expect(gap(await feetOf(hare), await feetOf(fox))).toBeGreaterThan(9.5);
  });

  test('ends in the furthest corner if it is shut in', async () => {
    await game.run(GROUND, ...house(-3, -3, 3, 3, 4));
    const hare = await add([0.5, 1, 0.5]);
    await nav('flee', hare, [2, 1, 2]);
    expect(await outcomeOf(hare)).toBe('no-way');
    expect(await feetOf(hare)).toEqual(closeTo([-1.5, 1, -1.5], 0));
  });
});

test('a crowd gets through a narrow door, and gathers round its goal', async () => {
  await game.run(GROUND, stone(0, 1, -30, 0, 4, 30), air(0, 1, 0, 0, 2, 0));
  await crowd(24, EAST);
  const all = await game.run('tick 720', 'npcs');
  expect(new Set(all.map(({ status }) => status))).toEqual(new Set(['arrived']));
  expect(Math.max(...all.map(({ feet }) => gap(feet, EAST)))).toBeLessThan(4.5);
});

describe('the work', () => {
  test('of a tick stays within the budget, and a crowd costs little more than one', async () => {
    setOptions({ budget: 50 });
    await game.run(GROUND, WALL);
    const [first] = await crowd(1, EAST);
    const alone = await stepsIn(40);
    await nav('stop', first);
    await body('teleport', first, [20, 1, 20]);
    const ids = await crowd(32, EAST);
    const together = await stepsIn(40);
    expect(Math.max(...alone, ...together)).toBe(50);
    expect(sum(together)).toBeLessThan(sum(alone) * 3);
    expect(await nav('statusOf', ids.at(-1))).toBe('moving');
  });

  test('of a pack that follows one target round a wall is little more than that of one', async () => {
    await game.run(GROUND, WALL);
    const prey = await add(EAST);
    async function stepsOf(count) {
      const ids = await crowd(count, WEST);
      for (const id of ids) await nav('follow', id, prey);
      const steps = sum(await stepsIn(40));
      expect(await nav('statusOf', ids.at(-1))).toBe('moving');
      await game.inWorker((ctx, given) => given.forEach(ctx.entities.destroy), ids);
      return steps;
    }
    const alone = await stepsOf(1);
    expect(await stepsOf(32)).toBeLessThan(alone * 3);
  });

  test('comes to an end although the world is edited in every tick', async () => {
    setOptions({ budget: 20 });
    await game.run(GROUND, WALL);
    const [id] = await crowd(1, EAST);
    await stepsIn(70, (tick) => `fill 3 9 3 3 9 3 ${tick % 2 ? 'air' : 'stone'}`);
    expect(await nav('statusOf', id)).toBe('moving');
  });

  test('goes on exactly after a load, in a search and on the way', async () => {
    async function played(between) {
      await game.run('new', GROUND, WALL, ...CELL);
      setOptions({ budget: 40 });
      const ids = await crowd(6, [3.5, 1, 0.5]);
      await game.run(`goto ${ids[0]} ${EAST.join(' ')}`);
      for (let round = 0; round < 12; round++) {
        await game.run(`tick ${round < 8 ? 5 : 37}`);
        await between();
        if (round === 2) await game.run(stone(0, 1, 13, 0, 4, 15));
      }
      return game.run('npcs');
    }
    const unbroken = await played(() => {});
    expect(unbroken[1].feet[2]).not.toBeCloseTo(-2);
    expect(await played(reload)).toEqual(unbroken);
  });

  test('begins again after the plugin was off, when a way may have opened', async () => {
    await game.run(GROUND, ...CELL);
    const entity = await add(WEST);
    await nav('goTo', entity, EAST);
    expect(await outcomeOf(entity)).toBe('no-way');
    await game.run('plugin navigation off', air(6, 1, 0, 6, 2, 0), 'plugin navigation on', 'tick 90');
    expect(await outcomeOf(entity)).toBe('arrived');
  });

  test('lets go of the jump button when the plugin is switched off', async () => {
    await game.run(GROUND, stone(1, 1, 0, 1, 9, 0), 'fill 0 1 0 0 9 0 ladder');
    const entity = await add([0.5, 1, 0.5]);
    await nav('goTo', entity, [1.5, 10, 0.5]);
    await game.run('tick 60');
    expect((await feetOf(entity))[1]).toBeGreaterThan(2);
    await game.run('plugin navigation off', 'tick 240');
    expect((await feetOf(entity))[1]).toBeCloseTo(1);
    await game.run('plugin navigation on');
    expect(await outcomeOf(entity)).toBe('arrived');
  });

  test('stops while the plugin is off, and goes on when it is back', async () => {
    await game.run(GROUND);
    const entity = await add(WEST);
    await nav('goTo', entity, EAST);
    await game.run('tick 30', 'plugin navigation off', 'tick 30');
    expect((await body('stateOf', entity)).velocity).toEqual([0, 0, 0]);
    await game.run('plugin navigation on');
    expect(await outcomeOf(entity)).toBe('arrived');
  });
});

test('in an endless world, it crosses land that nobody has visited', async () => {
  const { feet } = await game.run('worldgen 3', 'tick 10', 'player');
  const goal = [feet[0] + 60, feet[1], feet[2] + 60];
  const { outcome, feet: end } = await trip([feet[0] + 2, feet[1] + 2, feet[2]], goal, {}, { within: 12 });
  expect(outcome).toBe('arrived');
  expect(gap(end, goal)).toBeLessThan(12.2);
});

test('bad orders are refused by name, and the old one stands', async () => {
  await game.run(GROUND);
  const entity = await add(WEST);
  await nav('goTo', entity, EAST);
  await expect(game.run('goto 999 0 1 0')).rejects.toThrow('must be the id of a character');
  await expect(nav('goTo', entity, [0, NaN, 0])).rejects.toThrow('place');
  await expect(nav('goTo', entity, WEST, { whithin: 2 })).rejects.toThrow('within');
  await expect(nav('follow', entity, entity)).rejects.toThrow('another entity');
  await expect(nav('flee', entity, 999)).rejects.toThrow('threat');
  await expect(nav('addDoor', { block: 'door' })).rejects.toThrow('open');
  const guest = game.context.players.join('Ada');
  await expect(guest.ports(navigation).goTo.request({ entity, place: WEST })).rejects.toThrow('their own');
  guest.leave();
  expect(await outcomeOf(entity)).toBe('arrived');
  expect(await feetOf(entity)).toEqual(closeTo(EAST, 0.5));
});

test('a goal at the edge of the world, or under it, has no way', async () => {
  await game.run(GROUND);
  expect((await trip(WEST, [1e6, 1e6, -1e6], {}, { within: 3 })).outcome).toBe('no-way');
  expect((await trip(WEST, [0, -50, 0])).outcome).toBe('no-way');
});
