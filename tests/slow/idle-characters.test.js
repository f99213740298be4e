import { describe, expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { arm, exported } from '../support/gltf-files.js';
import { GROUND } from '../support/scenes.js';

const open = useScreens();
const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 3));
const MODEL = { model: 'arm.glb', holds: { hand: 'tool.glb' }, idleClip: '', walkClip: '', jumpClip: '', fallClip: '' };
const FIGURE_BOXES = 13;
const TUNIC = 0xe4572e;
const isRed = ([red, green, blue]) => red > 110 && green < 50 && blue < 50;

/** Runs in the page. Counts the rows that are written in three frames. */
async function countWrites() {
  const { context, drawn } = window.gable;
  const { Appearance, Pose, Silhouette } = window.core;
  const stores = [Pose, Appearance, Silhouette, window.models];
  window.readers ??= stores.map((store) => context.changes(store));
  for (const reader of window.readers) reader.take();
  for (let frame = 0; frame < 3; frame++) await drawn();
  return window.readers.reduce((sum, reader) => sum + reader.take().written.length, 0);
}

/** Runs in the page. Describes the entities that draw characters, oldest first: a trunk or a model, then the rest. */
function describeParts() {
  const { context } = window.gable;
  const { Appearance, Pose, Silhouette } = window.core;
  const { models } = window;
  const own = [...context.store(Appearance).all(), ...models.all()].filter((entity) => entity < 0);
  return own.map((entity) => {
    const pose = context.store(Pose).get(entity);
    return {
      ...context.store(Appearance).get(entity),
      ...models.get(entity),
      place: pose ? [pose.x, pose.y, pose.z] : null,
      rotation: pose ? [pose.qx, pose.qy, pose.qz, pose.qw] : null,
      stretch: pose?.sy,
      silhouette: context.store(Silhouette).has(entity),
    };
  });
}

/** A player who stands at 0, 1, 0, and whose picture has come to rest. */
async function standing(options = {}) {
  const body = Buffer.from(await exported(arm()));
  const gate = { opened: Promise.resolve() };
  const before = (page) => page.route('**/*.glb', (route) => gate.opened.then(() => route.fulfill({ body })));
  const game = await open({ before, viewport: { width: 240, height: 240 } });
  const { page, run, drawn } = game;
  const writes = () => page.evaluate(countWrites);
  const parts = () => page.evaluate(describeParts);
  const rest = () => expect.poll(writes, PATIENTLY).toBe(0);
  const setOptions = (values) =>
    page.evaluate((given) => window.gable.context.plugins.setOptions('character', given), values);

  /** Runs a function in the worker as `(characters, player, ctx, core)`. */
  function inWorker(work) {
    const source = `(ctx, _, kept) => {
      const characters = ctx.find('character').service;
      kept.player ??= characters.player();
      return (${work})(characters, kept.player, ctx, kept.core);
    }`;
    return page.evaluate((request) => window.gable.use('script').ports.run.request(request), { source });
  }

  /** The parts as they are two frames from now, which is too soon for anything to have eased into place. */
  async function atOnce() {
    await drawn();
    return parts();
  }

  async function atRest() {
    await drawn();
    await rest();
    return parts();
  }

  await page.evaluate(() => {
    window.models = window.gable.use('models').service.store;
  });
  await setOptions(options);
  await run(GROUND, 'model arm.glb', 'model tool.glb', 'teleport 0 1 0', 'tick 30', 'camera 0 -10 18 0 3 0');
  await atRest();
  return { ...game, gate, writes, parts, setOptions, inWorker, atOnce, atRest };
}

