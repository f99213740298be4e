import { seededRandom } from '@gable/core';
import { expect, test } from 'vitest';
import { click, drag, editing, shifted } from '../support/editing.js';
import { GROUND, stone } from '../support/scenes.js';

test('it forgets its oldest steps beyond its memory, and a new edit ends the redos', async () => {
  const game = await editing(GROUND, 'set editor.historyMegabytes 0.001');
  const { history } = await game.run(...Array.from({ length: 20 }, (_, x) => click(x, 0)));
  expect(history.undo).toBe(7);
  expect((await game.run('undo', 'undo', click(0, 5))).history).toMatchObject({ undo: 6, redo: 0 });
});

test('undoing a spawn point leaves a zone that was added after it', async () => {
  const game = await editing(GROUND, 'tool spawn', click(0, 0), 'zone hall -3 1 -3 3 4 3');
  expect(await game.run('undo', 'markers')).toMatchObject([{ kind: 'zone' }]);
  expect(await game.run('redo', 'markers')).toMatchObject([{ kind: 'spawn' }, { kind: 'zone' }]);
});

test('it survives switching the cursor off and on, and so do the selection and the clipboard', async () => {
  const game = await editing(stone(0, 0, 0, 0, 0, 0), 'fill 3 0 0 3 0 0 sand');
  const first = await game.all();
  await game.run('select 0 0 0 0 0 0', 'copy', 'move 3 0 0', 'plugin cursor off', 'plugin cursor on');
  expect(await game.count('move 1 0 0', 'paste 9 0 0')).toBe(3);
  expect(await game.all('undo', 'undo', 'undo')).toEqual(first);
});

test('it does not outlive a map that was replaced while the editor was off', async () => {
  const game = await editing(click(0, 0), 'plugin cursor off', 'new', stone(0, 0, 0, 0, 0, 0), 'plugin cursor on');
  expect(await game.count('undo')).toBe(1);
});

/** Makes seeded changes of every kind that the history holds. */
function randomChanges(game, seed) {
  const random = seededRandom(seed);
  const whole = (from, to) => from + Math.floor(random() * (to - from + 1));
  const one = (list) => list[whole(0, list.length - 1)];
  const spot = () => [whole(-6, 6), whole(-6, 6)];
  const cell = () => [whole(-6, 6), whole(-2, 2), whole(-6, 6)];
  const editor = () => game.use('editor').service;
  /** Some of these may have nothing to work on. */
  const attempt = (...lines) =>
    game.run(...lines).catch((error) => {
      if (!/^(Nothing|No voxel|There is no ")/.test(error.message)) throw error;
    });

  function stroke() {
    const tool = one([
      'place',
      'remove',
      'paint',
      'box',
      'line',
      'fill',
      'spawn',
      'zone',
      'sphere',
      'cylinder',
      'replace',
    ]);
    const fields = [`block ${one(['sand', 'stairs', 'screw'])}`, `depth ${whole(1, 3)}`, `brush-size ${whole(1, 5)}`];
    const dragged = drag(spot(), spot(), spot());
    return game.run(`tool ${tool}`, fields, random() < 0.3 ? shifted(dragged) : dragged);
  }
  const select = () =>
    game.run(`select ${whole(-6, 0)} ${whole(-2, 1)} ${whole(-6, 0)} ${whole(0, 6)} 4 ${whole(0, 6)}`);
  const move = () => one([`move ${whole(-3, 3)} ${whole(-1, 1)} ${whole(-3, 3)}`, 'rotate', `mirror ${one('xyz')}`]);
  const others = ['copy', 'delete', 'put-down', 'put-back', 'hollow-selection', 'undo', 'redo'];
  function changeMarkers() {
    const markers = game.context.map.markers.filter(() => random() < 0.9);
    const added = { kind: 'prop', name: one(['a', 'b']), position: cell(), data: { yaw: whole(0, 359) } };
    return editor().change(({ setMarkers }) => setMarkers(markers.toSpliced(whole(0, markers.length), 0, added)));
  }
  function changeData() {
    const entity = random() < 0.8 ? { components: { Note: { text: `made ${whole(0, 999)}` } } } : null;
    const data = [{ plugin: 'script', cell: cell(), entity }];
    return editor().change(({ edit }) => edit({ patch: new Map(), data }));
  }
  const kinds = [
    stroke,
    stroke,
    select,
    () => attempt(move(), move()),
    () => attempt(move(), move()),
    () => attempt(one(others)),
    () => attempt('copy', `paste ${cell().join(' ')}`),
    changeMarkers,
    changeData,
  ];
  return { cell, whole, next: () => one(kinds)() };
}

/** A small map with markers and data, and what tells all of its state. */
async function furnished(seed) {
  const game = await editing(stone(-6, -2, -6, 6, 0, 6), 'prop crate 0.1 1 0.7', 'zone hall -1 1 -1 1 2 1');
  const shape = [
    [0, 0, 0, 16, 8, 16],
    [0, 8, 0, 4, 16, 12],
  ];
  await game.context.voxels.define({ name: 'screw', shape });
  const changes = randomChanges(game, seed);
  for (let count = 0; count < 40; count++) await game.note(changes.cell(), `first ${count}`);
  async function state() {
    const notes = await game.notes();
    const { chunks, markers, sections } = game.context.map.snapshot();
    return { chunks, markers, notes, entities: sections.script?.entities };
  }
  return { game, changes, state };
}

test.for([1, 2, 3, 4])(
  'any changes and as many undos give the first map, and as many redos the last (seed %i)',
  async (seed) => {
    const { game, changes, state } = await furnished(seed);
    const first = await state();
    for (let round = 0; round < 80; round++) {
      await changes.next();
      if (round === 40) await game.run('plugin cursor off', 'plugin cursor on');
    }
    const last = await state();
    const { undo } = (await game.run('editor')).history;
    expect(undo).toBeGreaterThan(40);
    await game.run(Array(undo).fill('undo'));
    expect(await state()).toEqual(first);
    await game.run(Array(undo).fill('redo'));
    expect(await state()).toEqual(last);
    await game.run('save a.gable', 'new', 'load a.gable');
    expect(await state()).toEqual(last);
  },
);

test.for([1, 2])('a selection that wanders and comes back changes nothing, with no undo (seed %i)', async (seed) => {
  const { game, changes, state } = await furnished(seed);
  await game.run('fill -2 1 -2 0 2 -2 screw', 'select -3 -1 -2 1 3 1');
  const first = await state();
  const back = [];
  for (let round = 0; round < 20; round++) {
    const by = [changes.whole(-3, 3), changes.whole(-1, 1), changes.whole(-3, 3)];
    const mirror = `mirror ${'xyz'[changes.whole(0, 2)]}`;
    await game.run(`move ${by.join(' ')}`, mirror, 'rotate');
    back.unshift('rotate', 'rotate', 'rotate', mirror, `move ${by.map((part) => -part).join(' ')}`);
  }
  await game.run(back);
  expect(await state()).toEqual(first);
});
