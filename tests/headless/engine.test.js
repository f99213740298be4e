import { Transform, readMap } from '@gable/core';
import character from '@gable/plugin-character';
import { describe, expect, test } from 'vitest';
import { Note } from '../fixtures/plugins/script/contract.js';
import { play } from '../support/headless.js';
import { BUNDLED } from '../support/plugins.js';
import { GROUND, standAt } from '../support/scenes.js';

describe('starting', () => {
  test('a game with no plugins has voxels and bodies', async () => {
    const game = await play({ plugins: [] });
    const { id } = await game.run(GROUND, 'spawn dynamic 0 4 0 1 1 1');
    expect((await game.run('tick 120', `body ${id}`)).position[1]).toBeCloseTo(1.5, 1);
    expect(await game.run('plugins')).toEqual([]);
    await expect(game.run('teleport 0 0 0')).rejects.toThrow('There is no command "teleport"');
  });

  test.for(BUNDLED)('$id starts with only what it requires', async (plugin) => {
    const game = await play({ plugins: [plugin] });
    await game.run(GROUND, 'tick 20');
    expect(await game.states()).toEqual(Object.fromEntries([...plugin.requires, plugin].map(({ id }) => [id, 'on'])));
    expect(game.log).toEqual([]);
  });
});

describe('ports', () => {
  test('commands and events keep their order, and inputs and states only their latest value', async () => {
    const game = await play();
    const { ports } = game.use('script');
    const heard = [];
    const states = [];
    ports.heard.on((value) => heard.push(value));
    ports.latest.on((value) => states.push(value));
    await game.inWorker((ctx) => {
      ctx.ports.dial.on((value) => ctx.ports.heard.emit(`dial ${value}`));
      ctx.ports.order.on((value) => [ctx.ports.heard.emit(value), ctx.ports.latest.set(value)]);
    });
    for (const value of [1, 2, 3]) ports.order.send(value);
    for (const value of [7, 8, 9]) ports.dial.set(value);
    await game.context.clock.settle();
    expect(heard).toEqual([1, 2, 3, 'dial 9']);
    expect(states).toEqual([3]);
  });

  test('a refusal rejects that request and leaves the plugin on', async () => {
    const game = await play();
    await expect(game.inWorker((ctx) => ctx.voxels.resolve('stoan'))).rejects.toThrow('Did you mean "stone"?');
    expect((await game.states()).script).toBe('on');
  });

  test('a hundred requests travel in one exchange', async () => {
    let sent = 0;
    const game = await play({
      wrapWorker: (worker) => ({ ...worker, postMessage: (...args) => [sent++, worker.postMessage(...args)] }),
    });
    await game.run(GROUND, 'tick 1');
    sent = 0;
    const hits = await Promise.all(
      Array.from({ length: 100 }, (_, x) =>
        game.context.physics.raycast({ origin: [x / 10, 5, 0], direction: [0, -1, 0] }),
      ),
    );
    expect(hits.map(({ distance }) => distance)).toEqual(Array(100).fill(4));
    expect(sent).toBe(1);
  });
});

describe('entities', () => {
  test('replicated components follow on the main thread, under ids that are never reused', async () => {
    const game = await play();
    const make = (text) =>
      game.inWorker((ctx, given, kept) => {
        const entity = ctx.entities.create();
        ctx.store(kept.Note).add(entity, { count: 2, text: given });
        return entity;
      }, text);
    const first = await make('one');
    expect(game.context.store(Note).get(first)).toEqual({ count: 2, text: 'one' });
    await game.inWorker((ctx, entity) => ctx.entities.destroy(entity), first);
    const second = await make('two');
    expect(second).not.toBe(first);
    expect(game.context.store(Note).all()).toEqual([second]);
    expect(game.context.store(Transform).has(second)).toBe(false);
  });
});

