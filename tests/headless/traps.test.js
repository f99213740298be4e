import { Pose, Transform, readMap } from '@gable/core';
import { describe, expect, test } from 'vitest';
import { Note } from '../fixtures/plugins/script/contract.js';
import { play } from '../support/headless.js';
import { GROUND, standAt } from '../support/scenes.js';

async function withNote() {
  const game = await play();
  const entity = await game.inWorker((ctx, _, kept) => {
    kept.entity = ctx.entities.create();
    ctx.store(kept.Note).add(kept.entity, { count: 1 });
    return kept.entity;
  });
  return { ...game, entity };
}

/** Whether the work raises the map's revision. */
async function raises({ context }, work) {
  const before = context.map.revision;
  await work();
  return context.map.revision > before;
}

describe("the map's revision", () => {
  test('rises when a saved component is written, removed or added, and not for the same values', async () => {
    const game = await withNote();
    const raisedBy = (work) => raises(game, () => game.inWorker(work));
    expect(await raisedBy((ctx, _, { Note, entity }) => ctx.store(Note).set(entity, { count: 2 }))).toBe(true);
    expect(await raisedBy((ctx, _, { Note, entity }) => ctx.store(Note).set(entity, { count: 2 }))).toBe(false);
    expect(await raisedBy((ctx, _, { Note, entity }) => ctx.store(Note).set(entity, { text: 'a' }))).toBe(true);
    expect(await raisedBy((ctx, _, { Note, entity }) => ctx.store(Note).remove(entity))).toBe(true);
    expect(await raisedBy((ctx, _, { Note, entity }) => ctx.store(Note).add(entity))).toBe(true);
  });

  test('rises for a block that is defined and a fixed body that is moved', async () => {
    const game = await play();
    const { id } = await game.run('spawn fixed 0 0 0 1 1 1');
    expect(await raises(game, () => game.context.voxels.define({ name: 'stone', colour: '#123456' }))).toBe(true);
    expect(await raises(game, () => game.inWorker((ctx, body) => ctx.physics.teleport(body, [5, 0, 0]), id))).toBe(
      true,
    );
  });

  test('stays while a character walks and a body falls', async () => {
    const game = await play();
    await game.run(GROUND, standAt(0.5, 0.5), 'spawn dynamic 5 9 5 1 1 1');
    expect(await raises(game, () => game.run('walk 1 0', 'press jump', 'tick 60'))).toBe(false);
  });
});

describe('saved state that is changed in place', () => {
  const stateIn = (game) => game.context.map.snapshot().sections.script?.state;
  const keep = (ctx, initial, kept) => {
    kept.saved = ctx.saved({ version: 1, initial });
    kept.held = kept.saved.value;
  };

  test('is saved, also through a reference that was taken earlier', async () => {
    const game = await play();
    await game.inWorker(keep, { bag: [] });
    expect(stateIn(game)).toBeUndefined();
    expect(await raises(game, () => game.inWorker((_, __, kept) => kept.held.bag.push('key')))).toBe(true);
    expect(stateIn(game)).toEqual({ bag: ['key'] });
  });

  test('is saved also after a second call of ctx.saved', async () => {
    const game = await play();
    await game.inWorker(keep, { gold: 0 });
    await game.inWorker((ctx, _, kept) => {
      ctx.saved({ version: 1, initial: { gold: 0 } });
      kept.held.gold = 2;
    });
    expect(stateIn(game)).toEqual({ gold: 2 });
  });

  test('is saved when it is then given to set', async () => {
    const game = await play();
    await game.inWorker(keep, { gold: 0 });
    await game.inWorker((_, __, { saved }) => {
      saved.value.gold = 5;
      saved.set(saved.value);
    });
    expect(stateIn(game)).toEqual({ gold: 5 });
  });

  test('is saved when its plugin stops in the same batch', async () => {
    const game = await play();
    await game.inWorker(keep, { gold: 0 });
    await game.inWorker((ctx, _, kept) => {
      ctx.ports.order.on(() => {
        kept.held.gold = 7;
      });
    });
    game.use('script').ports.order.send();
    await game.run('plugin script off');
    expect(stateIn(game)).toEqual({ gold: 7 });
  });

  async function withLargeChange() {
    const game = await play();
    await game.inWorker(keep, { cells: Array(50_000).fill(0) });
    await game.inWorker((_, __, kept) => {
      kept.held.cells[49_999] = 1;
    });
    return game;
  }

  test('is looked through a part at a time if it is large, so that no reply takes long', async () => {
    const game = await withLargeChange();
    expect(stateIn(game)).toBeUndefined();
    for (let reply = 0; reply < 26; reply++) await game.run('tick 1');
    expect(stateIn(game).cells.at(-1)).toBe(1);
  });

  test.for(['save a.gable', 'record start'])('is looked through whole for "%s"', async (command) => {
    const game = await withLargeChange();
    await game.run(command);
    expect(stateIn(game).cells.at(-1)).toBe(1);
  });

  test('does not change the first value for the next world', async () => {
    const game = await play();
    const gold = await game.inWorker((ctx) => {
      const initial = { gold: 0 };
      ctx.saved({ version: 1, initial }).value.gold = 9;
      return initial.gold;
    });
    expect(gold).toBe(0);
  });

  test('to what a map cannot hold gives one warning with the cause, and keeps the last good state', async () => {
    const game = await play();
    await game.inWorker(keep, { gold: 0 });
    await game.inWorker((ctx, _, kept) => {
      kept.held.gold = 3;
      ctx.system('simulate', () => {
        kept.held.gold = NaN;
      });
    });
    await game.run('tick 1', 'tick 1');
    expect(game.log).toEqual([expect.stringMatching(/^Plugin "script" has changed its state in place.*not NaN/)]);
    expect(stateIn(game)).toEqual({ gold: 3 });
  });
});

