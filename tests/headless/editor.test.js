import { describe, expect, test } from 'vitest';
import { click, drag, editing, over, shifted } from '../support/editing.js';
import { GROUND, air, standAt, stone } from '../support/scenes.js';

describe('the cursor', () => {
  test('it gives the cell, point, distance, normal and placement, at negative coordinates too', async () => {
    const game = await editing(stone(-5, -3, -7, -5, -3, -7));
    expect(await game.run('aim -1 -2.75 -6.5 -9 0 0', 'cursor')).toMatchObject({
      cell: [-5, -3, -7],
      point: [-4, -2.75, -6.5],
      distance: 3,
      normal: [1, 0, 0],
      placement: [-4, -3, -7],
      position: [-3.5, -2.5, -6.5],
    });
  });

  test('it falls back to the plane y = 0, and the sky or too long a way clears it', async () => {
    const game = await editing();
    expect(await game.run(over(-3, 4), 'cursor')).toMatchObject({
      cell: [-3, 0, 4],
      placement: [-3, 0, 4],
      normal: [0, 1, 0],
    });
    for (const ray of ['0 4 0 0 1 0', '0 4 0 1 0 0', '0 300 0 0 -1 0'])
      expect(await game.run(`aim ${ray}`, 'cursor')).toBeNull();
  });

  test('a ray from inside voxels picks what lies beyond them', async () => {
    const game = await editing(stone(0, 5, 0, 3, 5, 0), stone(9, 5, 0, 9, 5, 0));
    expect(await game.run('aim 0.5 5.5 0.5 1 0 0', 'cursor')).toMatchObject({ cell: [9, 5, 0], normal: [-1, 0, 0] });
  });

  test('the keyboard moves it along three axes, with the placement above, until the pointer moves', async () => {
    const game = await editing(GROUND, 'camera 0 -30 20', 'tick 1', 'cursor 1 1 1');
    const steps = ['right', 'right', 'up', 'away'].map((way) => `press cursor.${way}`);
    expect(await game.run(steps, 'cursor')).toMatchObject({ cell: [3, 2, 0], normal: [0, 1, 0], placement: [3, 3, 0] });
    expect(await game.above('press use', 'editor')).toEqual(['3,3,0']);
    expect((await game.run(over(9, 9), 'cursor')).cell).toEqual([9, 0, 9]);
  });

  test('it says why a placement would be refused', async () => {
    const game = await editing(GROUND, standAt(0.5, 0.5));
    expect((await game.run(over(0, 0), 'cursor')).refusal).toBe('The player is in the way.');
    expect((await game.run(over(1, 0), 'cursor')).refusal).toBeNull();
    expect((await game.run('cursor 5 -1 5')).refusal).toBe('That cell is taken.');
  });
});

describe('tools', () => {
  test('clicks that come before any answer each change one voxel, where they pointed', async () => {
    const game = await editing(GROUND);
    expect(await game.above(over(1, 1), 'press use', 'press use', over(5, 5), 'press use', 'editor')).toEqual([
      '1,1,1',
      '1,2,1',
      '5,1,5',
    ]);
  });

  test('a drag stays on the plane that it began on, skips no cell, and is one step', async () => {
    const game = await editing(GROUND, stone(3, 1, 0, 3, 3, 0));
    const before = await game.all();
    expect(await game.above(drag([0, 0], [3, 0], [5, 0]))).toEqual([
      '0,1,0',
      '1,1,0',
      '2,1,0',
      '3,1,0',
      '3,2,0',
      '3,3,0',
      '4,1,0',
      '5,1,0',
    ]);
    expect(await game.all('undo')).toEqual(before);
  });

  test('a drag goes round the player', async () => {
    const game = await editing(GROUND, standAt(2.5, 0.5));
    expect(await game.above(drag([1, 0], [3, 0]))).toEqual(['1,1,0', '3,1,0']);
  });

  test('Paint recolours, the eyedropper takes a block, and neither adds a voxel', async () => {
    const game = await editing(stone(0, 0, 0, 2, 0, 0), 'fill 9 0 9 9 0 9 #102030');
    expect(await game.all('tool eyedropper', click(9, 9), 'tool paint', drag([1, 0], [4, 0]))).toEqual([
      '0 0 0 9a9da3',
      '1 0 0 102030',
      '2 0 0 102030',
      '9 0 9 102030',
    ]);
  });

  test('Box builds to its depth, and digs with Shift; Line joins its ends', async () => {
    const game = await editing(GROUND, 'tool box', 'depth 3');
    expect(await game.count(drag([0, 0], [3, 1]))).toBe(61 * 61 + 24);
    expect(await game.count('depth 2', shifted(drag([0, 0], [1, 1])))).toBe(61 * 61 + 16);
    expect(await game.above('undo', 'undo', 'tool line', drag([0, 0], [9, 9], [-2, -2]))).toEqual([
      '-1,1,-1',
      '-2,1,-2',
      '0,1,0',
    ]);
  });

  test('Fill changes what touches, floods a closed layer with Shift, and refuses an open one', async () => {
    const game = await editing(
      GROUND,
      'fill 0 1 0 5 1 5 wood',
      air(1, 1, 1, 4, 1, 4),
      'fill 9 1 9 9 1 9 wood',
      'tool fill',
      'block #ff0000',
    );
    const red = async (...lines) => (await game.all(...lines)).filter((cell) => cell.endsWith('ff0000')).length;
    expect(await red(click(0, 0))).toBe(20);
    expect(await red(shifted(click(2, 2)))).toBe(36);
    expect(await red(shifted(click(20, 20)))).toBe(36);
    expect((await game.run('editor')).problem).toContain('nothing was filled');
  });

  test('a fill of a million cells is one step, and small in the history', async () => {
    const game = await editing(stone(0, -99, 0, 99, 0, 99), 'tool fill', 'block sand');
    const { history } = await game.run(click(0, 0));
    expect(history).toMatchObject({ undo: 1 });
    expect(history.bytes).toBeLessThan(200_000);
    const { voxels } = game.context;
    expect(voxels.palette[await voxels.get([99, -99, 99])].name).toBe('sand');
    await game.run('undo');
    expect(voxels.palette[await voxels.get([99, -99, 99])].name).toBe('stone');
  });

  test('markers are set, moved, deleted and undone', async () => {
    const game = await editing(GROUND);
    const kinds = async (...lines) =>
      (await game.run(...lines, 'markers')).map(({ kind, position }) => `${kind} ${position}`);
    expect(
      await kinds(
        'tool spawn',
        click(1, 1),
        click(2, 2),
        'tool prop',
        click(3, 3),
        click(4, 4),
        click(3, 3),
        'edit on',
        'tool object',
        click(3, 3),
        'press editor.delete',
      ),
    ).toEqual(['spawn 2.5,1,2.5', 'prop 4.5,1,4.5']);
    expect(await kinds('undo', 'undo', 'undo', 'undo')).toEqual(['spawn 1.5,1,1.5']);
    expect(await game.feet('enter')).toEqual([1.5, 1, 1.5]);
  });

  test('a shape is placed turned away from the viewer', async () => {
    const game = await editing(GROUND, 'block stairs', 'camera 90 -30 20', 'tick 1', click(0, 0));
    const { voxels } = game.context;
    const index = await voxels.get([0, 1, 0]);
    expect(voxels.palette[index].name).toBe('stairs@1');
  });

  test("another plugin's tool works, and leaves with it", async () => {
    const game = await editing(GROUND, 'tool zone', drag([0, 0], [3, 4]));
    expect(await game.run('markers')).toEqual([
      { kind: 'zone', name: 'zone', position: [0, 1, 0], data: { max: [3, 3, 4] } },
    ]);
    await expect(game.run('plugin occlusion off', 'tool zone')).rejects.toThrow('There is no tool "zone"');
    expect(await game.run('plugin occlusion on', 'tool zone', drag([8, 8], [9, 9]), 'markers')).toHaveLength(2);
  });
});