describe.for([
  { name: 'a figure', options: {}, count: FIGURE_BOXES },
  { name: 'a model that holds a tool', options: MODEL, count: 2 },
])('$name', ({ options, count }) => {
  test('writes no rows while it stands, although time passes and another character walks', async () => {
    const { page, run, inWorker, parts, writes, atRest } = await standing(options);
    expect(await parts()).toHaveLength(count);
    await run('resume');
    expect(await writes()).toBe(0);

    await run('pause');
    await inWorker((characters, _, ctx) => {
      const walker = ctx.entities.create();
      characters.attach(walker, [5, 1, 5]);
      characters.steer(walker, 1, 0);
    });
    await page.evaluate(() => {
      window.moved = window.gable.context.changes(window.core.Pose);
      window.moved.take();
    });
    await run('tick 20');
    const moved = await page.evaluate(() => window.moved.take().written.length);
    // The walker has a Pose of its own, beside those of its parts.
    expect(moved).toBe(count + 1);

    await inWorker((characters, player) => characters.steer(player + 1, 0, 0));
    await run('tick 30');
    expect(await atRest()).toHaveLength(2 * count);
  });

  test('turns to the direction that it is told to face', async () => {
    const { inWorker, parts, atRest } = await standing(options);
    expect((await parts())[0].rotation).toEqual(near(0, 0, 0, 1));
    await inWorker((characters, player) => characters.face(player, [1, 0, 0]));
    for (const { rotation } of await atRest()) expect(rotation).toEqual(near(0, Math.SQRT1_2, 0, Math.SQRT1_2));
    await inWorker((characters, player) => characters.face(player, [-1, 0, 1]));
    const half = -Math.PI / 8;
    for (const { rotation } of await atRest()) expect(rotation).toEqual(near(0, Math.sin(half), 0, Math.cos(half)));
  });

  test('crouches, and stands up again', async () => {
    const { run, inWorker, parts, atRest } = await standing(options);
    const upright = await parts();
    await inWorker((characters, player) => characters.crouch(player, true));
    await run('tick 2');
    expect((await atRest())[1].place[1]).toBeLessThan(upright[1].place[1] - 0.5);
    await inWorker((characters, player) => characters.crouch(player, false));
    await run('tick 2');
    expect((await atRest())[1].place).toEqual(near(...upright[1].place));
  });

  test('follows a teleport, a step up and a platform', async () => {
    const { run, inWorker, parts, atOnce, atRest } = await standing(options);
    const [x, y, z] = (await parts())[1].place;
    await run('teleport 7 1 0');
    expect((await atOnce())[1].place[0]).toBeCloseTo(x + 7);

    await inWorker((_, __, ctx) => {
      ctx.physics.spawn({ kind: 'kinematic', shape: { type: 'box', size: [4, 1, 4] }, position: [0, 1.5, 0] });
    });
    await run('teleport 0 2 0', 'tick 30');
    expect((await atRest())[1].place[1]).toBeCloseTo(y + 1, 1);

    await inWorker((_, player, ctx) => {
      const start = ctx.tick;
      ctx.system('simulate', (tick) => ctx.physics.moveTo(player + 1, [0, 1.5, Math.min((tick - start) / 10, 3)]));
    });
    await run('tick 60');
    expect((await atRest())[1].place[2]).toBeCloseTo(z + 3, 1);
  });

  test('has a silhouette only while it has the focus', async () => {
    const { inWorker, parts, atOnce } = await standing(options);
    expect((await parts())[0]).toMatchObject({ silhouette: true, exempt: 1 });
    await inWorker((_, player, ctx, { Focus }) => ctx.store(Focus).remove(player));
    expect((await atOnce())[0]).toMatchObject({ silhouette: false, exempt: 0 });
    await inWorker((_, player, ctx, { Focus }) => ctx.store(Focus).add(player));
    expect((await atOnce())[0]).toMatchObject({ silhouette: true, exempt: 1 });
  });

  test('is hidden in first person, and from a camera close to its head', async () => {
    const { page, run, atOnce, atRest } = await standing(options);
    const isHidden = ([{ stretch, shadowOnly }]) => stretch === 0 || shadowOnly === 1;
    await run('set camera.firstPerson true');
    expect(isHidden(await atOnce())).toBe(true);

    await run('plugin camera off');
    const lookFrom = (position) =>
      page.evaluate((given) => Object.assign(window.gable.context.view, given), { position });
    await lookFrom([0, 2.5, 9]);
    expect(isHidden(await atRest())).toBe(false);
    await lookFrom([0, 2.5, 1]);
    expect(isHidden(await atOnce())).toBe(true);
  });

  test('gives way to a look of its own, and to the option figure', async () => {
    const { run, inWorker, atOnce, atRest } = await standing(options);
    await inWorker((_, player, ctx, { Appearance }) => ctx.store(Appearance).add(player));
    expect(await atOnce()).toEqual([]);
    await inWorker((_, player, ctx, { Appearance }) => ctx.store(Appearance).remove(player));
    expect(await atRest()).toHaveLength(count);
    await inWorker((_, player, ctx) => ctx.find('models').service.store.add(player, { source: 'arm.glb' }));
    expect(await atOnce()).toEqual([]);
    await inWorker((_, player, ctx) => ctx.find('models').service.store.remove(player));
    expect(await atRest()).toHaveLength(count);
    await run('set character.figure false');
    expect(await atOnce()).toEqual([]);
  });

  test('comes back with its plugin and with a saved world, and goes with a new world', async () => {
    const { page, run, parts, atOnce, atRest, errors } = await standing(options);
    const { place } = (await parts())[1];
    await run('plugin character off');
    expect(await atOnce()).toEqual([]);
    await run('plugin character on', 'tick 1');
    expect((await atRest())[1].place).toEqual(near(...place));

    await page.evaluate(() => {
      window.saved = window.gable.context.map.snapshot({ session: true });
    });
    await run('teleport 7 1 0', 'tick 30');
    await atRest();
    await page.evaluate(() => window.gable.context.map.open(window.saved));
    expect((await atRest())[1].place).toEqual(near(...place));

    await run('new');
    expect(await atOnce()).toEqual([]);
    expect(errors).toEqual([]);
  });
});

