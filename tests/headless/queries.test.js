import * as core from '@gable/core';
import { describe, expect, test } from 'vitest';
import { Note } from '../fixtures/plugins/script/contract.js';
import { play } from '../support/headless.js';

/** Each runs a function as `(ctx, core)` with a plugin's context on one thread. */
const THREADS = {
  worker: (game, work) => game.inWorker(`(ctx, _, kept) => (${work})(ctx, kept.core)`),
  main: (game, work) => work(game.context, core),
};

describe.for(Object.keys(THREADS))('on the %s thread', (thread) => {
  const run = async (work) => THREADS[thread](await play(), work);

  test('a query takes components or their stores, with Not, Or and And', async () => {
    const found = await run((ctx, { And, Not, Or, component, query }) => {
      const [A, B] = ['A', 'B'].map((name) => component(name, { value: 0 }));
      const names = new Map();
      for (const held of [[A], [B], [A, B]]) {
        const entity = ctx.entities.create();
        for (const one of held) ctx.store(one).add(entity);
        names.set(ctx.entities.indexOf(entity), held.map(({ name }) => name).join(''));
      }
      const queries = [[A], [ctx.store(A)], [A, Not(B)], [ctx.store(B), Not(ctx.store(A))], [Or(A, B)], [And(A, B)]];
      const named = (indexes) => Array.from(indexes, (index) => names.get(index)).sort();
      return queries.map((terms) => [named(query(ctx.world, terms)), named(ctx.select(...terms))]);
    });
    const expected = [['A', 'AB'], ['A', 'AB'], ['A'], ['B'], ['A', 'AB', 'B'], ['AB']];
    expect(found).toEqual(expected.map((names) => [names, names]));
  });

  test('a selection is current at once, also for Not', async () => {
    const sizes = await run((ctx, { Not, component }) => {
      const [a, b] = ['A', 'B'].map((name) => ctx.store(component(name, {})));
      const selected = ctx.select(a, Not(b));
      const entity = ctx.entities.create();
      const steps = [
        () => a.add(entity),
        () => b.add(entity),
        () => b.remove(entity),
        () => ctx.entities.destroy(entity),
      ];
      return steps.map((step) => {
        step();
        return selected.length;
      });
    });
    expect(sizes).toEqual([1, 0, 1, 0]);
  });

  test('a loop over a query may destroy and make entities, and skips none', async () => {
    const counts = await run((ctx, { component, query }) => {
      const store = ctx.store(component('A', { number: 0 }));
      for (let number = 0; number < 600; number++) store.add(ctx.entities.create(), { number });
      const seen = new Set();
      for (const index of query(ctx.world, [store])) {
        seen.add(store.number[index]);
        const even = store.number[index] % 2 === 0;
        ctx.entities.destroy(ctx.entities.idOf(index));
        if (even) store.add(ctx.entities.create(), { number: -1 });
      }
      return [seen.size, seen.has(-1), query(ctx.world, [store]).length];
    });
    expect(counts).toEqual([600, false, 300]);
  });

  test('a loop that only adds entities goes on to them', async () => {
    const visits = await run((ctx, { component }) => {
      const store = ctx.store(component('A', {}));
      const selected = ctx.select(store);
      const visited = [];
      store.add(ctx.entities.create());
      for (const index of selected) {
        visited.push(index);
        if (selected.length < 5) store.add(ctx.entities.create());
      }
      return new Set(visited).size;
    });
    expect(visits).toBe(5);
  });

  test('a loop never meets an entity that has gone, also when it lies within another over the same list', async () => {
    const pairs = await run((ctx, { component }) => {
      const store = ctx.store(component('A', { twin: 0 }));
      for (let number = 0; number < 100; number++) store.add(ctx.entities.create(), { twin: number % 50 });
      const selected = ctx.select(store);
      let found = 0;
      for (const first of selected) {
        for (const second of selected) {
          if (first === second || store.twin[first] !== store.twin[second]) continue;
          for (const index of [first, second]) ctx.entities.destroy(ctx.entities.idOf(index));
          found++;
          break;
        }
      }
      return [found, selected.length];
    });
    expect(pairs).toEqual([50, 0]);
  });

  test("a query's result that is kept stays current", async () => {
    const sizes = await run((ctx, { component, query }) => {
      const store = ctx.store(component('A', {}));
      const list = query(ctx.world, [store]);
      store.add(ctx.entities.create());
      const before = list.length;
      ctx.entities.destroy(ctx.entities.idOf(list[0]));
      return [before, list.length];
    });
    expect(sizes).toEqual([1, 0]);
  });

  test('each reader of a store hears what was written and removed since its own last look', async () => {
    const looks = await run((ctx, { component }) => {
      const A = component('A', { value: 0 });
      const store = ctx.store(A);
      const [first, second, third] = [1, 2, 3].map(() => ctx.entities.create());
      const place = (entity) => [first, second, third].indexOf(entity);
      function look(reader) {
        const { written, removed } = reader.take();
        return [written.map(ctx.entities.idOf).map(place).sort(), removed.map(({ entity }) => place(entity))];
      }
      for (const entity of [first, second]) store.add(entity);
      const eager = ctx.changes(A);
      const lazy = ctx.changes(store);
      const seen = [look(eager), look(eager)];
      store.set(first, { value: 1 });
      store.write(ctx.entities.indexOf(first));
      ctx.entities.destroy(second);
      store.add(third);
      store.remove(third);
      return [...seen, look(eager), look(lazy)];
    });
    expect(looks).toEqual([
      [[0, 1], []],
      [[], []],
      [[0], [1]],
      [[0], []],
    ]);
  });
});

test("on the main thread, queries and readers follow the worker's entities", async () => {
  const game = await play();
  const { context } = game;
  const kept = core.query(context.world, [Note]);
  const reader = context.changes(Note);
  const entity = await game.inWorker((ctx, _, { Note }) => {
    const made = ctx.entities.create();
    ctx.store(Note).add(made);
    return made;
  });
  const index = context.entities.indexOf(entity);
  expect(kept).toEqual([index]);
  expect(reader.take()).toEqual({ written: [index], removed: [] });
  await game.run('new');
  expect(reader.take()).toEqual({ written: [], removed: [{ index, entity }] });
  expect(core.query(context.world, [Note])).toEqual([]);
});

test('a reader of poses hears only of the bodies that move', async () => {
  const game = await play();
  await game.run('fill -9 0 -9 9 0 9 stone', 'spawn dynamic 0 1.5 0 1 1 1', 'tick 300');
  const { id } = await game.run('spawn dynamic 5 90 5 1 1 1');
  const reader = game.context.changes(core.Pose);
  expect(reader.take().written).toHaveLength(2);
  await game.run('tick 3');
  expect(reader.take().written).toEqual([game.context.entities.indexOf(id)]);
});
