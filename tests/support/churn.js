// A world that changes in the same way for the same seed. It needs no test runner, so a child process can use it too.
import { chunkKey, emptyMap } from '@gable/core';
import { Gold, checkpointOf } from './checkpoint.js';

export function randomFrom(seed) {
  let state = seed * 7919 + 1;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

export const recordOf = (id, name = id) => ({
  id,
  name,
  owner: null,
  createdAt: 0,
  roles: [],
  bans: [],
  locked: false,
});

/** A chunk of so many runs, which takes four bytes for each. */
export function stripedChunk(runs, block) {
  const packed = new Uint16Array(2 * runs);
  for (let run = 0; run < runs; run++) packed.set([32 ** 3 / runs, run % 2 === 0 ? block : 0], 2 * run);
  return packed;
}

/** `step` changes chunks, entities and a section, and gives the change set since the last step. Its tick counts them. */
export function churn(seed, runs = 64) {
  const random = randomFrom(seed);
  const world = checkpointOf(emptyMap());
  const living = [];
  let token;
  function step() {
    const { entities, checkpoint } = world;
    const chunks = [0, 1, 2].map(() => [
      chunkKey(random(12), 0, 0),
      random(4) === 0 ? null : stripedChunk(runs, 1 + random(3)),
    ]);
    const made = entities.create('bank', { keep: random(2) === 0 ? 'session' : 'map' });
    entities.store(Gold).add(made, { coins: random(100) });
    living.push(made);
    entities.store(Gold).set(living[random(living.length)], { coins: random(100) });
    if (living.length > 5) entities.destroy(living.splice(random(living.length), 1)[0]);
    world.reply({
      chunks,
      sections: [['bank', { version: 1, state: random(1000), game: { version: 1, state: checkpoint.tick } }]],
    });
    const changes = checkpoint.changesSince(token, true);
    token = changes.token;
    return changes;
  }
  return { ...world, step, map: () => world.snapshot(true) };
}
