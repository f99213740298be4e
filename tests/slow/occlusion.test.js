import { expect, test } from 'vitest';
import { PATIENTLY, isTunic, useScreens } from '../support/browser.js';
import { air, house, standAt, stone } from '../support/scenes.js';

const openSite = useScreens();

/** The sky is black and the ground endless, so a black pixel is a hole. */
const SETUP = [
  'fill -150 -3 -150 150 0 150 grass',
  'set render.viewDistance 4096',
  'set render.sun -0.15 1 0.2',
  'plugin lights off',
  'set builder.ghost false',
  'set occlusion.fadeTime 0',
];
/** The camera eases for some seconds after a roof has opened, which moves edges by a pixel between two pictures. */
const UNTIL_STILL = 'tick 600';
const isSky = (colour) => Math.max(...colour) < 14;
const isCap = ([red, green, blue]) => Math.abs(red - 0x3b) + Math.abs(green - 0x3a) + Math.abs(blue - 0x45) < 8;

/** Runs in the page. From now on a frame takes no time, so only ticks move a fade on. */
function stopFrameTime() {
  const request = window.requestAnimationFrame.bind(window);
  const now = performance.now();
  window.requestAnimationFrame = (callback) => request(() => callback(now));
}

async function open(...lines) {
  const game = await openSite();
  await game.run(SETUP, ...lines);
  const settled = (name) =>
    game
      .drawn()
      .then(() => game.run('tick 12'))
      .then(game.drawn)
      .then(() => game.picture(name));
  const playerPixels = async (shown) =>
    shown.count(
      isTunic,
      await game.onPage((await game.run('player')).feet.map((part, axis) => part + (axis === 1))),
      14,
    );
  return { ...game, settled, playerPixels };
}

const pitched = Array.from({ length: 6 }, (_, step) => [
  `fill ${step - 1} ${4 + step} -1 ${9 - step} ${4 + step} 9 brick`,
  ...(step > 0 && step < 5 ? [air(step, 3 + step, 1, 8 - step, 3 + step, 7)] : []),
]);
const inn = [
  house(0, 0, 14, 10, 8, 'plaster'),
  'fill 1 4 1 13 4 9 planks',
  'fill 1 5 3 13 7 3 plaster',
  'fill 1 5 6 13 7 6 plaster',
  air(4, 5, 3, 4, 6, 6),
  air(10, 5, 3, 10, 6, 6),
];
const SCENES = {
  cottage: [house(0, 0, 8, 8, 4, 'plaster'), pitched.flat(), air(4, 1, 8, 4, 2, 8), standAt(4.5, 4.5)],
  'inn-downstairs': [...inn, standAt(7.5, 5.5)],
  'inn-hallway': [...inn, standAt(7.5, 5, 5)],
  courtyard: [house(-9, -9, 9, 9, 4, 'plaster'), air(-4, 4, -4, 4, 4, 4), standAt(6.5, 6.5)],
  cave: [
    stone(-16, 1, -16, 16, 11, 16),
    Array.from({ length: 13 }, (_, x) => air(x - 6, 1, -5 + (x % 3), x - 6, 4 + Math.round(Math.sin(x / 2) * 1.4), 5)),
    standAt(0.5, 0.5),
  ],
  bridge: [house(0, 0, 8, 8, 4, 'plaster'), 'fill -20 8 2 28 8 6 planks', standAt(4.5, 4.5)],
};

