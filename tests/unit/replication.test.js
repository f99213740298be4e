import { component, physics } from '@gable/core';
import { Entities, drainChanges } from '@gable/core/host';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges } from '../../packages/core/dist/ecs/replication.js';

const Shown = component('Shown', { count: 0, label: '' }, { replicated: true });
const Secret = component('Secret', { count: 0 }, { saved: true });
const Scratch = component('Scratch', { count: 0 });
const COMPONENTS = [...physics.components, Shown, Secret];

function threads() {
  const worker = new Entities(COMPONENTS, true);
  const main = new Entities(COMPONENTS, false);
  function exchange() {
    const changes = structuredClone(drainChanges(worker));
    applyChanges(main, changes, ({ replicated }) => replicated);
    return changes;
  }
  return { worker, main, exchange };
}

const rowsOf = (entities) => {
  const store = entities.store(Shown);
  return store.all().map((entity) => [entity, store.get(entity)]);
};

test('only the rows that were written travel', () => {
  const { worker, exchange } = threads();
  const entities = Array.from({ length: 1000 }, () => worker.create('a'));
  for (const entity of entities) worker.store(Shown).add(entity);
  exchange();
  worker.store(Shown).set(entities[500], { count: 7 });
  expect(exchange().components).toMatchObject([{ name: 'Shown', count: 1, numbers: Float64Array.of(501, 7) }]);
  expect(exchange()).toEqual({ destroyed: [], components: [] });
});

test('a component that is only saved is not mirrored, and a plain one does not travel at all', () => {
  const { worker, main, exchange } = threads();
  const entity = worker.create('a');
  for (const one of [Shown, Secret, Scratch]) worker.store(one).add(entity);
  expect(exchange().components.map(({ name }) => name)).toEqual(['Origin', 'Shown', 'Secret']);
  expect(main.store(Secret).has(entity)).toBe(false);
});

test('after any run of changes, however it is cut into exchanges, the mirror is the same', () => {
  const step = fc.tuple(fc.constantFrom('create', 'destroy', 'add', 'remove', 'write', 'exchange'), fc.nat(99));
  const property = fc.property(fc.array(step, { maxLength: 120, size: 'max' }), (steps) => {
    const { worker, main, exchange } = threads();
    const store = worker.store(Shown);
    for (const [what, number] of steps) {
      const entity = worker.ids()[number % worker.size];
      if (what === 'exchange') exchange();
      else if (what === 'create' || entity === undefined) worker.create('a');
      else if (what === 'destroy') worker.destroy(entity);
      else if (what === 'remove') store.remove(entity);
      else if (what === 'add' || !store.has(entity)) store.add(entity, { label: `no. ${number}` });
      else store.write(worker.indexOf(entity)).count[worker.indexOf(entity)] = number;
    }
    exchange();
    expect(rowsOf(main)).toEqual(rowsOf(worker));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
