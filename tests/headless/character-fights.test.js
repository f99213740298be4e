import character from '@gable/plugin-character';
import { describe, expect, test } from 'vitest';
import { trail, useWorld } from '../support/character.js';
import { GROUND, standAt, stone } from '../support/scenes.js';

const game = useWorld();

const call = (name, ...args) =>
  game.inWorker((ctx, given) => ctx.find('character').service[given.name](...given.args), { name, args });

async function guard(tuning) {
  await game.run(GROUND);
  const entity = await game.inWorker((ctx) => ctx.entities.create());
  await call('attach', entity, [0.5, 1, 0.5], tuning);
  await game.run('tick 2');
  return entity;
}

async function after(lines, entity) {
  await game.run(...[lines].flat());
  return call('stateOf', entity);
}

const reload = async () => game.context.map.open(game.context.map.snapshot({ session: true }));

describe('facing', () => {
  test('follows the steering, and stays when it stops', async () => {
    const entity = await guard();
    await call('steer', entity, -0.3, 0.4);
    await call('steer', entity, 0, 0);
    expect((await after('tick 1', entity)).facing).toEqual([-0.6, 0, 0.8]);
  });

  test('is held through steering, a teleport and a reload, until it is let go', async () => {
    const entity = await guard();
    await call('face', entity, [0, 7, -2]);
    await call('face', entity, [0, 1, 0]);
    await call('teleport', entity, [3, 1, 3]);
    await reload();
    await call('steer', entity, 1, 0);
    expect((await after('tick 5', entity)).facing).toEqual([0, 0, -1]);
    await call('face', entity, null);
    expect((await call('stateOf', entity)).facing).toEqual([1, 0, 0]);
  });

  test("does not follow a stunned player's input", async () => {
    await game.run(GROUND, standAt(0.5, 0.5));
    await call('stun', await call('player'), 5);
    await game.run('walk 1 0', 'tick 2');
    expect((await trail(game, 1))[0].facing).toEqual([0, 0, 1]);
  });

  test('is the direction of the view for a player in first person', async () => {
    await game.run(GROUND, standAt(0.5, 0.5), 'set camera.firstPerson true', 'tick 2', 'walk 1 0', 'tick 2');
    const { yaw } = game.context.view;
    const [{ facing }] = await trail(game, 1);
    await game.run('set camera.firstPerson false', 'tick 2');
    expect(facing[0]).toBeCloseTo(-Math.sin(yaw));
    expect((await trail(game, 1))[0].facing).toEqual([1, 0, 0]);
  });
});

describe('a knock', () => {
  test.each([0, 5])('carries for half its speed times knockTime against steering, with %d upwards', async (up) => {
    const entity = await guard();
    await call('steer', entity, -1, 0);
    await call('knock', entity, [9, up, 0]);
    const { feet, knocked, facing } = await after('tick 30', entity);
    expect(feet[0] - 0.5).toBeCloseTo(2.25, 1);
    expect(knocked).toBe(true);
    expect(facing).toEqual([-1, 0, 0]);
    expect((await after('tick 20', entity)).velocity[0]).toBe(-6.5);
  });

  test('ends at a wall', async () => {
    const entity = await guard();
    await game.run(stone(2, 1, -3, 2, 4, 3));
    await call('knock', entity, [400, 0, 0]);
    expect((await after('tick 40', entity)).feet[0]).toBeCloseTo(1.6);
  });
});

describe('retuning', () => {
  test('changes some values, keeps the rest, and is saved', async () => {
    const entity = await guard({ speed: 2, airJumps: 3 });
    await call('retune', entity, { height: 3, speed: undefined });
    await game.run('tick 1');
    await reload();
    expect(await call('tuningOf', entity)).toMatchObject({ height: 3, speed: 6.5, airJumps: 3 });
    expect((await after('tick 1', entity)).feet).toEqual([0.5, 1, 0.5]);
  });

  test('refuses a bad value or name, and changes nothing', async () => {
    const entity = await guard();
    await expect(call('retune', entity, { speed: 1, radius: -1 })).rejects.toThrow('tuning.radius');
    await expect(call('retune', entity, { sped: 1 })).rejects.toThrow('speed');
    expect((await call('tuningOf', entity)).speed).toBe(6.5);
  });
});

describe('sprinting and crouching', () => {
  test('change the speed, and crouching wins', async () => {
    const entity = await guard({ speed: 4 });
    await call('steer', entity, 1, 0);
    await call('sprint', entity, true);
    expect((await after('tick 15', entity)).velocity[0]).toBe(6);
    await call('crouch', entity, true);
    expect(await after('tick 15', entity)).toMatchObject({ velocity: [1.8, 0, 0], sprinting: false, crouching: true });
  });

  test('a character stands up only once it is out from under a low roof', async () => {
    const entity = await guard();
    await game.run(stone(2, 2, -3, 4, 5, 3));
    await call('steer', entity, 1, 0);
    await call('crouch', entity, true);
    await game.run('tick 50');
    await call('crouch', entity, false);
    await reload();
    const under = await after('tick 10', entity);
    expect(under.crouching).toBe(true);
    expect(under.feet[1]).toBe(1);
    expect(await after('tick 60', entity)).toMatchObject({ crouching: false, height: 1.8 });
  });

  test('players have no such actions until the options ask for them', async () => {
    await game.run(GROUND, standAt(0.5, 0.5));
    await expect(game.run('hold character.crouch')).rejects.toThrow('no action');
    await game.run('set character.canCrouch true', 'set character.canSprint true', 'hold character.sprint');
    expect((await trail(game, 1))[0].sprinting).toBe(true);
    await game.run('hold character.crouch');
    expect((await trail(game, 1))[0].crouching).toBe(true);
    await game.run('set character.canCrouch false', 'set character.canSprint false');
    expect((await trail(game, 1))[0]).toMatchObject({ crouching: false, sprinting: false });
  });
});

describe("a player's character appearing", () => {
  const listen = () =>
    game.inWorker((ctx, _, kept) => {
      kept.heard = [];
      ctx.find('character').service.onAppeared((arrival) => kept.heard.push(arrival));
    });
  const heard = () => game.inWorker((_, __, kept) => kept.heard.map(({ fresh }) => fresh));

  test('is heard once, and not again after a teleport', async () => {
    await listen();
    await game.run(GROUND, standAt(0.5, 0.5), standAt(3, 3), 'tick 3');
    expect(await heard()).toEqual([true]);
  });

  test('is heard in the next tick by a listener that comes late', async () => {
    await game.run(GROUND, standAt(0.5, 0.5));
    await listen();
    await game.run('tick 3');
    expect(await heard()).toEqual([false]);
  });

  test('reaches the page for a guest, and again after a load', async () => {
    const arrivals = [];
    const stop = game.use('character').ports.appeared.on((arrival) => arrivals.push(arrival));
    const ada = game.context.players.join('Ada');
    await game.run(GROUND);
    ada.ports(character).enter.send();
    await game.run('tick 2');
    await reload();
    await game.run('tick 2');
    stop();
    ada.leave();
    expect(arrivals.map(({ player, fresh }) => [player, fresh])).toEqual([
      [ada.id, true],
      [ada.id, false],
    ]);
  });
});