test.for(Object.keys(SCENES))(
  '%s: from two sides the player shows, no sky does, and both shadow settings work',
  async (name) => {
    const { run, settled, playerPixels, errors } = await open(...SCENES[name]);
    for (const yaw of [30, 200]) {
      await run(`camera ${yaw} -48 20`, 'set occlusion.mode none');
      expect(await playerPixels(await settled())).toBe(0);

      await run('set occlusion.mode hybrid', 'set occlusion.hideShadows true', 'tick 12');
      // The camera has kept out of the closed rock, and would ease back between the two pictures that are compared.
      await run(`camera ${yaw} -48 20`);
      const sunny = await settled(`${name}-${yaw}`);
      expect(await playerPixels(sunny)).toBeGreaterThan(15);
      expect(sunny.count(isCap)).toBeGreaterThan(100);

      await run('set occlusion.hideShadows false');
      const shaded = await settled(`${name}-${yaw}-shaded`);
      const middle = [{ x: 240, y: 160 }, 70];
      expect(await playerPixels(shaded)).toBeGreaterThan(15);
      expect(shaded.count((colour, point) => colour[1] < sunny.at(point)[1] - 25, ...middle)).toBeGreaterThan(150);
      expect(shaded.count((colour, point) => colour[1] > sunny.at(point)[1] + 25, ...middle)).toBe(0);

      await run(
        'set character.figure false',
        'set render.skyColour #000000',
        'set render.horizonColour #000000',
        'set render.sunColour #ffffff',
        'set render.exposure 3',
      );
      expect((await settled()).count(isSky)).toBe(0);
      await run(
        'set character.figure true',
        'set render.skyColour #5b9be6',
        'set render.horizonColour #cfe4f4',
        'set render.sunColour #fff0d4',
        'set render.exposure 1',
      );
    }
    expect(errors).toEqual([]);
  },
);

test('the walls in front of a tall room fade, unless that is switched off', async () => {
  const { run, settled, playerPixels } = await open(
    house(0, 0, 8, 8, 9, 'plaster'),
    'set occlusion.mode region',
    standAt(4.5, 4.5),
    'camera 40 -35 20',
  );
  expect(await playerPixels(await settled('tall'))).toBeGreaterThan(15);
  expect(await playerPixels(await run('set occlusion.fadeWalls false').then(() => settled()))).toBe(0);
});

test('the sight-line fade opens a tree that covers the player, and leaves what is far from the line', async () => {
  const { run, settled, playerPixels } = await open(
    'fill -9 4 -2 9 7 9 leaves',
    standAt(0.5, 0.5),
    'camera 0 -45 20',
    'set occlusion.mode region',
  );
  const covered = await run(UNTIL_STILL).then(() => settled());
  expect(await playerPixels(covered)).toBe(0);
  for (const mode of ['shader', 'hybrid']) {
    const faded = await run(`set occlusion.mode ${mode}`).then(() => settled(`tree-${mode}`));
    expect(await playerPixels(faded)).toBeGreaterThan(15);
    expect(faded.differing(covered, { x: 80, y: 200 }, 30)).toBe(0);
  }
});

test('bodies above the cut are hidden with it, a slice gets caps, and nothing is remeshed', async () => {
  const { page, run, settled } = await open(house(0, 0, 8, 8, 4, 'plaster'), 'camera 20 -60 22', standAt(4.5, 4.5));
  const bare = await run(UNTIL_STILL).then(() => settled());
  await page.evaluate(() =>
    window.gable.use('terrain').ports.meshes.on(() => {
      window.remeshed = true;
    }),
  );
  expect((await run('spawn fixed 3 6 3 3 1 3').then(() => settled())).differing(bare)).toBe(0);
  expect(
    (await run('set occlusion.mode slice', 'set occlusion.sliceLevel 1').then(() => settled('slice'))).count(isCap),
  ).toBeGreaterThan(3000);
  expect(await page.evaluate(() => window.remeshed)).toBeUndefined();
});

test('a roof fades by dithering, or slides away upwards', async () => {
  const { page, run, settled, picture, onPage } = await open(
    house(0, 0, 8, 8, 4, 'plaster'),
    'fill 0 4 0 8 4 8 #2020ff',
    'set occlusion.fadeWalls false',
    'camera 0 -35 34',
    'set occlusion.mode none',
    standAt(4.5, 4.5),
  );
  const isRoof = ([red, , blue]) => blue > red * 2;
  const onRoof = await onPage([4.5, 5, 4.5]);
  const overRoof = await onPage([4.5, 6.5, 0]);
  await page.evaluate(stopFrameTime);
  for (const transition of ['fade', 'slide']) {
    await run('set occlusion.fadeTime 0', 'set occlusion.mode none', `set occlusion.transition ${transition}`).then(
      () => settled(),
    );
    await run('set occlusion.fadeTime 10', 'set occlusion.mode region', 'tick 1', 'tick 270');
    const half = await picture(transition);
    expect(half.count(isRoof, onRoof, 10)).toBeGreaterThan(20);
    expect(half.count(isRoof, onRoof, 10)).toBeLessThan(380);
    expect(half.count(isRoof, overRoof, 4) > 0).toBe(transition === 'slide');
  }
});

