import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { inRepository } from '../support/command.js';
import { arm, banner, exported } from '../support/gltf-files.js';

const open = useScreens();
const own = (path) => readFileSync(inRepository(`apps/game/public/${path}`));
const strongest = (channel) => (colour) =>
  colour.every((part, other) => other === channel || colour[channel] > part * 2 + 30);
const [isRed, isGreen, isBlue] = [0, 1, 2].map(strongest);
const brightness = (colour) => colour[0] + colour[1] + colour[2];

async function lab(files, ...lines) {
  const before = (page) =>
    Promise.all(
      Object.entries(files).map(([name, body]) =>
        page.route(`**/${encodeURI(name)}`, (route) => route.fulfill({ body: Buffer.from(body) })),
      ),
    );
  const game = await open({ before, viewport: { width: 320, height: 240 } });
  await game.run('fill -12 -1 -12 12 -1 12 #909090', ...lines);
  return {
    ...game,
    seenAt: async (picture, point) => picture.at(await game.onPage(point)),
    /** An entity of the main thread with a Pose, and a component of the plugin that has that id. */
    add: (plugin, [x, y, z], values) =>
      game.page.evaluate(
        ([id, pose, given]) => {
          const { context, use } = window.gable;
          const entity = context.entities.create();
          context.store(window.core.Pose).add(entity, pose);
          use(id).service.store.add(entity, given);
          return entity;
        },
        [plugin, { x, y, z }, values],
      ),
  };
}

test('a glTF model is drawn skinned and animated, casts a shadow and obeys the cutaway', async () => {
  const { page, run, add, picture, seenAt, errors } = await lab(
    { 'arm.glb': await exported(arm()) },
    'set render.sun 1 1 0.4',
    'camera 0 -20 14 0 2 0',
  );
  const bare = await picture();
  const entity = await add('models', [0, 0, 0], { source: 'arm.glb', fade: 0 });
  expect(await run('model arm.glb')).toMatchObject({ clips: { bent: 1, sway: 2 }, triangles: 92, problem: null });
  const still = await picture('model-still');
  expect([
    isRed(await seenAt(still, [0, 3.2, 0.5])),
    isBlue(await seenAt(still, [0, 4.5, 0.5])),
    isGreen(await seenAt(still, [2, 0.5, 0.5])),
  ]).toEqual([true, true, true]);
  expect(brightness(await seenAt(still, [-3, 0, -1.2]))).toBeLessThan(
    brightness(await seenAt(bare, [-3, 0, -1.2])) * 0.85,
  );

  await page.evaluate((id) => window.gable.use('models').service.store.set(id, { clip: 'bent' }), entity);
  const bent = await picture('model-bent');
  expect([
    isRed(await seenAt(bent, [0, 3.2, 0.5])),
    isRed(await seenAt(bent, [-1.4, 2, 0.5])),
    isBlue(await seenAt(bent, [-2.5, 2, 0.5])),
  ]).toEqual([false, true, true]);

  await run('set occlusion.fadeTime 0', 'set occlusion.mode slice', 'set occlusion.sliceLevel 0');
  const cut = await picture('model-cut');
  expect([cut.count(isBlue), isRed(await seenAt(cut, [0, 0.5, 0.5])), errors]).toEqual([0, true, []]);
  await page.evaluate((id) => window.gable.use('models').service.store.set(id, { clip: 'bend' }), entity);
  await page.getByText('The model "arm.glb" has no clip "bend". Did you mean "bent"?').waitFor();
});

test('props show a textured glTF from both sides, a .vox, and a placeholder that is named', async () => {
  const files = { ...(await banner()), 'crate.vox': own('models/crate.vox'), 'broken.glb': 'no model' };
  const { page, run, picture, seenAt } = await lab(
    files,
    'camera 0 -10 16 0 2 0',
    'set models.voxelSize 0.25',
    'set models.props {"flag":"art/banner.gltf"}',
  );
  await run(
    'prop flag -4 0 0',
    'prop flag 4 0 0 180',
    'prop crate.vox 0 0 0',
    'prop broken.glb 0 3 0',
    'prop gone.glb 0 5 0',
    'prop "a plain marker" 0 0 4',
  );
  for (const name of ['art/banner.gltf', 'crate.vox', 'broken.glb', 'gone.glb']) await run(`model ${name}`);
  const shown = await picture('props');
  const at = (...point) => seenAt(shown, point);
  expect([
    isRed(await at(-5, 3, 0)),
    isGreen(await at(-3, 3, 0)),
    isGreen(await at(3, 3, 0)),
    isRed(await at(-5, 1, 0)),
  ]).toEqual([true, true, true, false]);
  const [red, , blue] = await at(0.4, 1.2, 1);
  expect(red).toBeGreaterThan(blue * 1.5);
  expect(shown.count(([r, g, b]) => r > 120 && b > 120 && g < 50)).toBeGreaterThan(150);
  await page.getByText('The model "broken.glb" is shown as a placeholder. It is damaged').waitFor();
  await page.getByText(/The model "gone.glb" is shown as a placeholder.*404/).waitFor();
});