describe('a warning comes once', () => {
  test.for([
    ['set', (store, entity) => store.set(entity, { count: 5 })],
    ['add', (store, entity) => store.add(entity)],
    ['remove', (store, entity) => store.remove(entity)],
    ['write', (store, _, index) => store.write(index)],
  ])('for a replicated component that the main thread changes by %s', async ([, change]) => {
    const { context, entity, log } = await withNote();
    for (let count = 0; count < 3; count++) change(context.store(Note), entity, context.entities.indexOf(entity));
    expect(log).toEqual([expect.stringContaining('changes the replicated component "Note" on the main thread')]);
  });

  test("and not at all for the main thread's own entities and components", async () => {
    const { context, entity, log } = await withNote();
    context.store(Transform).add(context.entities.create());
    context.store(Pose).add(entity);
    expect(log).toEqual([]);
  });

  test('for an action that nobody defined, with the likely name', async () => {
    const game = await play();
    await game.inWorker((ctx) => {
      ctx.system('commands', () => [ctx.actions.pressed('jmup'), ctx.actions.down('jmup'), ctx.actions.vector('mve')]);
      ctx.system('commands', () => [ctx.actions.down('build'), ctx.actions.vector('move')]);
    });
    await game.run('tick 5', 'tick 5');
    expect(game.log).toEqual([
      expect.stringMatching(/^Plugin "script" reads the action "jmup", which nobody has defined. Did you mean "jump"/),
      expect.stringMatching(/^Plugin "script" reads the direction "mve", .* Did you mean "move"/),
    ]);
  });

  test('for a column that is given what a map cannot hold, and the map still opens', async () => {
    const game = await withNote();
    await game.inWorker((ctx, _, { Note, entity }) => {
      ctx.system('simulate', () => {
        const index = ctx.entities.indexOf(entity);
        ctx.store(Note).write(index).count[index] = 1 / 0;
        ctx.store(Note).write(index).text[index] = () => {};
      });
    });
    await game.run('tick 2', 'tick 2', 'save a.gable', 'load a.gable');
    expect(game.log).toEqual([
      expect.stringContaining('Note.count must be'),
      expect.stringContaining('Note.text must be'),
    ]);
    const [{ components }] = readMap(game.files.contents.get('a.gable')).sections.script.entities;
    expect(components.Note).toEqual({ count: 0, text: '' });
  });
});

test('a request that a crash of the worker cuts off rejects', async () => {
  const workers = [];
  function wrapWorker(worker) {
    workers.push(worker);
    return worker;
  }
  const game = await play({ wrapWorker });
  const waiting = game
    .use('bad')
    .ports.never.request()
    .catch((error) => error.message);
  await game.run('tick 1');
  workers[0].terminate();
  await game.run('tick 1');
  expect(await waiting).toContain('the worker was replaced');
});

test("a crash in the engine's own code stops no part of it", async () => {
  let doomed = false;
  function wrapWorker(worker) {
    const listeners = [];
    return {
      ...worker,
      addEventListener(type, listener) {
        if (type === 'message') listeners.push(listener);
        worker.addEventListener(type, listener);
      },
      postMessage(...given) {
        if (!doomed) return worker.postMessage(...given);
        doomed = false;
        const data = { gable: 'fatal', message: 'it trapped', row: { plugin: 'physics', label: 'port physics.get' } };
        for (const listener of listeners) listener({ data });
      },
    };
  }
  const game = await play({ wrapWorker });
  const { id } = await game.run(GROUND, standAt(0.5, 0.5), 'spawn fixed 5 5 5 1 1 1');
  doomed = true;
  expect(await game.context.voxels.get([0, 0, 0])).toBe(1);
  expect((await game.run(`body ${id}`)).position).toEqual([5, 5, 5]);
  expect(game.faults).toEqual([]);
});