test('a standing figure takes the colour of the option, and the colour and model of its outfit', async () => {
  const { page, run, parts, atOnce, atRest, setOptions } = await standing({ idleClip: '' });
  const dress = (outfit) =>
    page.evaluate((given) => {
      const source = `(ctx, given) => {
        const outfits = ctx.store({ name: 'character.Outfit' });
        if (given) outfits.add(ctx.focus(), given);
        else outfits.remove(ctx.focus());
      }`;
      return window.gable.use('script').ports.run.request({ source, given });
    }, outfit);
  expect((await parts())[0].colour).toBe(TUNIC);
  await setOptions({ colour: '#0000ff' });
  expect((await atOnce())[0].colour).toBe(0x0000ff);
  await dress({ colour: 0x00ff00 });
  expect((await atOnce())[0].colour).toBe(0x00ff00);
  await dress({ model: 'arm.glb' });
  expect(await atRest()).toMatchObject([{ source: 'arm.glb' }]);

  await run('plugin models off');
  expect(await atOnce()).toHaveLength(FIGURE_BOXES);
  await run('plugin models on');
  expect(await atRest()).toMatchObject([{ source: 'arm.glb' }]);
  await dress(null);
  expect((await atOnce())[0].colour).toBe(0x0000ff);
});

test('what a standing model holds follows an idle clip and an action clip', async () => {
  const { page, run, parts, setOptions, atRest } = await standing({ ...MODEL, actionClips: { wave: 'bent' } });
  const heldHeight = async () => (await parts())[1].place[1];
  const upright = await heldHeight();
  await page.evaluate(() => {
    const { ctx } = window.script;
    const [tool] = window.gable.use('models').service.attachments.all();
    ctx.input.button('wave');
    window.lowest = Infinity;
    ctx.system('update', () => {
      window.lowest = Math.min(window.lowest, ctx.store(window.core.Pose).get(tool).y);
    });
  });
  await run('press wave', 'tick 1');
  await expect.poll(() => page.evaluate(() => window.lowest), PATIENTLY).toBeLessThan(upright - 2);
  await expect.poll(heldHeight, PATIENTLY).toBeCloseTo(upright);

  await atRest();
  await setOptions({ idleClip: 'sway' });
  await expect.poll(heldHeight, PATIENTLY).toBeLessThan(upright - 0.5);
  await expect.poll(heldHeight, PATIENTLY).toBeGreaterThan(upright - 0.2);
});

test('a model that loads after its character has come to rest is drawn, with what it holds', async () => {
  const { gate, parts, setOptions, atRest, picture } = await standing();
  let finishLoading;
  gate.opened = new Promise((resolve) => {
    finishLoading = resolve;
  });
  await setOptions({ ...MODEL, model: 'late.glb' });
  expect((await atRest())[1].place).toBeNull();
  finishLoading();
  await expect.poll(async () => (await parts())[1].place, PATIENTLY).toEqual([0, expect.closeTo(5.5, 1), 0]);
  expect((await picture()).count(isRed)).toBeGreaterThan(50);
});

test('what a standing model holds is hidden with it', async () => {
  const { page, run, atRest, picture } = await standing(MODEL);
  expect((await picture()).count(isRed)).toBeGreaterThan(50);
  await atRest();
  await run('plugin camera off');
  await page.evaluate(() => {
    window.gable.context.view.firstPerson = true;
  });
  expect((await picture()).count(isRed)).toBe(0);
});

test('an attachment at rest is placed again when its offset, its stand-in or the silhouette of its wearer changes', async () => {
  const { page } = await standing({ figure: false });
  const written = await page.evaluate(async () => {
    const { context, drawn, use } = window.gable;
    const { Pose, Silhouette } = window.core;
    const { attachments, drawAs } = use('models').service;
    const poses = context.store(Pose);
    const [wearer, standIn, middle, last] = Array.from({ length: 4 }, () => context.entities.create());
    poses.add(wearer, { x: 1 });
    poses.add(standIn, { x: 10 });
    attachments.add(last, { to: middle });
    attachments.add(middle, { to: wearer });
    const reader = context.changes(Pose);

    /** The X that is written for the end of the chain, or `null` if nothing is. */
    async function writtenAfter(change) {
      await drawn();
      reader.take();
      change();
      await drawn();
      const isWritten = reader.take().written.includes(context.entities.indexOf(last));
      return isWritten ? poses.get(last).x : null;
    }

    return {
      nothing: await writtenAfter(() => {}),
      offset: await writtenAfter(() => attachments.set(middle, { x: 2 })),
      silhouette: await writtenAfter(() => context.store(Silhouette).add(wearer)),
      standIn: await writtenAfter(() => drawAs(wearer, standIn)),
    };
  });
  expect(written).toEqual({ nothing: null, offset: 3, silhouette: 3, standIn: 12 });
});
