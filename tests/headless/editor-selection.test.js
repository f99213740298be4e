import { boxesOf, generatedMap, readMap } from '@gable/core';
import worldgen from '@gable/plugin-worldgen';
import { describe, expect, test } from 'vitest';
import { click, drag, editing, shifted } from '../support/editing.js';
import { GROUND, stone } from '../support/scenes.js';

const times = (count, line) => Array(count).fill(line);
const WALL = stone(3, 1, 0, 3, 2, 1);
const POST = ['fill 0 1 0 0 2 0 brick', 'select 0 1 0 0 2 1'];

describe('a selection floats', () => {
  test('what it passes through comes back, and what is in its empty cells stays behind', async () => {
    const game = await editing(WALL, POST);
    const moved = await game.all(times(4, 'move 1 0 0'));
    expect(moved).toEqual(await game.all('new', WALL, 'fill 4 1 0 4 2 0 brick'));
  });

  test('it is turned and mirrored inside a wall, and leaves the wall whole', async () => {
    const game = await editing(stone(3, 0, -3, 6, 4, 3), POST);
    const first = await game.all();
    await game.run('move 4 0 0', times(4, 'rotate'), times(2, 'mirror z'), 'move -4 0 0');
    expect(await game.all()).toEqual(first);
  });

  test('after an undo or a redo it still knows what it covers', async () => {
    const game = await editing(WALL, POST);
    const first = await game.all();
    await game.run('move 3 0 0', 'move 1 0 0', 'undo', 'undo', 'redo');
    expect(await game.all('move -3 0 0')).toEqual(first);
  });

  test.for([[['put-down']], [['press editor.deselect']], [['tool place', ...click(9, 9)]]])(
    '%j puts it down',
    async ([lines]) => {
      const game = await editing(WALL, POST, 'move 3 0 0');
      expect((await game.run('editor')).floating).toBe(true);
      expect((await game.run(lines, 'editor')).floating).toBe(false);
      expect(await game.above('select 3 1 0 3 2 0', 'delete')).toEqual(['3,1,1', '3,2,1']);
    },
  );

  test('undoing a stray click takes it up again', async () => {
    const game = await editing(WALL, POST);
    const first = await game.all();
    expect(await game.all('move 3 0 0', click(9, 9), 'undo', 'move -3 0 0')).toEqual(first);
  });

  test('put-back undoes its own moves and no more', async () => {
    const game = await editing(WALL, POST, 'move 1 0 0', 'put-down');
    const down = await game.all();
    expect(await game.all('move 2 0 0', 'rotate', 'move 0 1 0', 'put-back')).toEqual(down);
    await expect(game.run('put-back')).rejects.toThrow('Nothing floats');
  });

  test('a paste floats, and Copy and Delete take only its own cells', async () => {
    const game = await editing(WALL, POST, 'copy');
    const first = await game.all();
    expect(await game.all('paste 3 1 0', 'copy', 'delete')).toEqual(first);
    expect(await game.count('paste 9 1 0')).toBe(first.length + 2);
  });

  test('a cell of its own that something else has changed goes along as it is', async () => {
    const game = await editing(WALL, POST, 'move 3 0 0', 'fill 3 2 0 3 2 0 sand', 'move 1 0 0');
    expect([await game.blockAt([3, 2, 0]), await game.blockAt([4, 2, 0])]).toEqual(['stone', 'sand']);
  });

  test('Escape takes a drag back, and keeps what could be redone', async () => {
    const game = await editing(GROUND, 'edit on', click(5, 5), 'undo');
    const [aim, hold, ...rest] = drag([0, 0], [4, 0]);
    const release = rest.splice(-2);
    expect(await game.above(aim, hold, rest, 'editor')).toHaveLength(5);
    expect(await game.above('press editor.deselect', release)).toEqual([]);
    expect(await game.above('redo')).toEqual(['5,1,5']);
  });
});

