import { describe, expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { GROUND, air, house, standAt, stone } from '../support/scenes.js';

const ALL = [-30, 0, -30, 30, 30, 30];

async function scene(...lines) {
  const game = await play();
  await game.run(GROUND, ...lines);
  const hidden = (...box) => game.run(`hidden ${box.join(' ')}`);
  /** `open` if all the filled cells of the box are hidden, `shut` if none is, and otherwise how many. */
  async function state(...box) {
    const filled = (await game.run('voxels all')).filter((cell) =>
      [0, 1, 2].every((axis) => cell[axis] >= box[axis] && cell[axis] <= box[axis + 3]),
    ).length;
    const { length } = await hidden(...box);
    return filled === 0 ? 'empty' : length === 0 ? 'shut' : length === filled ? 'open' : `${length} of ${filled}`;
  }
  return { ...game, hidden, state };
}

describe('what bounds a room', () => {
  test.for([
    ['a door', [air(0, 1, 4, 0, 2, 4)]],
    ['a door four wide', [air(0, 1, 3, 0, 2, 6)]],
    ['a gap with no lintel', [air(0, 1, 4, 0, 4, 5)]],
    ['a door in the corner', [air(0, 1, 1, 0, 2, 1)]],
    ['a small window', [air(0, 2, 4, 0, 2, 4)]],
    ['a window as wide as the wall', [air(0, 2, 1, 0, 3, 8)]],
    ['a gap along the top of the wall', [air(0, 4, 1, 0, 4, 8)]],
    ['a door in a wall three thick', [stone(-2, 1, 1, -1, 4, 8), air(-2, 1, 4, 0, 3, 5)]],
  ])('%s does', async ([, hole]) => {
    const game = await scene(house(-10, 0, 10, 9, 5), stone(0, 1, 1, 0, 4, 8), hole, standAt(-6.5, 4.5));
    expect([await game.state(-9, 5, 1, -3, 5, 8), await game.state(1, 0, 0, 10, 5, 9)]).toEqual(['open', 'shut']);
    await game.run(standAt(6.5, 4.5));
    expect([await game.state(1, 5, 1, 9, 5, 8), await game.state(-10, 0, 0, -3, 5, 9)]).toEqual(['open', 'shut']);
  });

  test.for([
    ['beams', [stone(0, 4, 1, 0, 4, 8), stone(-4, 3, 1, -4, 4, 8), stone(4, 3, 1, 4, 3, 8)]],
    ['a row of pillars', [2, 4, 6].map((z) => stone(0, 1, z, 0, 4, z))],
    ['a pillar that leaves only narrow ways past', [stone(0, 1, 3, 1, 4, 4), stone(-1, 1, 7, 2, 4, 8)]],
    ['a pillar five thick', [stone(-2, 1, 2, 2, 4, 6)]],
    ['a counter from wall to wall', [stone(0, 1, 1, 1, 1, 8)]],
    ['tables and tall cupboards', [stone(-2, 2, 3, 2, 2, 5), stone(4, 1, 1, 6, 3, 3), stone(4, 1, 6, 5, 2, 8)]],
  ])('%s do not', async ([, things]) => {
    const game = await scene(house(-10, 0, 10, 9, 5), things, standAt(-7.5, 4.5));
    expect([await game.state(-9, 5, 1, 9, 5, 8), await game.state(-30, 0, -30, 30, 2, 30)]).toEqual(['open', 'shut']);
  });

  test('a beam across a narrow hallway does not, nor do the doors along it', async () => {
    const rooms = [-8, -3, 2].flatMap((x) => [...house(x, 3, x + 5, 9, 4), air(x + 2, 1, 3, x + 2, 2, 3)]);
    const game = await scene(house(-8, 0, 7, 3, 4), rooms, stone(0, 3, 1, 0, 3, 2), standAt(-6.5, 1.5));
    expect([await game.state(-7, 4, 1, 6, 4, 2), await game.state(-8, 0, 4, 7, 4, 9)]).toEqual(['open', 'shut']);
  });

  test('standing in a doorway shows both sides, until a cell clear of it', async () => {
    const game = await scene(house(-8, 0, 8, 6, 4), stone(0, 1, 1, 0, 3, 5), air(0, 1, 3, 0, 2, 3));
    const sides = async (x) =>
      game.run(standAt(x, 3.5)).then(() => Promise.all([game.state(-7, 4, 1, -1, 4, 5), game.state(1, 4, 1, 7, 4, 5)]));
    for (const x of [0.5, 1.6, 0.5, -0.6]) expect(await sides(x)).toEqual(['open', 'open']);
    expect(await sides(-1.6)).toEqual(['open', 'shut']);
  });

  test('leaves are no roof', async () => {
    expect(await (await scene('fill -3 4 -3 3 5 3 leaves', standAt(0.5, 0.5))).state(...ALL)).toBe('shut');
  });

  test('eaves open with the room, and walking under them opens nothing', async () => {
    const game = await scene(house(0, 0, 8, 8, 4), stone(-1, 4, -1, 9, 4, 9), standAt(-0.5, 4.5));
    expect(await game.state(...ALL)).toBe('shut');
    await game.run(standAt(4.5, 4.5));
    expect(await game.state(-1, 4, -1, 9, 4, 9)).toBe('open');
  });

  test('under a bridge, the house that it crosses stays shut; in the house, the bridge opens only over it', async () => {
    const game = await scene(
      house(0, 0, 8, 8, 4),
      air(0, 1, 4, 0, 2, 4),
      stone(-20, 8, 3, 20, 8, 5),
      standAt(4.5, 4.5),
    );
    expect([await game.state(1, 4, 1, 7, 8, 7), await game.state(-20, 8, 3, -4, 8, 5)]).toEqual(['open', 'shut']);
    await game.run(standAt(-9.5, 4.5));
    expect([await game.state(-20, 8, 3, -1, 8, 5), await game.state(1, 1, 0, 8, 4, 8)]).toEqual(['open', 'shut']);
  });

  test('a canopy does not spread to an island far above it', async () => {
    const game = await scene(stone(0, 4, 0, 4, 4, 4), stone(-20, 29, -20, 20, 29, 20), standAt(2.5, 2.5));
    expect(await game.run('rooms')).toMatchObject([{ columns: 25 }]);
  });
});

describe('heights', () => {
  const stairs = [air(10, 4, 1, 11, 4, 5), ...[1, 2, 3, 4].map((step) => stone(10, 1, 6 - step, 11, step, 6 - step))];
  const inn = [
    ...house(0, 0, 12, 8, 8),
    stone(1, 4, 1, 11, 4, 7),
    stone(4, 1, 1, 4, 3, 7),
    stone(7, 5, 1, 7, 7, 7),
    ...stairs,
  ];

  test('a stairwell does not open the other storey', async () => {
    const game = await scene(inn, standAt(6.5, 6.5));
    expect([await game.state(5, 4, 1, 9, 8, 7), await game.state(0, 1, 0, 3, 8, 8)]).toEqual(['open', 'shut']);
    await game.run(standAt(8.5, 6.5, 5));
    expect([
      await game.state(8, 8, 1, 11, 8, 7),
      await game.state(0, 1, 0, 12, 6, 8),
      await game.state(0, 1, 0, 6, 8, 8),
    ]).toEqual(['open', 'shut', 'shut']);
  });

  test('a room may rise far above the height limit', async () => {
    const game = await scene(house(0, 0, 16, 8, 25), stone(1, 4, 1, 4, 24, 7), standAt(2.5, 4.5));
    expect(await game.state(1, 4, 1, 15, 25, 7)).toBe('open');
  });

  test('a high hall opens to someone who walks in, and shuts when they have walked out', async () => {
    const game = await scene(house(0, 0, 9, 11, 12), air(4, 1, 0, 4, 2, 0), standAt(4.5, -2.5));
    await game.run('walk 0 1', Array(14).fill('tick 10'));
    expect(await game.state(1, 12, 1, 8, 12, 10)).toBe('open');
    await game.run('walk 0 -1', Array(18).fill('tick 10'));
    expect(await game.state(...ALL)).toBe('shut');
  });

  test('a high hall past the size limit follows someone who has left its door far behind', async () => {
    const hall = [...house(-20, -25, 20, 25, 12), air(0, 1, -25, 0, 2, -25), 'set occlusion.maxRegionSize 100'];
    const game = await scene(hall, standAt(0.5, -27.5));
    await game.run('walk 0 1', Array(80).fill('tick 10'));
    expect(await game.state(-2, 12, 22, 2, 12, 24)).toBe('open');
  });

  test('a cave whose floor and ceiling both climb opens whole, and the same from every spot', async () => {
    const slices = Array.from({ length: 25 }, (_, x) =>
      air(x - 12, 1 + (x >> 1), -3 - (x % 3), x - 12, 4 + (x >> 1) + (x % 2), 4),
    );
    const game = await scene(stone(-15, 0, -9, 15, 24, 9), slices, standAt(-10.5, 0.5, 2));
    expect(await game.state(-12, 20, -3, 12, 24, 4)).toBe('open');
    const first = await game.hidden(...ALL);
    for (const x of [12, 23]) {
      await game.run(standAt(-25, -25), standAt(x - 11.5, 2.5, 1 + (x >> 1)));
      expect(await game.hidden(...ALL)).toEqual(first);
    }
  });

  test('jumping changes nothing, under a ceiling within the limit or just beyond it', async () => {
    for (const roof of [4, 10]) {
      const game = await scene(house(0, 0, 8, 8, roof), standAt(4.5, 4.5));
      let changes = 0;
      game.use('occlusion').ports.regions.on(() => changes++);
      for (let jump = 0; jump < 8; jump++) await game.run('release jump', 'hold jump', 'tick 10', 'tick 10');
      expect(changes).toBe(0);
    }
  });
});

describe('looking again', () => {
  const fills = async (game, ...lines) => (await game.run(...lines, 'profile')).counters['occlusion.fills'];

  test('standing still costs no fills, nor does an edit far away', async () => {
    const game = await scene(house(0, 0, 8, 8, 4), standAt(4.5, 4.5));
    const before = await fills(game);
    expect(await fills(game, 'tick 600', stone(90, 1, 90, 90, 1, 90), 'tick 30')).toBe(before);
    expect(await fills(game, 'teleport 4.8 1 4.5', 'tick 30')).toBe(before);
    expect(await fills(game, 'teleport 5.1 1 4.5', 'tick 30')).toBe(before + 1);
  });

  test('a wall put up, and a roof taken off, are noticed by a player who stands still', async () => {
    const game = await scene(house(0, 0, 12, 8, 4), standAt(2.5, 4.5), stone(6, 1, 1, 6, 3, 7), 'tick 1');
    expect([await game.state(1, 4, 1, 5, 4, 7), await game.state(7, 4, 0, 12, 4, 8)]).toEqual(['open', 'shut']);
    expect(await game.run(air(0, 4, 0, 6, 4, 8), 'tick 1', 'rooms')).toEqual([]);
  });

  test('the last room stays until the player is a cell clear of it', async () => {
    const game = await scene(stone(0, 4, 0, 8, 4, 8), standAt(4.5, 4.5), standAt(-0.8, 4.5));
    expect(await game.state(0, 4, 0, 8, 4, 8)).toBe('open');
    await game.run(standAt(-1.4, 4.5));
    expect(await game.state(0, 4, 0, 8, 4, 8)).toBe('shut');
  });

  test('past the size limit it opens the nearest part, and follows', async () => {
    const game = await scene(house(-30, -30, 30, 30, 4), 'set occlusion.maxRegionSize 200', standAt(-20.5, 0.5));
    expect(await game.run('rooms')).toMatchObject([{ columns: 200, truncated: true }]);
    expect([await game.state(-24, 4, -3, -18, 4, 3), await game.state(0, 4, -30, 30, 4, 30)]).toEqual(['open', 'shut']);
    await game.run(standAt(20.5, 0.5));
    expect([await game.state(17, 4, -3, 23, 4, 3), await game.state(-30, 4, -30, 0, 4, 30)]).toEqual(['open', 'shut']);
  });

  test('entering and leaving are announced once each', async () => {
    const game = await scene(house(-8, 0, 8, 6, 4), stone(0, 1, 1, 0, 3, 5), air(-8, 1, 3, 8, 2, 3), standAt(-12, 3.5));
    const events = [];
    for (const name of ['entered', 'left'])
      game.use('occlusion').ports[name].on(({ bounds }) => events.push(`${name} ${bounds.min[0]}`));
    await game.run('walk 1 0', Array(24).fill('tick 10'));
    expect(events).toEqual(['entered -8', 'left -8', 'entered 0', 'left 0']);
  });
});

describe('more than one room', () => {
  test('each watched entity opens its own', async () => {
    const game = await scene(house(0, 0, 8, 8, 4), house(-20, 0, -12, 8, 4), standAt(4.5, 4.5));
    await game.inWorker((ctx, _, { core }) => {
      const entity = ctx.physics.spawn({
        kind: 'kinematic',
        shape: { type: 'ball', radius: 0.5 },
        position: [-16, 2, 4],
      });
      ctx.store(core.Focus).add(entity);
    });
    await game.run('tick 20');
    expect([await game.state(1, 4, 1, 7, 4, 7), await game.state(-19, 4, 1, -13, 4, 7)]).toEqual(['open', 'open']);
  });

  test('a hut in a hall stays shut from the hall, and opens through both roofs from inside', async () => {
    const game = await scene(
      house(-10, -10, 10, 10, 8),
      house(-3, -3, 3, 3, 4),
      air(3, 1, 0, 3, 2, 0),
      standAt(-7.5, 0.5),
    );
    expect([await game.state(-9, 8, -9, 9, 8, 9), await game.state(-3, 1, -3, 3, 4, 3)]).toEqual(['open', 'shut']);
    await game.run(standAt(0.5, 0.5));
    expect([await game.state(-2, 4, -2, 2, 8, 2), await game.state(-9, 8, -9, -6, 8, 9)]).toEqual(['open', 'shut']);
  });
});

describe('modes', () => {
  test('a zone of several boxes opens as one, each at its own ceiling, and is saved with the map', async () => {
    const zones = ['zone "a <b>" 0 1 0 8 3 8', 'zone "a <b>" -20 1 0 -12 5 8', 'zone other 20 1 20 24 3 24'];
    const game = await scene(
      house(0, 0, 8, 8, 4),
      house(-20, 0, -12, 8, 6),
      house(20, 20, 24, 24, 4),
      zones,
      'override occlusion.mode zone',
      'save a.gable',
      'new',
      'load a.gable',
      standAt(4.5, 4.5),
    );
    const boxes = [
      [0, 4, 0, 8, 4, 8],
      [-20, 6, 0, -12, 6, 8],
      [-20, 0, 0, -12, 5, 8],
      [20, 0, 20, 24, 4, 24],
    ];
    expect(await Promise.all(boxes.map((box) => game.state(...box)))).toEqual(['open', 'open', 'shut', 'shut']);
    await game.run(standAt(-5, -5));
    expect(await game.state(...ALL)).toBe('shut');
  });

  test('the slice moves by its keys, and Home shows all', async () => {
    const game = await scene(
      stone(5, 1, 5, 5, 9, 5),
      standAt(0, 0),
      'set occlusion.mode slice',
      'set occlusion.sliceLevel 4',
    );
    const lowest = async (...lines) =>
      game
        .run(...lines)
        .then(() => game.hidden(...ALL))
        .then((cells) => cells[0]?.[1]);
    expect([
      await lowest('press slice.up'),
      await lowest('press slice.down', 'press slice.down'),
      await lowest('press slice.all'),
    ]).toEqual([6, 4, undefined]);
  });

  test('picks pass through what is hidden, and collision does not', async () => {
    const game = await scene(house(0, 0, 8, 8, 3), standAt(4.5, 4.5), 'aim 2.5 9 2.5 0 -1 0');
    expect((await game.run('cursor')).cell).toEqual([2, 0, 2]);
    expect((await game.feet('hold jump', 'tick 2'))[1]).toBeLessThanOrEqual(1.2001);
    expect((await game.run('plugin occlusion off', 'cursor')).cell).toEqual([2, 3, 2]);
  });

  test('the editor can ask for the room at a cell without opening it', async () => {
    const game = await scene(house(0, 0, 8, 8, 4));
    expect(await game.use('occlusion').ports.roomAt.request([3, 1, 3])).toMatchObject({
      columns: 49,
      bounds: { min: [1, 1, 1], max: [7, 3, 7] },
    });
    expect(await game.state(...ALL)).toBe('shut');
  });
});