describe('the selection', () => {
  const L = [stone(0, 1, 0, 2, 1, 0), stone(0, 2, 0, 0, 2, 0), 'select 0 1 0 2 2 0'];

  test('is dragged out, and grows with Shift', async () => {
    const game = await editing(GROUND, stone(5, 1, 5, 5, 4, 5), 'tool select');
    expect((await game.run(drag([0, 0], [2, 3]))).selection).toEqual({ min: [0, 0, 0], max: [2, 0, 3] });
    expect((await game.run(shifted(click(5, 5)), 'editor')).selection).toEqual({ min: [0, 0, 0], max: [5, 4, 5] });
  });

  test.for([
    [['move 1 0 0'], ['1,1,0', '1,2,0', '2,1,0', '3,1,0']],
    [['rotate'], ['1,1,-1', '1,1,0', '1,1,1', '1,2,1']],
    [
      ['rotate', 'rotate', 'rotate', 'rotate'],
      ['0,1,0', '0,2,0', '1,1,0', '2,1,0'],
    ],
    [['mirror x'], ['0,1,0', '1,1,0', '2,1,0', '2,2,0']],
    [['mirror y'], ['0,1,0', '0,2,0', '1,2,0', '2,2,0']],
    [['delete'], []],
    [['move 0 5 0', 'rotate', 'undo', 'undo', 'delete'], []],
    [
      ['copy', 'delete', 'paste -40 5 7'],
      ['-38,5,7', '-39,5,7', '-40,5,7', '-40,6,7'],
    ],
  ])('%j', async ([lines, cells]) => {
    expect(await (await editing(L)).above(lines)).toEqual(cells);
  });

  test('turns its shapes with it', async () => {
    const game = await editing('fill 0 1 0 0 1 0 stairs', 'select 0 1 0 0 1 0');
    const nameAfter = async (line) =>
      game
        .run(line)
        .then(() => game.context.voxels.get([0, 1, 0]))
        .then((index) => game.context.voxels.palette[index].name);
    expect([await nameAfter('rotate'), await nameAfter('mirror x'), await nameAfter('mirror y')]).toEqual([
      'stairs@1',
      'stairs@3',
      'stairs@7',
    ]);
  });

  test('is not moved into the player, and nothing is lost by trying', async () => {
    const game = await editing(GROUND, L, standAt(3.5, 0.5));
    const before = await game.all();
    await expect(game.run('move 1 0 0')).rejects.toThrow('The player is in the way.');
    expect(await game.all()).toEqual(before);
  });

  test('is pasted into another map with its own blocks', async () => {
    const game = await editing();
    await game.context.voxels.define({ name: 'amber', colour: '#ffaa00' });
    expect(
      await game.all('fill 0 0 0 0 0 0 amber', 'select 0 0 0 0 0 0', 'copy', 'new', 'tool paste', click(4, 4)),
    ).toEqual(['4 0 4 ffaa00']);
  });
});
