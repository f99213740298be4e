import * as THREE from 'three';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { arm, exported, paint } from '../support/gltf-files.js';

const open = useScreens();
const isYellow = ([red, green, blue]) => red > 110 && green > 110 && blue < 70;
const near = (point) => point.map((part) => expect.closeTo(part, 1));

/** The arm's hand is 4.5 above its foot. While it is bent, the hand is 2 above and 2.5 towards -X, and points that way. */
async function lab() {
  const stick = new THREE.Mesh(new THREE.BoxGeometry(0.6, 2, 0.6).translate(0, 1, 0), paint('#ffff00'));
  const files = { 'arm.glb': await exported(arm()), 'stick.glb': await exported({ scene: stick }) };
  async function before(page) {
    for (const [name, body] of Object.entries(files))
      await page.route(`**/${name}`, (route) => route.fulfill({ body: Buffer.from(body) }));
  }
  const game = await open({ before, viewport: { width: 240, height: 240 } });
  await game.run('fill -12 -1 -12 12 -1 12 #909090', 'set render.shadows false', 'model arm.glb', 'model stick.glb');
  return {
    ...game,
    /** Runs a function as a plugin's worker half, with the service of `models`. */
    inWorker(work, given) {
      const source = `(ctx, given) => (${work})(ctx, ctx.find('models').service, given)`;
      return game.page.evaluate((request) => window.gable.use('script').ports.run.request(request), { source, given });
    },
    /** Where each attached entity is drawn, or `null` if it is not. */
    async places() {
      await game.drawn();
      return game.page.evaluate(() => {
        const poses = window.gable.context.store(window.core.Pose);
        const attached = window.gable.use('models').service.attachments.all();
        return attached.map((entity) => poses.get(entity)).map((pose) => (pose ? [pose.x, pose.y, pose.z] : null));
      });
    },
  };
}

test('a tool follows its bone through clips, a clip played once and a save, and goes with its holder', async () => {
  const { page, run, inWorker, places, picture, onPage, errors } = await lab();
  await run('camera 0 -10 18 0 3 0');
  const { holder, tool } = await inWorker((ctx, { store, attachments }) => {
    const body = ctx.physics.spawn({ kind: 'fixed', shape: { type: 'ball', radius: 0.1 }, position: [1, 0, 0] });
    const stick = ctx.entities.create();
    store.add(body, { source: 'arm.glb', fade: 0 });
    store.add(stick, { source: 'stick.glb' });
    attachments.add(stick, { to: body, bone: 'hand', y: 0.5 });
    return { holder: body, tool: stick };
  });
  expect(await places()).toEqual([near([1, 5, 0])]);
  expect(isYellow((await picture('held-still')).at(await onPage([1, 6.5, 0.3])))).toBe(true);

  await inWorker((_, { playOnce }, id) => playOnce(id, 'bent', { speed: 0.01, fade: 0 }), holder);
  expect(await places()).toEqual([near([-2, 2, 0])]);
  expect(isYellow((await picture('held-bent')).at(await onPage([-3.5, 2, 0.3])))).toBe(true);

  await page.evaluate(() => window.gable.context.map.open(window.gable.context.map.snapshot()));
  expect(await places()).toEqual([near([1, 5, 0])]);

  await page.evaluate((id) => window.gable.use('models').service.playOnce(id, 'bent', { speed: 100 }), holder);
  await expect.poll(places, PATIENTLY).toEqual([near([1, 5, 0])]);
  await inWorker((_, { store }, id) => store.set(id, { clip: 'bent', scale: 0.5, lift: 1 }), holder);
  await expect.poll(places, PATIENTLY).toEqual([near([-0.5, 2, 0])]);

  await inWorker((_, { attachments }, id) => attachments.set(id, { bone: 'hands' }), tool);
  await page.getByText('The model "arm.glb" has no bone "hands". Did you mean "hand"?').waitFor();
  await inWorker((ctx, _, id) => ctx.entities.destroy(id), holder);
  expect(await places()).toEqual([null]);
  expect((await picture()).count(isYellow)).toBe(0);
  expect(errors).toEqual([]);
});

test('attachments may form a chain but not a ring, and a body that is let go is drawn where it really is', async () => {
  const { page, inWorker, places, drawn } = await lab();
  const ids = await inWorker((ctx, { store, attachments }) => {
    const spawn = (position) => ctx.physics.spawn({ kind: 'fixed', shape: { type: 'ball', radius: 0.1 }, position });
    const last = spawn([7, 1, 7]);
    const middle = ctx.entities.create();
    const first = spawn([0, 0, 0]);
    for (const entity of [first, middle]) store.add(entity, { source: 'arm.glb' });
    attachments.add(last, { to: middle, bone: 'elbow' });
    attachments.add(middle, { to: first, bone: 'hand' });
    return { first, middle, last };
  });
  expect(await places()).toEqual([near([0, 6.5, 0]), near([0, 4.5, 0])]);

  await inWorker((_, { attachments }, { middle, last }) => attachments.set(middle, { to: last }), ids);
  expect(await places()).toEqual([near([7, 1, 7]), null]);

  await inWorker((_, { attachments }, { middle, first }) => attachments.set(middle, { to: first }), ids);
  await drawn();
  await inWorker((_, { attachments }, { last }) => attachments.remove(last), ids);
  await drawn();
  const pose = await page.evaluate((id) => window.gable.context.store(window.core.Pose).get(id), ids.last);
  expect(pose).toMatchObject({ x: 7, y: 1, z: 7 });
});

test("a character holds what its options name and what a plugin gives it, and plays an action's clip", async () => {
  const { page, run, inWorker, places, picture, errors } = await lab();
  await page.evaluate(() => {
    const context = window.script.ctx;
    context.input.button('wave');
    const clips = { idleClip: '', walkClip: '', jumpClip: '', fallClip: '', actionClips: { wave: 'sway' } };
    context.plugins.setOptions('character', { ...clips, model: 'arm.glb', holds: { hand: 'stick.glb' } });
  });
  await run('teleport 0 0 0', 'tick 10', 'camera 0 -10 18 0 3 0');
  await expect.poll(places, PATIENTLY).toEqual([near([0, 4.5, 0])]);
  expect((await picture('held-character')).count(isYellow)).toBeGreaterThan(50);

  // A model that is twice as tall as the character is drawn at half its size.
  await run('set character.modelHeight 3.6');
  await expect.poll(places, PATIENTLY).toEqual([near([0, 2.25, 0])]);

  await run('set character.modelHeight 1.8', 'set character.holds {}');
  await inWorker((ctx, { attachments }) => attachments.add(ctx.entities.create(), { to: ctx.focus(), bone: 'hand' }));
  await expect.poll(places, PATIENTLY).toEqual([near([0, 4.5, 0])]);

  // The clip moves the base too, but here only the elbow and the hand follow it.
  await run('set character.actionBone elbow');
  await page.evaluate(() => {
    const { context, use } = window.gable;
    const [entity] = use('models').service.attachments.all();
    window.seen = [];
    window.script.ctx.system('update', () => window.seen.push(context.store(window.core.Pose).get(entity)));
  });
  await run('press wave', 'tick 1');
  await page.waitForFunction(() => window.seen.some(({ y }) => y < 4.4) && window.seen.at(-1).y > 4.499);
  const seen = await page.evaluate(() => window.seen);
  for (const { x, y, z } of seen) expect(Math.hypot(x, y - 2, z)).toBeCloseTo(2.5, 1);
  expect(errors).toEqual([]);
});
