import { describe, expect, test } from 'vitest';
import { play } from '../support/headless.js';
import { GROUND } from '../support/scenes.js';

const BALL = { type: 'ball', radius: 0.5 };
const BOX = { type: 'box', size: [1, 1, 1] };
const floating = (position, more) => ({ kind: 'dynamic', shape: BALL, position, gravityScale: 0, ...more });

/** A shot that meets two posts in the same step. */
const SHOT_AT_POSTS = {
  shot: floating([0, 5, 0], { velocity: [20, 0, 0], events: true }),
  left: { kind: 'fixed', shape: BOX, position: [4, 5, -0.6] },
  right: { kind: 'fixed', shape: BOX, position: [4, 5, 0.6] },
};
const CRATE_IN_ZONE = {
  zone: { kind: 'sensor', shape: { type: 'box', size: [4, 4, 4] }, position: [0, 3, 0] },
  crate: { kind: 'dynamic', shape: BOX, position: [0, 1.5, 0] },
};

/**
 * Spawns the bodies, whose ids are then in `kept.ids` by name. `listen` adds a listener that notes what it hears as
 * text, and then runs `act(ctx, contact)`. It returns a function that gives the notes.
 */
async function scene(bodies) {
  const game = await play();
  await game.run(GROUND);
  await game.inWorker((ctx, given, kept) => {
    kept.ids = Object.fromEntries(Object.entries(given).map(([name, body]) => [name, ctx.physics.spawn(body)]));
    kept.notes = [];
  }, bodies);
  async function listen(act = () => {}) {
    const watch = (ctx, kept, run) => {
      const nameOf = (id) => Object.keys(kept.ids).find((name) => kept.ids[name] === id) ?? 'voxels';
      const notes = [];
      ctx.physics.onContact((contact) => {
        notes.push(`${nameOf(contact.entity)} ${contact.started ? '+' : '-'}${nameOf(contact.other)}`);
        run(ctx, contact);
      });
      kept.notes.push(notes);
      return kept.notes.length - 1;
    };
    const index = await game.inWorker(`(ctx, _, kept) => (${watch})(ctx, kept, ${act})`);
    return () => game.inWorker((_, at, kept) => kept.notes[at], index);
  }
  const despawn = (name) => game.inWorker((ctx, given, kept) => ctx.physics.despawn(kept.ids[given]), name);
  return { ...game, listen, despawn };
}

describe('a body that a listener despawns', () => {
  test('reports nothing more, not even an end', async () => {
    const game = await scene(SHOT_AT_POSTS);
    const heard = await game.listen((ctx, { entity }) => ctx.physics.despawn(entity));
    await game.run('tick 30');
    expect(await heard()).toEqual([expect.stringMatching(/^shot \+(left|right)$/)]);
    expect(game.faults).toEqual([]);
  });

  test('is not named to a later listener, at the start or at the end', async () => {
    const game = await scene(CRATE_IN_ZONE);
    const first = await game.listen((ctx, { other }) => ctx.physics.despawn(other));
    const second = await game.listen();
    await game.run('tick 5');
    expect(await first()).toEqual(['zone +crate', 'zone -crate']);
    expect(await second()).toEqual([]);
    expect(game.faults).toEqual([]);
  });

  test('is not named as the other of a second body', async () => {
    const { shot, left, right } = SHOT_AT_POSTS;
    const posts = { left: { ...left, events: true }, right: { ...right, events: true } };
    const game = await scene({ shot: { ...shot, events: false }, ...posts });
    const heard = await game.listen((ctx, { other, started }) => {
      if (started) ctx.entities.destroy(other);
    });
    await game.run('tick 30');
    const [start, ...rest] = await heard();
    expect(rest).toEqual([start.replace('+', '-')]);
    expect(game.faults).toEqual([]);
  });

  test('is taken once, if it is a sensor that two enter at the same time', async () => {
    const game = await scene({ zone: CRATE_IN_ZONE.zone, a: floating([-1, 3, 0]), b: floating([1, 3, 0]) });
    const heard = await game.listen((ctx, { entity }) => ctx.physics.despawn(entity));
    await game.run('tick 5');
    const [start, ...rest] = await heard();
    expect(rest).toEqual([start.replace('+', '-')]);
    expect(game.faults).toEqual([]);
  });
});

describe('a despawn between ticks', () => {
  test.each([
    ['crate', 5],
    ['crate', 300],
    ['zone', 5],
    ['zone', 300],
  ])('of the %s after %i ticks is a leaving of the sensor', async (name, ticks) => {
    const game = await scene(CRATE_IN_ZONE);
    const heard = await game.listen();
    await game.run(`tick ${ticks}`);
    await game.despawn(name);
    await game.run('tick 3');
    expect(await heard()).toEqual(['zone +crate', 'zone -crate']);
  });

  test('ends the contacts of what stood on the body', async () => {
    const game = await scene({
      table: { kind: 'fixed', shape: BOX, position: [0, 20, 0] },
      crate: { kind: 'dynamic', shape: BOX, position: [0, 21, 0], events: true },
    });
    const heard = await game.listen();
    await game.run('tick 300');
    await game.despawn('table');
    await game.run('tick 3');
    expect(await heard()).toEqual(['crate +table', 'crate -table']);
  });

  test('twice over is still refused', async () => {
    const game = await scene(CRATE_IN_ZONE);
    await game.despawn('crate');
    await expect(game.despawn('crate')).rejects.toThrow(/It may have been removed/);
  });
});

describe('a body that attach replaces', () => {
  test('reports no second start in that tick', async () => {
    const game = await scene(SHOT_AT_POSTS);
    const heard = await game.listen((ctx, { entity, started }) => {
      if (!started) return;
      ctx.physics.setVelocity(entity, [0, 0, 0]);
      ctx.physics.attach(entity, { kind: 'fixed', shape: { type: 'ball', radius: 0.1 }, position: [0, 9, 0] });
    });
    await game.run('tick 30');
    const [start, ...rest] = await heard();
    expect(rest).toEqual([start.replace('+', '-')]);
    expect(game.faults).toEqual([]);
  });

  test('enters a sensor once for every listener, if the new body is inside it too', async () => {
    const game = await scene(CRATE_IN_ZONE);
    const first = await game.listen((ctx, { other }) => {
      ctx.physics.attach(other, { kind: 'dynamic', shape: { type: 'ball', radius: 0.5 }, position: [0, 1.5, 0] });
    });
    const second = await game.listen();
    await game.run('tick 10');
    expect(await first()).toEqual(['zone +crate']);
    expect(await second()).toEqual(['zone +crate']);
  });
});