describe('markers go with a selection', () => {
  const HOUSE = [stone(0, 0, 0, 5, 0, 3), 'prop crate 0.5 1 0.3', 'zone hall 0 1 0 2 3 1', 'select 0 0 0 5 3 3'];
  const places = (markers) => markers.map(({ position, data }) => [position, data]);

  test.for([
    ['move 10 1 0', [[10.5, 2, 0.3], undefined], [[10, 2, 0], { max: [12, 4, 1] }]],
    ['rotate', [[1.3, 1, 4.5], { yaw: 90 }], [[1, 1, 2], { max: [2, 3, 4] }]],
    ['mirror x', [[5.5, 1, 0.3], undefined], [[3, 1, 0], { max: [5, 3, 1] }]],
    ['mirror z', [[0.5, 1, 3.7], { yaw: 180 }], [[0, 1, 2], { max: [2, 3, 3] }]],
    ['mirror y', [[0.5, 2, 0.3], undefined], [[0, 0, 0], { max: [2, 2, 1] }]],
  ])('%s', async ([line, ...expected]) => {
    const game = await editing(HOUSE);
    const first = await game.run('markers');
    expect(places(await game.run(line, 'markers'))).toEqual(expected);
    expect(await game.run('undo', 'markers')).toEqual(first);
  });

  test('those that it passes, and a zone that sticks out of it, stay', async () => {
    const game = await editing(HOUSE, 'prop barrel 7.5 1 1.5', 'zone yard 4 1 0 9 3 3');
    const first = await game.run('markers');
    const after = await game.run(times(12, 'move 1 0 0'), 'markers');
    expect(after.slice(2)).toEqual(first.slice(2));
    expect(await game.run('move -12 0 0', times(4, 'rotate'), 'markers')).toEqual(first);
  });

  test('they are cut, and pasted into another map, but a map never gets a second spawn point', async () => {
    const game = await editing(HOUSE, 'tool spawn', click(4, 2), 'select 0 0 0 5 3 3');
    expect(await game.run('press editor.cut', 'markers')).toEqual([]);
    const pasted = await game.run('new', 'paste 20 0 0', 'paste 40 0 0', 'markers');
    expect(pasted.map(({ kind, position }) => `${kind} ${position[0]}`)).toEqual([
      'prop 20.5',
      'zone 20',
      'spawn 24.5',
      'prop 40.5',
      'zone 40',
    ]);
  });
});

test("a plugin's own kind of marker turns with a selection, and is pasted under a free name", async () => {
  const game = await editing(stone(0, 0, 0, 0, 0, 0), 'select 0 0 0 0 1 0');
  game.use('editor').service.addMarkerKind({ kind: 'guard', label: 'Guard', turns: true, names: 'unique' });
  await game.context.map.setMarkers([{ kind: 'guard', name: 'Bo', position: [0.5, 1, 0.5] }]);
  expect(await game.run('rotate', 'copy', 'paste 5 0 0', 'markers')).toMatchObject([
    { name: 'Bo', data: { yaw: 90 } },
    { name: 'Bo 2', data: { yaw: 90 } },
  ]);
});