test('an entity opens with a field of the greatest depth in a component that this build lacks', async () => {
  const game = await play();
  let deep = 1;
  for (let depth = 0; depth < 64; depth++) deep = [deep];
  const sections = { script: { entities: [{ id: 1, components: { Foreign: { deep } } }] } };
  await game.context.map.open({ ...game.context.map.snapshot(), sections, nextEntity: 2 });
  expect(game.context.map.snapshot().sections).toEqual(sections);
  expect(game.log).toEqual([]);
});

describe('a mistake that would make the map unsavable is refused where it is made', () => {
  test.for([
    [
      'removing the Transform of a body',
      (ctx, id, { core }) => ctx.store(core.Transform).remove(id),
      'cannot be removed',
    ],
    [
      'a Body with no Transform',
      (ctx, _, { core }) => ctx.store(core.Body).add(ctx.entities.create()),
      'needs a Transform',
    ],
    ['a Body with no spec', (ctx, id, { core }) => ctx.store(core.Body).add(id), 'the body must be an object'],
    [
      'a spec that is out of range',
      (ctx, id, { core }) =>
        ctx.store(core.Body).set(id, { spec: { ...ctx.store(core.Body).get(id).spec, friction: -1 } }),
      'friction must be',
    ],
  ])('%s', async ([, mistake, cause]) => {
    const game = await play();
    const { id } = await game.run('spawn fixed 1 2 3 1 1 1');
    await expect(game.inWorker(mistake, id)).rejects.toThrow(cause);
    expect((await game.run('save a.gable', 'load a.gable', `body ${id}`)).position).toEqual([1, 2, 3]);
  });
});

describe('a map opens, and stops no plugin,', () => {
  async function opened(change) {
    const game = await play();
    await game.run(GROUND, standAt(0.5, 0.5));
    const map = structuredClone(game.context.map.snapshot({ session: true }));
    change(map.sections, map.sections.character.entities[0]);
    await game.context.map.open(map);
    await game.run('tick 15');
    expect(game.log).toEqual([]);
    return game;
  }

  test('where a plugin that the build lacks uses the name of one of its components for something else', async () => {
    const other = { entities: [{ id: 99, components: { Note: { count: 'three' } } }] };
    const game = await opened((sections) => Object.assign(sections, { other }));
    expect(game.context.map.snapshot().sections.other).toEqual(other);
  });

  test('where a Body is listed before its Transform', async () => {
    const game = await opened((_, player) => {
      player.components = Object.fromEntries(Object.entries(player.components).reverse());
    });
    expect(await game.feet()).toEqual([0.5, 1, 0.5]);
  });

  test('where something with a Focus lies far outside the world', async () => {
    const far = { id: 99, components: { Transform: { y: 1e17 }, Focus: {} } };
    const game = await opened((sections) => Object.assign(sections, { script: { entities: [far] } }));
    expect(await game.run('rooms')).toEqual([]);
  });

  test("where every number in a character's state is huge", async () => {
    const game = await opened(({ character }, player) => {
      const state = player.components.Character;
      for (const field in state) if (typeof state[field] === 'number') state[field] = 1e308;
      // A character that no player steers keeps its own steering.
      delete character.entities[0].components.Focus;
    });
    expect((await game.states()).character).toBe('on');
  });
});

test("a block is in the palette as soon as the worker's edit has named it", async () => {
  const game = await play();
  const name = await game.inWorker(({ voxels, grid: { palette } }) => {
    voxels.edit({ cell: [0, 0, 0], block: '#ff0000' });
    return palette.blocks[palette.find('#ff0000')].name;
  });
  expect(name).toBe('#ff0000');
});

test('a veto that is the first to name a block is warned once', async () => {
  const game = await play();
  await game.inWorker(({ voxels }) => {
    voxels.veto((edit) => (edit.blockAt(0, 0, 0) === voxels.resolve('#ff4400') ? 'No lava.' : null));
    for (const block of ['stone', 'sand']) voxels.vetoOf({ cell: [0, 0, 0], block });
  });
  expect(game.log).toEqual([expect.stringContaining('"script" is the first to name the block "#ff4400"')]);
});
