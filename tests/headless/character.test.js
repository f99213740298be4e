import { turn } from '@gable/core';
import { describe, expect, test } from 'vitest';
import { trail } from '../support/character.js';
import { closeTo, play } from '../support/headless.js';
import { GROUND, air, standAt, stone } from '../support/scenes.js';

const peak = async (game, ticks) => Math.max(...(await trail(game, ticks)).map(({ feet }) => feet[1]));

async function standing(...scene) {
  const game = await play();
  await game.run(GROUND, ...scene, standAt(0.5, 0.5));
  return game;
}

describe('walking', () => {
  test('it gathers speed at its acceleration, and at less in the air', async () => {
    const game = await standing();
    expect((await game.run('walk 1 0', 'tick 3', 'player')).velocity[0]).toBeCloseTo(3);
    expect((await game.run('tick 20', 'player')).velocity[0]).toBe(6.5);
    expect((await game.run('teleport 0 20 0', 'tick 3', 'player')).velocity[0]).toBeCloseTo(1.5);
  });

  test('it crosses chunk seams, also diagonally and along a wall, at an even pace and height', async () => {
    const game = await play();
    await game.run(
      stone(-70, 0, -70, 70, 0, 70),
      stone(-70, 1, 20, 70, 4, 20),
      standAt(-66, -40),
      'walk 0.6 0.8',
      'tick 10',
    );
    const states = await trail(game, 1500);
    const steps = states.slice(1).map(({ feet }, index) => feet[0] - states[index].feet[0]);
    expect(Math.min(...steps)).toBeCloseTo(0.065, 4);
    expect(Math.max(...steps)).toBeCloseTo(0.065, 4);
    expect(states.every(({ feet, grounded }) => grounded && Math.abs(feet[1] - 1) < 1e-9)).toBe(true);
    expect(states.at(-1).feet[2]).toBeCloseTo(19.6, 3);
  });

  test('it crosses the seams between platforms without a snag', async () => {
    const game = await play();
    await game.run(
      Array.from({ length: 12 }, (_, index) => `spawn fixed ${index * 2} 0.75 0 2 0.5 6`),
      standAt(0, 0),
      'walk 1 0',
      'tick 10',
    );
    const states = await trail(game, 150);
    expect(states.at(-1).feet[0] - states[0].feet[0]).toBeCloseTo((149 * 6.5) / 60, 2);
    expect(states.every(({ grounded }) => grounded)).toBe(true);
  });

  test('with sliding off, a wall stops it', async () => {
    const game = await standing(stone(-30, 1, 2, 30, 4, 2), 'set character.slide false');
    expect((await game.feet('walk 0.6 0.8', 'tick 90'))[0]).toBeLessThan(1.6);
  });

  test.for([
    ['a whole block', [stone(3, 1, -3, 20, 1, 3)], 2],
    ['a slab', ['fill 3 1 -3 20 1 3 slab'], 1.5],
    [
      'stairs under a low lintel',
      ['fill 3 1 -3 3 1 3 stairs@3', stone(4, 1, -3, 20, 1, 3), stone(3, 4, -3, 20, 4, 3)],
      2,
    ],
    ['a fixed body', ['spawn fixed 13 1.3 0 20 0.6 6'], 1.6],
  ])('it steps up %s', async ([, scene, height]) => {
    const game = await standing(...scene);
    const feet = await game.feet('walk 1 0', 'tick 70');
    expect(feet[0]).toBeGreaterThan(7);
    expect(feet[1]).toBeCloseTo(height, 5);
  });

  test.for([
    ['two blocks', [stone(3, 1, -3, 20, 2, 3)]],
    ['a block with no headroom over it', [stone(3, 1, -3, 20, 1, 3), stone(3, 3, -3, 20, 3, 3)]],
    ['a block above its step height', [stone(3, 1, -3, 20, 1, 3), 'set character.stepHeight 0.6']],
  ])('it stops at %s', async ([, scene]) => {
    const player = await (await standing(...scene)).run('walk 1 0', 'tick 70', 'player');
    expect(player).toMatchObject({ feet: closeTo([2.6, 1, 0.5]), velocity: [0, 0, 0] });
  });

  test('it walks up and down a gentle slope on its feet, and cannot climb a steep one', async () => {
    const ramp = (game, degrees) =>
      game.context.physics.spawn({
        kind: 'fixed',
        shape: { type: 'box', size: [30, 0.2, 8] },
        position: [3, 0.9, 0],
        rotation: turn([0, 0, 1], (degrees * Math.PI) / 180),
      });
    const game = await standing();
    const gentle = await ramp(game, 25);
    await game.run('walk 1 0');
    const up = await trail(game, 120);
    await game.run('walk -1 0');
    const down = await trail(game, 130);
    expect(up.at(-1).feet[1]).toBeGreaterThan(4);
    expect(down.at(-1).feet[1]).toBeCloseTo(1);
    expect([...up, ...down].filter(({ grounded }) => !grounded)).toEqual([]);

    await game.run(`despawn ${gentle}`, 'walk 0 0', standAt(0.5, 0.5), 'walk 1 0');
    await ramp(game, 65);
    expect(await peak(game, 180)).toBeLessThan(1.5);
    const slid = await game.feet('walk 0 0', 'teleport 5 8 0', 'tick 180');
    expect(slid[1]).toBeCloseTo(1);
  });

  test('it pushes a crate, and not one too heavy for it', async () => {
    const game = await standing();
    const crate = (z, density) =>
      game.context.physics.spawn({
        kind: 'dynamic',
        shape: { type: 'box', size: [1, 1, 1] },
        position: [2.5, 1.5, z],
        density,
        lockRotation: true,
      });
    const light = await crate(0.5, 1);
    const heavy = await crate(9.5, 500);
    expect((await game.run('walk 1 0', 'tick 120', `body ${light}`)).position[0]).toBeGreaterThan(6);
    expect((await game.run('teleport 0.5 1 9.5', 'tick 120', `body ${heavy}`)).position[0]).toBeLessThan(2.7);
  });
});

