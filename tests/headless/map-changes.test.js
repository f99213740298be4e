import { applyMapChanges, chunkKey, seededRandom } from '@gable/core';
import { expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { GROUND, standAt } from '../support/scenes.js';

/** Keeps a copy of the map by change sets alone. */
function follower({ map }, session) {
  let token;
  let copy;
  return () => {
    const changes = map.changesSince(token, { session });
    token = changes.token;
    copy = applyMapChanges(copy, structuredClone(changes));
    return copy;
  };
}

test.for([
  ['with an edge', GROUND],
  ['without one', 'worldgen 7'],
])('in a world %s, readers that look at different times each keep an exact copy', async ([, start]) => {
  const game = await play();
  const { context } = game;
  const random = seededRandom(start.length);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const near = () => Math.floor(random() * 80) - 40;
  const steps = [
    () => `fill ${near()} 0 ${near()} ${near()} 2 0 ${pick(['air', 'sand', `#0000${10 + Math.abs(near())}`])}`,
    () => `spawn ${pick(['dynamic', 'fixed'])} ${near()} 70 ${near()} 1 1 1`,
    () => `teleport ${near()} 70 0`,
    () => `press ${pick(['build', 'unbuild'])}`,
    () => `plugin ${pick(['builder', 'character', 'bad'])} ${pick(['on', 'on', 'off'])}`,
    () => `override character.speed ${Math.abs(near())}`,
    () => `zone room${near()} 0 0 0 4 4 4`,
    () => pick(['bad', 'bad', 'bad', 'record start']),
    () => 'tick 20',
    () => 'tick 2',
  ];
  await game.run(start);
  const readers = [1, 3, 20].map((every) => ({ every, session: every !== 3 }));
  const looks = readers.map(({ session }) => follower(context, session));
  for (let step = 1; step <= 120; step++) {
    // A plugin that is off has no commands and no actions.
    await game.run(pick(steps)()).catch((error) => expect(error.message).toMatch(/^There is no (command|action)/));
    await context.clock.settle();
    for (const [index, { every, session }] of readers.entries()) {
      if (step % every === 0) expect(looks[index]()).toEqual(context.map.snapshot({ session }));
    }
  }
});

test('a change set lists what changed, and nothing of the rest', async () => {
  const game = await play();
  const { map } = game.context;
  await game.run('fill -200 0 -200 200 0 200 stone', standAt(0.5, 0.5));
  await game.inWorker((ctx) => {
    for (let x = 0; x < 500; x++)
      ctx.physics.spawn({ kind: 'fixed', shape: { type: 'ball', radius: 1 }, position: [x, 40, 0] });
  });
  const first = map.changesSince();
  expect(first.whole).toBe(true);
  expect(first.entities.size).toBe(500);

  await game.run('fill 40 1 40 40 1 40 sand', 'despawn 7', 'bad', 'tick 5');
  const { token, ...changes } = map.changesSince(first.token);
  expect(changes).toEqual({
    whole: false,
    tick: 35,
    seed: 0,
    nextEntity: 502,
    chunks: new Map([[chunkKey(1, 0, 1), expect.any(Uint16Array)]]),
    edits: new Map(),
    entities: new Map([[7, null]]),
    sections: new Map([['bad', { version: 1, state: { asked: 1 } }]]),
  });
  expect(map.changesSince(token).chunks.size).toBe(0);
  // A token can be used again, as after a save that failed.
  expect(map.changesSince(first.token).chunks.size).toBe(1);
});

test('a token of another world, or one that is no token, gives everything', async () => {
  const game = await play();
  const { token } = game.context.map.changesSince();
  await game.run('new', GROUND);
  for (const stale of [token, '', 'nonsense:1']) {
    expect(game.context.map.changesSince(stale)).toMatchObject({ whole: true, chunks: { size: 4 } });
  }
});
