import { MapBuilder, option, writeMap } from '@gable/core';
import { describe, expect, test } from 'vitest';
import { closeTo, memoryFiles, play } from '../support/headless.js';
import { GROUND, house, standAt } from '../support/scenes.js';

const over = (x, z) => `aim ${x + 0.5} 40 ${z + 0.5} 0 -1 0`;
const click = (x, z) => [over(x, z), 'press use', 'editor'];
const drag = (from, to) => [over(...from), 'hold use', over(...to), 'tick 0', 'release use', 'editor'];
const press = (name) => [`press editor.${name}`, 'editor'];

async function editing(...lines) {
  const game = await play();
  await game.run(GROUND, 'edit on', ...lines);
  return { ...game, editor: game.use('editor').service, markers: (...more) => game.run(...more, 'markers') };
}

const COIN = { kind: 'coin', label: 'Coin', lift: 1, fields: { worth: option.integer(5) } };

describe('markers as objects', () => {
  test("a declared kind gets a tool, and its markers get names and their fields' defaults", async () => {
    const game = await editing();
    game.editor.addMarkerKind(COIN);
    expect(await game.markers('tool coin', click(1, 1), click(5, 1))).toEqual([
      { kind: 'coin', name: 'coin', position: [1.5, 2, 1.5], data: { worth: 5 } },
      { kind: 'coin', name: 'coin 2', position: [5.5, 2, 1.5], data: { worth: 5 } },
    ]);
  });

  test('a kind leaves with its declaration, and its markers can still be deleted', async () => {
    const game = await editing();
    const remove = game.editor.addMarkerKind(COIN);
    await game.run('tool coin', click(1, 1));
    remove();
    await expect(game.run('tool coin')).rejects.toThrow('There is no tool "coin"');
    expect(await game.markers('tool object', click(1, 1), press('delete'))).toEqual([]);
  });

  test.each([
    [{ kind: '' }, 'kind is empty'],
    [{ colour: 'gold' }, 'The colour of the marker kind "coin"'],
    [{ fields: { worth: 5 } }, 'field "worth"'],
    [{ kind: 'box' }, 'There is a tool "box" already'],
  ])('a declaration with %o is refused', async (wrong, message) => {
    const game = await editing();
    expect(() => game.editor.addMarkerKind({ ...COIN, ...wrong })).toThrow(message);
  });

  test('a second click selects, and neither removes nor adds', async () => {
    const game = await editing('tool prop', click(3, 3), 'tool zone', drag([8, 8], [12, 12]));
    const before = await game.markers();
    expect(await game.markers('tool prop', click(3, 3), 'tool zone', click(10, 9))).toEqual(before);
    expect(await game.markers(press('delete'))).toEqual([before[0]]);
  });

  test('a drag carries a marker and is one step, and the selection follows an undo', async () => {
    const game = await editing('tool prop', click(3, 3), 'tool object');
    await game.run(press('deselect'));
    expect((await game.markers(drag([3, 3], [9, 5])))[0].position).toEqual([9.5, 1, 5.5]);
    expect((await game.markers('undo'))[0].position).toEqual([3.5, 1, 3.5]);
    expect((await game.markers(press('rotate')))[0].data).toEqual({ yaw: 90 });
  });

  test('a marker is clicked against the sky, but not through a roof unless that is sliced away', async () => {
    const game = await editing(house(0, 0, 6, 6, 4), 'prop a 3.5 1 3.5', 'prop b 50 20 50', 'tool object');
    const names = async (...lines) => (await game.markers(...lines, press('delete'))).map(({ name }) => name);
    expect(await names('aim 50 10 50 0 1 0', 'press use', 'editor')).toEqual(['a']);
    expect(await names(click(3, 3))).toEqual(['a']);
    expect(await names('cutaway slice 2', 'tick 1', click(3, 3))).toEqual([]);
  });

  test('a zone turns about its middle, and four turns bring it back', async () => {
    const game = await editing('tool zone', drag([0, 0], [5, 2]));
    const before = await game.markers();
    expect((await game.markers(press('rotate')))[0]).toMatchObject({ position: [1, 1, -1], data: { max: [3, 3, 4] } });
    expect(await game.markers(press('rotate'), press('rotate'), press('rotate'))).toEqual(before);
  });

  test('a marker placed on a slab stands on it', async () => {
    const game = await editing('fill 2 1 2 2 1 2 slab', 'tool spawn', click(2, 2));
    expect(await game.markers()).toEqual([{ kind: 'spawn', position: [2.5, 1.5, 2.5] }]);
  });
});