describe('jumping', () => {
  test('a held jump reaches its height, and a tap much less', async () => {
    const game = await standing();
    await game.run('hold jump');
    expect(await peak(game, 60)).toBeCloseTo(2.6, 2);
    await game.run('release jump', 'press jump');
    expect(await peak(game, 60)).toBeCloseTo(1.7, 1);
  });

  test('it jumps once more in the air, and not twice', async () => {
    const game = await standing();
    const again = ['release jump', 'hold jump', 'tick 19'];
    expect((await game.feet(again, again))[1]).toBeGreaterThan(4);
    await game.run('release jump', 'hold jump');
    expect(await peak(game, 20)).toBeLessThan(4.25);
  });

  test.for([
    [4, true],
    [12, false],
  ])('%i ticks after the ground has gone, a jump works: %s', async ([ticks, works]) => {
    const game = await standing('set character.airJumps 0');
    const { velocity } = await game.run(air(-2, 0, -2, 2, 0, 2), `tick ${ticks}`, 'hold jump', 'tick 1', 'player');
    expect(velocity[1] > 0).toBe(works);
  });

  test.for([
    [17, true],
    [5, false],
  ])('a press %i ticks into a fall of 22 is remembered: %s', async ([ticks, works]) => {
    const game = await standing('set character.airJumps 0');
    const { feet } = await game.run('teleport 0 3 0', `tick ${ticks}`, 'hold jump', `tick ${32 - ticks}`, 'player');
    expect(feet[1] > 1.5).toBe(works);
  });

  test('its head stops at a ceiling', async () => {
    const game = await standing(stone(-3, 3, -3, 3, 3, 3), 'spawn fixed 9 3.6 0 4 1 4');
    await game.run('hold jump');
    expect(await peak(game, 40)).toBeCloseTo(1.2, 6);
    await game.run('release jump', standAt(9, 0), 'hold jump');
    expect(await peak(game, 40)).toBeCloseTo(1.3, 6);
  });
});

describe('the world round it', () => {
  test('it rides a platform that moves sideways, up and down', async () => {
    const game = await play();
    await game.inWorker((ctx) => {
      const lift = ctx.physics.spawn({
        kind: 'kinematic',
        shape: { type: 'box', size: [3, 1, 3] },
        position: [0, 0.5, 0],
      });
      ctx.system('simulate', (tick) => {
        if (tick <= 30) return;
        const along = (tick - 30) / 20;
        ctx.physics.moveTo(lift, [along, 0.5 + Math.sin(along) * 3, 0]);
      });
    });
    await game.run(standAt(0.5, 0));
    (await trail(game, 200)).forEach(({ feet, grounded }, index) => {
      expect([...feet, Number(grounded)]).toEqual(
        closeTo([0.5 + (index + 1) / 20, 1 + Math.sin((index + 1) / 20) * 3, 0, 1], 2),
      );
    });
  });

  test('at full speed, straight after a far teleport, it lands on ground one cell thick', async () => {
    const game = await play();
    await game.run(
      stone(4990, -7, 4990, 5010, -7, 5010),
      'set character.fallSpeed 400',
      'set character.gravityScale 20',
    );
    expect(await game.feet('teleport 5000.5 300 5000.5', 'tick 120')).toEqual(closeTo([5000.5, -6, 5000.5]));
  });

  test('it comes up out of rock that is put round it', async () => {
    expect(await (await standing()).feet(stone(-5, 1, -5, 5, 9, 5), 'tick 5')).toEqual(closeTo([0.5, 10, 0.5]));
  });

  test.for([
    ['y = -64 when all is higher', [stone(9, 50, 9, 9, 50, 9)], -64],
    ['64 below the lowest voxel', [stone(9, -100, 9, 9, -100, 9)], -164],
    ['64 below the lowest fixed body', ['spawn fixed 9 -49 9 2 2 2'], -114],
  ])('it respawns after falling to %s', async ([, scene, limit]) => {
    const game = await play();
    await game.run(scene, 'teleport 0 5 0');
    const heights = (await trail(game, 330)).map(({ feet }) => feet[1]);
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(limit);
    expect(Math.min(...heights)).toBeLessThan(limit + 1);
    expect(heights).toContain(5);
  });

  test('a plugin drives a character of its own, of another size, and it is saved with the map', async () => {
    const game = await standing(stone(9, 2, -9, 9, 2, 9));
    const walker = await game.inWorker((ctx) => {
      const { service } = ctx.find('character');
      const entity = ctx.entities.create();
      service.attach(entity, [5, 1, 5], { height: 0.9, radius: 0.2, speed: 3 });
      service.steer(entity, 1, 0);
      return entity;
    });
    const { position } = await game.run('tick 60', 'save a.gable', 'load a.gable', 'tick 60', `body ${walker}`);
    expect(position).toEqual(closeTo([10.95, 1.45, 5], 1));
    expect(await game.run('player')).toBeNull();
  });

  test('with no spawn marker it enters on open, level ground, not on the roof', async () => {
    const game = await play();
    await game.run(stone(100, 3, 100, 130, 3, 130), stone(108, 4, 108, 122, 12, 122), 'enter', 'tick 5');
    expect(await game.run('player')).toMatchObject({
      grounded: true,
      feet: [expect.any(Number), 4, expect.any(Number)],
    });
  });
});
