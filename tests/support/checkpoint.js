import { component, emptyMap, physics } from '@gable/core';
import { Entities, drainChanges } from '@gable/core/host';
import { Checkpoint } from '../../packages/core/dist/supervisor/checkpoint.js';

export const Gold = component('Gold', { coins: 0, purse: null }, { saved: true });
export const Glint = component('Glint', { strength: 0 }, { replicated: true });
const COMPONENTS = [...physics.components, Gold, Glint];

export const chunkOf = (block) => Uint16Array.of(32 ** 3, block);

/** A checkpoint, and the worker's entities that feed it. `reply` acknowledges their changes along with those given. */
export function checkpointOf(map = emptyMap()) {
  const checkpoint = new Checkpoint(map, COMPONENTS);
  const entities = new Entities(COMPONENTS, true);
  entities.nextId = map.nextEntity;
  function reply(given = {}) {
    const changes = { chunks: [], sections: [], entities: drainChanges(entities), nextEntity: entities.nextId };
    return checkpoint.apply(structuredClone({ tick: checkpoint.tick + 1, changes: { ...changes, ...given } }));
  }
  return { checkpoint, entities, reply, snapshot: (session = false) => checkpoint.snapshot(session) };
}