describe('data on cells', () => {
  test('it moves as the same entity, and so does data on an empty cell', async () => {
    const game = await editing(POST);
    const entity = await game.note([0, 1, 0], 'chest');
    await game.note([0, 2, 1], 'trap');
    expect(await game.notes('move 5 0 0', 'mirror z')).toEqual(['5,1,1 chest', '5,2,0 trap']);
    expect(await game.inWorker((ctx) => ctx.cells.find([5, 1, 1]))).toBe(entity);
  });

  test('what a floating selection covers or passes keeps its data', async () => {
    const game = await editing(WALL, POST);
    await game.note([0, 1, 0], 'chest');
    await game.note([3, 1, 0], 'under the chest');
    await game.note([3, 2, 0], 'under the post');
    await game.note([3, 1, 1], 'beside');
    expect(await game.notes('move 3 0 0')).toEqual(['3,1,0 chest', '3,1,1 beside']);
    expect(await game.notes('move 1 0 0')).toEqual([
      '3,1,0 under the chest',
      '3,1,1 beside',
      '3,2,0 under the post',
      '4,1,0 chest',
    ]);
  });

  test('it comes back with a voxel that a tool removed', async () => {
    const game = await editing(POST, 'tool remove');
    await game.note([0, 2, 0], 'chest');
    expect(await game.notes(click(0, 0))).toEqual([]);
    expect(await game.notes('undo')).toEqual(['0,2,0 chest']);
  });

  test('each paste gets its own, in another map too, and it is saved', async () => {
    const game = await editing(POST);
    await game.note([0, 1, 0], 'chest');
    await game.run('copy', 'new', 'paste 1 0 0', 'paste 2 0 0', 'save a.gable', 'new');
    expect(await game.notes('load a.gable')).toEqual(['1,0,0 chest', '2,0,0 chest']);
  });

  test('it goes along while its plugin is off', async () => {
    const game = await editing(POST);
    await game.note([0, 1, 0], 'chest');
    await game.run('plugin script off', 'move 5 0 0', 'copy', 'paste 9 1 0', 'plugin script on');
    expect(await game.notes()).toEqual(['5,1,0 chest', '9,1,0 chest']);
    expect(await game.inWorker((ctx) => ctx.cells.find([0, 1, 0]))).toBeUndefined();
    expect(await game.notes('undo', 'undo')).toEqual(['0,1,0 chest']);
  });

  test('a body on it goes along', async () => {
    const game = await editing(POST);
    const id = await game.inWorker((ctx) => {
      const entity = ctx.cells.entityOf([0, 1, 0]);
      ctx.physics.attach(entity, { kind: 'fixed', position: [0.5, 5, 0.5], shape: { type: 'box', size: [1, 1, 1] } });
      return entity;
    });
    await game.run('move 5 0 0', 'tick 1');
    const hit = await game.context.physics.raycast({ origin: [5.5, 9, 0.5], direction: [0, -1, 0] });
    expect(hit).toMatchObject({ entity: id, distance: 3.5 });
  });

  test('an edit nearby leaves the data of a cell that was empty already', async () => {
    const game = await editing(stone(0, 0, 0, 0, 0, 0), stone(2, 0, 0, 2, 0, 0));
    await game.note([1, 0, 0], 'trap');
    expect(await game.notes('fill 0 0 0 2 0 0 air')).toEqual(['1,0,0 trap']);
  });

  test('undoing a voxel that was placed on data leaves the data', async () => {
    const game = await editing();
    await game.note([0, 0, 0], 'trap');
    expect(await game.notes(click(0, 0), 'undo', 'redo', 'undo')).toEqual(['0,0,0 trap']);
  });

  test('an edit with bad data is refused whole', async () => {
    const game = await editing();
    const data = [{ plugin: 'script', cell: [0, 0, 0], entity: { components: { Note: { count: 'many' } } } }];
    await expect(game.context.voxels.edit({ cell: [0, 0, 0], block: 'stone', data })).rejects.toThrow('Note.count');
    expect(await game.count()).toBe(0);
  });
});

describe('a shape with no mirror line', () => {
  /** The sixteenths of the cell at the origin that its block fills. */
  async function solid({ context }, mirrorAxis) {
    const index = await context.voxels.get([0, 0, 0]);
    const { shape, rotation } = context.voxels.palette[index];
    const boxes = boxesOf(shape, rotation);
    return Array.from({ length: 16 ** 3 }, (_, at) => {
      const point = [at >> 8, (at >> 4) & 15, at & 15].map((part) => (part + 0.5) / 16);
      if (mirrorAxis !== undefined) point[mirrorAxis] = 1 - point[mirrorAxis];
      return Number(boxes.some(({ min, max }) => point.every((part, axis) => part > min[axis] && part < max[axis])));
    }).join('');
  }

  test.for([
    ['corner', [0, 8, 0, 8, 16, 8], false],
    ['screw', [0, 8, 0, 4, 16, 12], true],
  ])('%s is mirrored across each axis from each kind of rotation, and back', async ([name, top, needsTwin]) => {
    const game = await editing();
    await game.context.voxels.define({ name, shape: [[0, 0, 0, 16, 8, 16], top] });
    for (const block of [name, `${name}@1`, `${name}@6`, `${name}@13`, `${name}@22`]) {
      for (const [axis, letter] of ['x', 'y', 'z'].entries()) {
        await game.run(`fill 0 0 0 0 0 0 ${block}`, 'select 0 0 0 0 0 0');
        const expected = await solid(game, axis);
        await game.run(`mirror ${letter}`);
        expect(await solid(game), `${block} across ${letter}`).toBe(expected);
        await game.run('put-down', `mirror ${letter}`);
        expect(await game.blockAt([0, 0, 0])).toBe(block);
      }
    }
    expect((await game.run('blocks')).includes(`${name}~mirrored`)).toBe(needsTwin);
  });
});