test('a closed room is dark, a glowing block lights it in its colour but not through the wall, and a Light follows its entity', async () => {
  const { page, run, add, picture, seenAt, errors } = await lab(
    {},
    'set render.shadows false',
    'set occlusion.fadeTime 0',
    'camera 0 -80 22 0 0 0',
  );
  const floor = async (...xs) => {
    const shown = await run('tick 10')
      .then(() => picture())
      .then(() => run('tick 10'))
      .then(() => picture('lights'));
    return Promise.all(xs.map((x) => seenAt(shown, [x, 0, 0.5])));
  };
  const [outside] = await floor(-9);
  await run(
    'fill -6 0 -4 6 2 4 #909090',
    'fill -5 0 -3 -1 1 3 air',
    'fill 1 0 -3 5 1 3 air',
    'set occlusion.mode slice',
    'set occlusion.sliceLevel 0',
  );
  const [dark] = await floor(-2.5);
  expect(brightness(dark)).toBeLessThan(brightness(outside) * 0.6);

  await page.evaluate(() => window.gable.context.voxels.define({ name: 'ember', colour: '#ff0000', glow: 1 }));
  await run('fill -1 0 -1 -1 0 -1 ember');
  const [lit, behind, beyond] = await floor(-2.5, 2.5, -9);
  expect([lit[0] > dark[0] + 50, Math.abs(lit[1] - dark[1]) < 4, Math.abs(behind[0] - dark[0]) < 4, beyond]).toEqual([
    true,
    true,
    true,
    outside,
  ]);

  const lamp = await add('lights', [3, 0.8, 0.5], { colour: 0x0000ff, range: 3 });
  expect((await floor(3))[0][2]).toBeGreaterThan(dark[2] + 40);
  await page.evaluate((id) => window.gable.context.store(window.core.Pose).set(id, { z: 9 }), lamp);
  expect([Math.abs((await floor(3))[0][2] - dark[2]) < 4, errors]).toEqual([true, []]);
});

test('the picture 100,000 cells out is the picture at the origin, and holds still as the camera creeps', async () => {
  const { run, picture } = await lab({}, 'set render.shadows false');
  async function scene(x, creep) {
    await run(
      `fill ${x - 12} -1 ${x - 12} ${x + 12} -1 ${x + 12} #909090`,
      `fill ${x} 0 ${x} ${x + 1} 2 ${x} #c04030`,
      `fill ${x - 2} 0 ${x} ${x - 2} 0 ${x} #3040c0`,
    );
    await run(`camera 30 -40 5 ${x + creep} 1 ${x}`, 'tick 10')
      .then(() => picture())
      .then(() => run('tick 10'));
    return picture();
  }
  for (const creep of [0, 0.003])
    expect((await scene(100_000, creep)).differing(await scene(0, creep))).toBeLessThan(10);
});

test('sound waits for a gesture, comes from its side, fades with distance, and obeys volume and mute', async () => {
  const { page, run, errors } = await lab(
    { 'river.wav': own('sounds/river.wav'), 'noise.wav': 'no sound' },
    'set render.shadows false',
    'teleport 0 0 0',
    'camera 0 -40 12',
    'tick 2',
  );
  const played = await page.evaluate(() => {
    const { context, use } = window.gable;
    const { service } = use('audio');
    window.source = context.entities.create();
    context.store(window.core.Pose).add(window.source, { x: 6 });
    window.sound = service.play('river.wav', { at: window.source, loop: true, volume: 4 });
    return [service.graph, window.sound.playing, service.play('river.wav').playing];
  });
  expect(played).toEqual([undefined, true, false]);
  await page.keyboard.press('KeyJ');
  await page.evaluate(() => {
    const { context, master } = window.gable.use('audio').service.graph;
    const sides = master.connect(new ChannelSplitterNode(context));
    const meters = [0, 1].map((side) => sides.connect(new AnalyserNode(context, { fftSize: 16_384 }), side));
    window.levels = () =>
      meters.map((meter) => {
        const samples = new Float32Array(meter.fftSize);
        meter.getFloatTimeDomainData(samples);
        return Math.hypot(...samples);
      });
  });
  const heard = () =>
    page
      .evaluate(() => window.levels())
      .then(([left, right]) =>
        left + right < 0.01 ? 'nothing' : left > right * 3 ? 'left' : right > left * 3 ? 'right' : 'both',
      );
  const moveTo = (x) =>
    page.evaluate((to) => window.gable.context.store(window.core.Pose).set(window.source, { x: to }), x);
  const steps = [
    [() => {}, 'right'],
    [() => run('camera 180 -40 12'), 'left'],
    [() => moveTo(40), 'nothing'],
    [() => moveTo(0), 'both'],
    [() => run('press audio.mute'), 'nothing'],
    [() => run('set audio.muted false'), 'both'],
    [() => run('set audio.volume 0'), 'nothing'],
  ];
  for (const [change, expected] of steps) {
    await change();
    await expect.poll(heard, PATIENTLY).toBe(expected);
  }
  await page.evaluate(() => window.gable.context.entities.destroy(window.source));
  await page.waitForFunction(() => !window.sound.playing);
  await run('sound noise.wav');
  await page.getByText('The sound "noise.wav" is left out.').waitFor();
  expect(errors).toEqual([]);
});