describe('solid props', () => {
  const BENCH = { min: [-2, 0, -0.25], max: [2, 1.5, 0.25] };
  const prop = (data) => ({ kind: 'prop', name: 'bench', position: [0, 1, 0], data });

  async function gameWith(data) {
    const map = new MapBuilder();
    for (let x = -9; x <= 9; x++) for (let z = -9; z <= 9; z++) map.set(x, 0, z, 'stone');
    const files = memoryFiles(new Map([['map.gable', writeMap(map.build({ markers: [prop(data)] }))]]));
    const game = await play({ files });
    await game.run('load map.gable', 'tick 1');
    const ray = (x, z) => ({ origin: [x, 20, z], direction: [0, -1, 0] });
    return { ...game, heightAt: async (x, z) => (await game.context.physics.raycast(ray(x, z))).point[1] };
  }

  test('it stops the player', async () => {
    const game = await gameWith({ solid: true, bounds: BENCH });
    const feet = await game.feet(standAt(0, 4), 'walk 0 -1', 'tick 90');
    expect(feet).toEqual(closeTo([0, 1, 0.66], 1));
  });

  test('its box turns and grows with it', async () => {
    const game = await gameWith({ solid: true, bounds: BENCH, yaw: 90, scale: 2 });
    expect(await game.heightAt(0, 3.9)).toBeCloseTo(4);
    expect(await game.heightAt(1, 0)).toBeCloseTo(1);
  });

  test.each([[undefined], ['wide'], [{ min: [1, 1, 1], max: [0, 0, 0] }]])(
    'with the bounds %o it fills a cell',
    async (bounds) => {
      const game = await gameWith({ solid: true, ...(bounds && { bounds }) });
      expect(await game.heightAt(0.4, 0.4)).toBeCloseTo(2);
    },
  );

  test('its body follows the marker, is not doubled by a saved game, and is left out of the map', async () => {
    const game = await gameWith({ solid: true, bounds: BENCH });
    const { map } = game.context;
    expect(map.snapshot().sections.models?.entities ?? []).toEqual([]);
    await map.open(map.snapshot({ session: true }));
    await game.run('tick 2');
    expect(map.snapshot({ session: true }).sections.models.entities).toHaveLength(1);
    await map.setMarkers([prop({ bounds: BENCH })]);
    await game.run('tick 2');
    expect(await game.heightAt(0, 0)).toBeCloseTo(1);
  });
});

describe("the editor's cutaway", () => {
  async function indoors() {
    const game = await play();
    await game.run(GROUND, house(0, 0, 8, 8, 4), standAt(4, 4));
    return { ...game, picked: async (...lines) => (await game.run(...lines, 'tick 12', over(4, 3), 'cursor')).cell[1] };
  }

  test('the roof is whole while editing, unless the designer chooses otherwise', async () => {
    const { picked } = await indoors();
    expect(await picked()).toBe(0);
    expect(await picked('edit on')).toBe(4);
    expect(await picked('cutaway play')).toBe(0);
    expect(await picked('cutaway none', 'edit off')).toBe(0);
  });

  test('a slice is moved by keys, changes no option and ends with editing', async () => {
    const game = await indoors();
    const options = await game.run('options occlusion');
    expect(await game.picked('edit on', 'cutaway slice 3')).toBe(0);
    expect(await game.run('hidden 0 0 0 0 9 0')).toEqual([[0, 4, 0]]);
    expect(await game.picked('press slice.up')).toBe(4);
    expect(await game.run('options occlusion')).toEqual(options);
    expect(await game.picked('cutaway slice 1', 'edit off', 'set occlusion.mode none')).toBe(4);
  });

  test('a slice does not outlive the editor', async () => {
    const { picked } = await indoors();
    expect(await picked('set occlusion.mode none', 'edit on', 'cutaway slice 1', 'tick 1', 'plugin editor off')).toBe(
      4,
    );
  });
});