describe('brushes', () => {
  test.for([
    [1, 1],
    [2, 8],
    [3, 7],
    [5, 57],
  ])('a sphere of size %i has %i cells', async ([size, cells]) => {
    const game = await editing('tool sphere', `brush-size ${size}`);
    expect(await game.count(click(0, 0))).toBe(cells);
  });

  test('a sphere spares what is there, digs with Shift, and a drag is one step', async () => {
    const game = await editing(GROUND, 'tool sphere', 'block sand', 'brush-size 3');
    const first = await game.all();
    expect(await game.above(drag([0, 0], [6, 0]))).toContain('3,2,0');
    expect(await game.blockAt([0, 0, 0])).toBe('stone');
    expect(await game.all('undo')).toEqual(first);
    expect(await game.count(shifted(click(0, 0)))).toBe(first.length - 5);
  });

  test('a cylinder grows out of the face that is clicked', async () => {
    const game = await editing(stone(0, 9, 0, 0, 9, 0), 'tool cylinder', 'brush-size 3', 'depth 4');
    const cells = await game.above('aim -20 9.5 0.5 1 0 0', 'press use', 'editor');
    const disc = (x) => [`${x},10,0`, `${x},8,0`, `${x},9,-1`, `${x},9,0`, `${x},9,1`];
    expect(cells).toEqual([...[-1, -2, -3, -4].flatMap(disc), '0,9,0']);
  });

  test('Replace changes one block in the selection, or else everywhere, and shapes keep their rotations', async () => {
    const game = await editing('fill 0 0 0 3 0 0 stairs@2', 'fill 1 0 0 1 0 0 sand', 'tool replace', 'block slab');
    const row = async (...lines) => {
      await game.run(...lines);
      return Promise.all([0, 1, 2, 3].map((x) => game.blockAt([x, 0, 0])));
    };
    expect(await row(click(0, 0))).toEqual(['slab@2', 'sand', 'slab@2', 'slab@2']);
    expect(await row('select 0 0 0 2 0 0', 'replace-blocks slab brick')).toEqual(['brick', 'sand', 'brick', 'slab@2']);
    await expect(game.run('replace-blocks slab brick')).rejects.toThrow('There is no "slab" in the selection.');
  });

  test('Hollow leaves a shell, across chunks, and keeps what shows through glass', async () => {
    const game = await editing(stone(-3, -3, -3, 3, 3, 3), 'fill 3 0 0 3 0 0 glass', 'select -9 -9 -9 9 9 9');
    expect(await game.count('hollow-selection')).toBe(7 ** 3 - 5 ** 3 + 1);
    await expect(game.run('hollow-selection')).rejects.toThrow('No voxel');
    expect(await game.count('undo')).toBe(7 ** 3);
  });
});

describe('exporting the selection', () => {
  test('a piece of an endless world becomes a .vox file', async () => {
    const game = await editing();
    await game.context.map.open(generatedMap(worldgen, 1));
    const filled = await game.context.voxels.read({ min: [-8, -20, -8], max: [7, 60, 7] });
    const count = [...filled.values()].reduce(
      (sum, runs) => sum + runs.reduce((n, v, at) => n + (at % 3 === 1) * v, 0),
      0,
    );
    await game.run('select -8 -20 -8 7 60 7', 'export-selection piece.vox');
    await expect(game.run('save whole.vox')).rejects.toThrow('Export a selection');
    expect(count).toBeGreaterThan(256);
    expect(await game.count('load piece.vox')).toBe(count);
  });

  test('a map of it has its markers, and an empty one is refused', async () => {
    const game = await editing(stone(5, 5, 5, 6, 5, 5), 'prop crate 5.5 6 5.5', 'select 5 5 5 6 6 5');
    await game.run('export-selection piece.gable');
    expect(readMap(game.files.contents.get('piece.gable')).markers).toMatchObject([{ position: [0.5, 1, 0.5] }]);
    await expect(game.run('select 0 0 0 1 1 1', 'export-selection none.vox')).rejects.toThrow('holds no voxels');
  });
});

describe('the toolbar', () => {
  test("one tool's depth is not another's", async () => {
    const game = await editing(GROUND, 'edit on', 'tool select', times(4, 'press editor.deeper'));
    expect(await game.above('tool box', click(0, 0))).toEqual(['0,1,0']);
    expect((await game.run('tool select', click(5, 5))).selection.min).toEqual([5, -4, 5]);
  });

  test('another map begins with the first block and depth', async () => {
    const game = await editing('tool box', 'block #102030', 'depth 3', 'new');
    expect(await game.all(click(0, 0))).toEqual(['0 0 0 9a9da3']);
  });

  test("a plugin's own tool may have the name of a brush", async () => {
    const game = await editing();
    const press = (stroke) => stroke.edit({ cell: [7, 7, 7], block: 'stone' });
    game.use('editor').service.addTool({ name: 'sphere', label: 'Mine', hint: '', indicator: 'cell', press });
    expect(await game.above('tool sphere', click(0, 0))).toEqual(['7,7,7']);
  });
});