describe('tasks and jobs', () => {
  test('a task does the same amount of work in every tick', async () => {
    const game = await play();
    await game.inWorker((ctx) => {
      ctx.task('lay', function* () {
        for (let x = 0; x < 25; x++) {
          ctx.voxels.edit({ cell: [x, 0, 0], block: 'stone' });
          yield 100;
        }
      });
    });
    const counts = [];
    for (let tick = 0; tick < 4; tick++) counts.push((await game.run('tick 1', 'voxels')).count);
    expect(counts).toEqual([10, 20, 25, 25]);
  });

  test('every edit passes the vetoes and reaches the observers', async () => {
    const game = await play();
    await game.inWorker((ctx, _, kept) => {
      kept.seen = [];
      ctx.voxels.veto((edit) => (edit.blockAt(1, 1, 1) ? 'Not there.' : null));
      ctx.voxels.onEdit(({ boxes }) => kept.seen.push(...boxes));
    });
    const { voxels } = game.context;
    expect(await voxels.edit({ box: { min: [0, 0, 0], max: [2, 2, 2] }, block: 'stone' })).toMatchObject({
      changed: 0,
      refused: 'Not there.',
    });
    expect(await voxels.edit({ cell: [-1, 2, 3], block: 'stone' })).toMatchObject({ changed: 1, refused: null });
    expect(await game.inWorker((_, __, kept) => kept.seen)).toEqual([{ min: [-1, 2, 3], max: [-1, 2, 3] }]);
  });
});

describe('switching plugins while running', () => {
  test('off takes its dependents, commands and entities with it, and on brings them back', async () => {
    const game = await play();
    await game.run(GROUND, standAt(0.5, 0.5), 'press build', 'tick 5');
    const before = await game.run('platforms');
    await game.run('plugin character off', 'tick 5');
    expect(await game.states()).toMatchObject({ character: 'off', builder: 'off', cursor: 'on' });
    await expect(game.run('platforms')).rejects.toThrow('There is no command');
    expect(game.context.store(Transform).all()).toEqual([]);
    expect(await game.run('plugin character on', 'tick 5', 'platforms')).toEqual(before);
    expect(await game.feet()).toEqual([0.5, 1.5, 0.5]);
  });

  test('the section of a plugin that is off, or not in the build, survives a load and a save unchanged', async () => {
    const full = await play();
    await full.run(
      GROUND,
      standAt(0.5, 0.5),
      'press build',
      'tick 5',
      'bad',
      'override occlusion.mode slice',
      'save a.gable',
    );
    const small = await play({ plugins: [character], files: full.files });
    await small.run('load a.gable', 'tick 9', 'save b.gable');
    await full.run('plugin builder off', 'plugin bad off', 'load b.gable', 'tick 9', 'save c.gable');
    const [first, ...later] = ['a', 'b', 'c'].map((name) => readMap(full.files.contents.get(`${name}.gable`)));
    expect(Object.keys(first.sections).sort()).toEqual(['bad', 'builder']);
    for (const map of later) expect([map.sections, map.options]).toEqual([first.sections, first.options]);
    expect(await full.run('plugin builder on', 'platforms')).toHaveLength(1);
  });

  test('saved state is migrated from an older version, and a newer one is refused', async () => {
    const game = await play();
    await game.inWorker((ctx) => ctx.saved({ version: 2, initial: 0 }).set(21));
    await game.run('save a.gable', 'load a.gable');
    expect(await game.inWorker((ctx) => ctx.saved({ version: 3, initial: 0, migrate: (old) => old * 2 }).value)).toBe(
      42,
    );
    await expect(game.inWorker((ctx) => ctx.saved({ version: 1, initial: 0 }).value)).rejects.toThrow(
      'holds version 2',
    );
  });

  test("a map's options hold while it is open", async () => {
    const game = await play();
    await game.run(GROUND, 'override character.height 6', 'save giant.gable', 'new');
    expect(await game.run('options character')).toMatchObject({ height: 1.8 });
    await game.run('load giant.gable', standAt(0, 0));
    expect((await game.run(`body ${(await game.run('player')).id}`)).position[1]).toBe(4);
  });
});