test('from room to room, one roof fades in while the other fades out', async () => {
  const { page, run, settled, picture, onPage } = await open(
    house(-8, 0, 8, 8, 4, 'plaster'),
    stone(0, 1, 1, 0, 3, 7),
    'fill -8 4 0 8 4 8 #2020ff',
    'set occlusion.mode region',
    'set occlusion.fadeWalls false',
    'camera 0 -80 30',
    standAt(-4.5, 4.5),
  );
  await page.evaluate(stopFrameTime);
  await settled();
  await run('set occlusion.fadeTime 10', 'teleport 4.5 1 4.5', 'tick 10', 'tick 250');
  const half = await picture('cross-fade');
  for (const x of [-4, 4]) {
    const roof = half.count(([red, , blue]) => blue > red * 2, await onPage([x, 5, 6.5]), 8);
    expect([roof > 30, roof < 230]).toEqual([true, true]);
  }
});

test("the debug view and the editor's room preview draw the room", async () => {
  const { page, run, settled, onPage } = await open(
    house(0, 0, 8, 8, 4, 'plaster'),
    'camera 0 -70 18',
    standAt(4.5, 4.5),
  );
  const plain = await settled();
  expect((await run('set occlusion.debug true').then(() => settled('debug'))).differing(plain)).toBeGreaterThan(8000);
  await run('set occlusion.debug false', 'edit on', 'cutaway play', 'tool room');
  const { x, y } = await onPage([6.5, 1, 4.5]);
  await page.addStyleTag({ content: '.gable-ui { display: none }' });
  await page.mouse.move(x, y);
  expect((await settled('preview')).differing(plain)).toBeGreaterThan(8000);
});

/** Pixels that differ sharply from all four neighbours, as those of a dither do. */
function speckles(shown) {
  const differs = (colour, x, y) => shown.at({ x, y }).some((part, channel) => Math.abs(part - colour[channel]) > 30);
  return shown.count(
    (colour, { x, y }) =>
      differs(colour, x - 1, y) && differs(colour, x + 1, y) && differs(colour, x, y - 1) && differs(colour, x, y + 1),
    { x: 240, y: 160 },
    150,
  );
}

const isSilhouette = ([red, green, blue]) => blue > 170 && green > 150 && red < 150;

test('at rest a wall in front of the player is cut and not dithered, and what is left of it shows a silhouette', async () => {
  const { run, settled, playerPixels } = await open('fill -9 1 3 9 8 3 brick', standAt(0.5, 0.5), 'camera 0 -40 20');
  for (const mode of ['shader', 'hybrid']) {
    const cut = await run(`set occlusion.mode ${mode}`).then(() => settled(`notch-${mode}`));
    expect(await playerPixels(cut)).toBeGreaterThan(15);
    expect(speckles(cut)).toBeLessThan(20);
  }
  for (const [line, shows] of [
    ['set occlusion.mode region', true],
    ['set occlusion.silhouette false', false],
    ['set occlusion.silhouette true', true],
    ['set occlusion.mode none', false],
  ]) {
    expect((await run(line).then(() => settled())).count(isSilhouette) > 100, line).toBe(shows);
  }
  await run('set occlusion.mode hybrid', 'camera 180 -40 20');
  expect((await settled()).count(isSilhouette)).toBe(0);
});

test('caps show the block that was cut, follow an edit, and are plain in a colour that the game chose', async () => {
  const { run, settled, onPage } = await open(house(0, 0, 8, 8, 4, '#ff0000'), standAt(4.5, 4.5), 'camera 0 -60 16');
  await settled();
  const onFarWall = await onPage([4.5, 4, 0.5]);
  const cap = async () => (await settled()).at(onFarWall);
  const isDark = (channel) => (colour) =>
    colour.every((part, at) => (at === channel ? part > 100 && part < 200 : part < 50));
  // The code that draws them is fetched after the first picture.
  await expect.poll(cap, PATIENTLY).toSatisfy(isDark(0));
  await run('fill 1 3 0 7 3 0 #0000ff');
  expect(await cap()).toSatisfy(isDark(2));
  await run('set occlusion.capColour #008000');
  expect(await cap()).toSatisfy(isDark(1));
  await run('set occlusion.caps blocks');
  expect(await cap()).toSatisfy(([, green, blue]) => blue > green);
});
