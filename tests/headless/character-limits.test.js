import { WORLD_LIMIT, seededRandom } from '@gable/core';
import { describe, expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { GROUND, standAt, stone } from '../support/scenes.js';

/** As far out as a character may stand. */
const EDGE = WORLD_LIMIT - 256;

async function standing(...lines) {
  const game = await play();
  await game.run(GROUND, standAt(0.5, 0.5), ...lines);
  return game;
}

const faultsOf = (game) => game.faults.map(({ message }) => message);
const farthest = (feet) => Math.max(...feet.map(Math.abs));
const drive = (game, call, ...args) =>
  game.inWorker(
    (ctx, given) => {
      const { service } = ctx.find('character');
      return service[given.call](service.player(), ...given.args);
    },
    { call, args },
  );

describe("at the world's edge", () => {
  test('a teleport ends at the nearest place that is allowed', async () => {
    const game = await standing('set physics.gravity 0 0 0', 'set character.height 64', 'set character.respawn false');
    for (const axis of [0, 1, 2]) {
      for (const side of [-1, 1]) {
        const wanted = [0, 50, 0].with(axis, side * WORLD_LIMIT);
        const feet = await game.feet(`teleport ${wanted.join(' ')}`, 'tick 2');
        expect(feet).toEqual(wanted.with(axis, side * (EDGE - 1)));
      }
    }
    expect(faultsOf(game)).toEqual([]);
  });

  test('a teleport past it is refused', async () => {
    const game = await standing();
    await expect(game.run('teleport 1000001 0 0')).rejects.toThrow(/1000000/);
  });

  test('a spawn marker there makes a player who can fall and come back', async () => {
    const game = await play();
    await game.inWorker((ctx) => ctx.setMarkers([{ kind: 'spawn', position: [1e6, 0, -1e6] }]));
    const feet = await game.feet('enter', 'tick 200');
    expect([feet[0], feet[2]]).toEqual([EDGE - 1, 1 - EDGE]);
    expect(faultsOf(game)).toEqual([]);
  });

  test('walking, launching, lifting and building stop no plugin', async () => {
    const game = await standing(stone(EDGE - 20, 0, -5, WORLD_LIMIT - 1, 0, 5), 'set builder.size 64 64 64');
    await game.run(`teleport ${EDGE - 3} 1 0`, 'walk 1 0', 'tick 60');
    await drive(game, 'launch', [400, 400, 400]);
    await game.run('tick 5');
    await drive(game, 'lift', WORLD_LIMIT);
    await game.run('press build', 'tick 40');
    expect(farthest(await game.feet())).toBeLessThanOrEqual(EDGE);
    expect(await drive(game, 'fits', [WORLD_LIMIT, 0, 0])).toBe(false);
    expect(faultsOf(game)).toEqual([]);
  });

  test('a body that another plugin puts there cannot build, and respawns', async () => {
    const game = await standing();
    const refusal = await game.inWorker((ctx) => {
      const player = ctx.find('character').service.player();
      ctx.physics.teleport(player, [1e6, 1e6, 1e6]);
      return ctx.find('builder').service.plan(player).refusal;
    });
    expect(refusal).toBe('no room');
    expect(await game.feet('tick 2')).toEqual([0.5, 1, 0.5]);
  });

  test('coming up out of rock that reaches the top stops no plugin', async () => {
    const game = await standing(stone(-2, EDGE - 100, -2, 2, WORLD_LIMIT - 1, 2), 'set character.height 64');
    await game.run(`teleport 0.5 ${EDGE - 90} 0.5`, 'tick 5');
    expect(faultsOf(game)).toEqual([]);
  });
});

describe("a character's own layer", () => {
  const attach = (game, layer) =>
    game.inWorker((ctx, given) => {
      const entity = ctx.entities.create();
      ctx.find('character').service.attach(entity, [3, 4, 3], { layer: given });
      return entity;
    }, layer);

  test('is refused if it is misspelt', async () => {
    const game = await standing('set physics.layers ["ghost"]');
    await expect(attach(game, 'gost')).rejects.toThrow(/tuning.layer cannot be "gost". Did you mean "ghost"\?/);
  });

  test('gives way to the usual one in a build that lacks it', async () => {
    const game = await standing('set physics.layers ["ghost"]');
    const entity = await attach(game, 'ghost');
    await game.run('save ghost.gable');
    const other = await play({ files: game.files });
    await other.run('load ghost.gable', 'tick 60');
    const state = await other.inWorker((ctx, id) => ctx.find('character').service.stateOf(id), entity);
    expect(state.feet).toEqual([3, 1, 3]);
  });
});

test('no mix of the least and the greatest options stops a plugin', async () => {
  const ranges = {
    height: [0.2, 64],
    radius: [0.05, 16],
    speed: [0, 200],
    acceleration: [0, 10_000],
    gravityScale: [0, 20],
    fallSpeed: [0, 400],
    jumpHeight: [0, 200],
    tapJumpHeight: [0, 200],
    stepHeight: [0, 8],
    snapDistance: [0, 8],
    maxSlope: [0, 89],
    pushForce: [0, 1e6],
    fallLimit: [1, 100_000],
  };
  const random = seededRandom(3);
  const either = (pair) => pair[random() < 0.5 ? 0 : 1];
  const game = await standing('set builder.cap 2');
  await game.inWorker((ctx) => {
    ctx.physics.spawn({ kind: 'fixed', shape: { type: 'ball', radius: 60 }, position: [20, -40, 0] });
    ctx.physics.spawn({ kind: 'dynamic', shape: { type: 'ball', radius: 1 }, position: [2, 22, 0] });
  });
  const { setOptions } = game.context.plugins;
  for (let round = 0; round < 24; round++) {
    setOptions('character', Object.fromEntries(Object.entries(ranges).map(([name, pair]) => [name, either(pair)])));
    setOptions('physics', { gravity: [0, either([-1000, either([-24, 1000])]), 0] });
    setOptions('builder', { size: [either([0.05, 64]), either([0.05, 64]), either([0.05, 64])] });
    await game.run('teleport 0 18 0', 'walk 1 0.3', 'tick 8', 'press jump', 'tick 4', 'press build', 'tick 6');
  }
  expect(faultsOf(game)).toEqual([]);
});

describe('open ground', () => {
  test('is found over one cell far below', async () => {
    const game = await play();
    await game.run(stone(-100, 0, -100, 100, 0, 100), stone(0, -999_999, 0, 0, -999_999, 0));
    expect((await game.feet('enter', 'tick 2'))[1]).toBe(1);
  });

  test('is not a stray cell far below and to the side', async () => {
    const game = await play();
    await game.run(stone(0, 0, 0, 20, 0, 20), stone(64, -500_000, 0, 64, -500_000, 0));
    expect((await game.feet('enter', 'tick 2'))[1]).toBe(1);
  });

  test('is found beside a pole through a thousand chunks', async () => {
    const game = await play();
    await game.run(stone(0, 0, 0, 20, 0, 20), stone(3, 0, 3, 3, 32_000, 3));
    expect((await game.feet('enter', 'tick 2'))[1]).toBe(1);
  });
});
