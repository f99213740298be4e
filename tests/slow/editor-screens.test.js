import { readFileSync } from 'node:fs';
import { readMap } from '@gable/core';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { layoutFaults } from '../support/overlaps.js';
import { count, names, reload } from '../support/saves.js';
import { GROUND, stone } from '../support/scenes.js';

const openLab = useScreens();
const openGame = useScreens('apps/game/dist');

/** Few pixels are drawn, unless GABLE_PICTURES asks for pictures to look at. */
const SCREEN = { viewport: { width: 900, height: 620 }, deviceScaleFactor: process.env.GABLE_PICTURES ? 1 : 0.25 };

function screensOf(game) {
  const { page, onPage, drawn } = game;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const point = (at) => onPage(at).then(({ x, y }) => page.mouse.move(x, y));
  const world = () => page.evaluate(() => window.gable.context.map.world);
  return {
    ...game,
    button,
    point,
    press: (name) => button(name).click(),
    click: (at) => onPage(at).then(({ x, y }) => page.mouse.click(x, y)),
    shot: async (name) => process.env.GABLE_PICTURES && game.picture(name, true),
    async create(template, name) {
      await button('New').click();
      await page.getByRole('button', { name: template }).click();
      await page.getByRole('dialog').getByLabel('Name').fill(name);
      await page.keyboard.press('Enter');
      await expect.poll(async () => (await world()).name, PATIENTLY).toBe(name);
      await drawn();
    },
    async save() {
      const [download] = await Promise.all([page.waitForEvent('download'), button('Save').click()]);
      return { name: download.suggestedFilename(), map: readMap(readFileSync(await download.path())) };
    },
    async stopTest() {
      await button('Stop the test').click();
      await expect.poll(async () => (await world()).trialOf, PATIENTLY).toBeUndefined();
      await drawn();
    },
  };
}

test('a level is made from nothing and tested, and New loses no work', async () => {
  const game = screensOf(await openLab(SCREEN));
  const { page, run, press, button, click, point, create, save, stopTest, drawn, shot } = game;
  await run('set render.shadows false', stone(0, 0, 0, 6, 0, 0));
  await page.keyboard.press('Tab');
  await button('Box').hover();
  await page.getByRole('tooltip').filter({ hasText: 'Box' }).waitFor();

  await create('Empty', 'The Old Mill');
  expect(await count(game)).toBe(0);
  expect(await button('Grid').getAttribute('aria-pressed')).toBe('true');
  await shot('new-empty');
  await press('Test the level');
  await page.getByRole('alert').getByText('There is nothing to stand on yet').waitFor();

  await press('Box');
  await page.getByLabel('Depth').fill('');
  await page.getByLabel('Depth').press('Enter');
  expect(await page.getByLabel('Depth').inputValue()).toBe('1');
  await page.keyboard.press('Digit2');
  expect((await run('editor')).block).toBe('grass');
  await point([-2.5, 0, -2.5]);
  await page.mouse.down();
  await point([2.5, 0, 2.5]).then(drawn);
  await page.mouse.up();
  expect(await count(game, 'editor')).toBe(36);

  await page.keyboard.press('Tab');
  await page.getByText('There is no player yet').waitFor();
  await page.keyboard.press('Tab');
  await press('Spawn point');
  await click([1.5, 1, 1.5]);
  await page.keyboard.press('Tab');
  await expect.poll(() => run('tick 5', 'player'), PATIENTLY).toMatchObject({ grounded: true });
  await run('teleport 2.5 1 -2.5');

  await page.keyboard.press('Tab');
  await run('camera 10 -50 15 0 1 0').then(drawn);
  const before = [await run('editor'), await run('markers'), await run('player'), await game.onPage([2, 1, 2])];
  await press('Test the level');
  await button('Stop the test').waitFor();
  expect((await run('tick 5', 'player')).feet).toEqual([1.5, expect.closeTo(1, 1), 1.5]);
  await run(stone(0, 5, 0, 3, 5, 0));
  await stopTest();
  expect(await count(game)).toBe(36);
  expect([await run('editor'), await run('markers'), await run('player'), await game.onPage([2, 1, 2])]).toEqual(
    before,
  );

  await press('Test from here');
  await click([-1.5, 1, 0.5]);
  await button('Stop the test').waitFor();
  expect((await run('tick 5', 'player')).feet).toEqual([-1.5, expect.closeTo(1, 1), 0.5]);
  await stopTest();
  expect(await run('markers')).toEqual(before[1]);
  expect((await save()).name).toBe('the-old-mill.gable');

  await point([0.5, 1, -1.5]);
  await page.keyboard.press('Control+Shift+Enter');
  await button('Stop the test').waitFor();
  await run(stone(0, 5, 0, 3, 5, 0));
  expect(await reload(page), 'A test holds nothing worth asking about.').toBe(false);
  expect(await count(game, 'set render.shadows false', 'edit on')).toBe(36);

  await create('Flat', 'Meadow');
  await shot('new-flat');
  expect((await save()).name).toBe('meadow.gable');
  await run('set render.viewDistance 32');
  await create('Generated', 'Hills');
  expect((await save()).map.generator.plugin).toBe('worldgen');
  expect(await names(game)).toEqual(expect.arrayContaining(['New world', 'The Old Mill']));
  expect((await names(game)).filter((name) => name.startsWith('The Old Mill'))).toHaveLength(1);

  await run('plugin autosave off', stone(0, 99, 0, 0, 99, 0));
  await press('New');
  await page.getByText('has changes that are not saved').waitFor();
  await shot('new-dialog');
  await Promise.all([page.waitForEvent('download'), press('Save it first')]);
  await page.getByText('has changes that are not saved').waitFor({ state: 'detached' });
  expect(game.errors).toEqual([]);
});

function redImage() {
  const image = new PNG({ width: 8, height: 8 });
  for (let at = 0; at < image.data.length; at += 4) image.data.set([230, 20, 20, 255], at);
  return { name: 'red.png', mimeType: 'image/png', buffer: PNG.sync.write(image) };
}

test('blocks are searched, made, changed and undone, and their icons follow', async () => {
  const { page, run, press, button, click, drawn, shot, errors } = screensOf(await openLab(SCREEN));
  const panel = page.getByRole('region', { name: 'All blocks' });
  const form = page.getByRole('dialog');
  const block = () => page.evaluate(() => window.gable.context.voxels.palette.find(({ name }) => name === '<b>ruby'));
  /** The colour of a point of the icon, given in shares of its size. */
  const iconAt = (x, y) =>
    panel
      .getByRole('button', { name: '<b>ruby' })
      .locator('canvas')
      .evaluate(
        (icon, at) => [...icon.getContext('2d').getImageData(at.x * icon.width, at.y * icon.height, 1, 1).data],
        { x, y },
      );
  async function chooseImage(file) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('Texture from a file')]);
    await chooser.setFiles(file);
  }

  await run('set render.shadows false', GROUND, 'edit on', 'camera 0 -50 12 0 0 0');
  await press('All blocks');
  await shot('blocks');
  await page.getByLabel('Search the blocks').fill('GLOW');
  expect(await panel.locator('.tiles button').allTextContents()).toEqual(['lamp']);
  await page.keyboard.press('Enter');
  await page.keyboard.press('r');
  expect(await run('editor')).toMatchObject({ block: 'lamp', tool: 'remove' });
  await page.getByLabel('Search the blocks').fill('');

  await press('New block');
  await form.getByLabel('Name').fill('stone');
  await press('Make the block');
  await form.getByText('There is a block "stone" already.').waitFor();
  await form.getByLabel('Name').fill('<b>ruby');
  await form.getByLabel('Colour').fill('#2040e0');
  await form.getByLabel('Glow').fill('0');
  await press('Make the block');
  await form.waitFor({ state: 'detached' });
  await expect.poll(() => iconAt(0.5, 0.2), PATIENTLY).toEqual([0x20, 0x40, 0xe0, 255]);
  await press('Place');
  await drawn();
  await click([0.5, 1, 0.5]);
  expect((await run('editor', 'voxels all')).filter((cell) => cell.includes('2040e0'))).toHaveLength(1);

  await press('Change block');
  await chooseImage({ ...redImage(), buffer: Buffer.from('no image') });
  await form.getByText('"red.png" is not an image').waitFor();
  await chooseImage(redImage());
  await form.getByLabel('Top', { exact: true }).waitFor();
  await form.getByLabel('Shape').selectOption('slab');
  await shot('block-form');
  await page.setViewportSize({ width: 320, height: 568 }).then(drawn);
  expect(await page.evaluate(layoutFaults)).toEqual([]);
  await shot('block-form-narrow');
  await press('Apply');
  await form.waitFor({ state: 'detached' }).then(drawn);
  expect(await page.evaluate(layoutFaults)).toEqual([]);
  await shot('blocks-narrow');
  await page.setViewportSize(SCREEN.viewport);
  await expect.poll(() => iconAt(0.5, 0.5), PATIENTLY).toEqual([230, 20, 20, 255]);
  expect((await iconAt(0.5, 0.2))[3], 'A slab leaves the top of the cell clear.').toBe(0);

  await button('Undo').click();
  await expect.poll(block, PATIENTLY).toMatchObject({ shape: 'cube', textures: null });
  await button('Redo').click();
  await expect.poll(block, PATIENTLY).toMatchObject({ shape: 'slab' });
  await reload(page);
  expect((await block()).textures.side).toMatch(/^data:image\/png/);
  expect(errors).toEqual([]);
});

test('a star that is found in a test or in play is not saved in the level', async () => {
  const { page, run, press, button, create, save, stopTest, errors } = screensOf(await openGame(SCREEN));
  await run('set render.shadows false', 'plugin terrain off', 'plugin models off', 'set render.clouds 0');
  await press('Play');
  const [first, second] = (await run('markers')).filter(({ kind }) => kind === 'star');
  const touch = ({ position }) => run(`teleport ${position.join(' ')}`, 'tick 2');
  const found = async () => (await run('stars')).found;
  await touch(first);
  expect(await found()).toEqual([first.name]);

  await page.keyboard.press('Tab');
  const swatch = await button('brick').boundingBox();
  const icon = await button('brick').locator('canvas').boundingBox();
  expect(icon.y - swatch.y, "The page's own rule for canvases does not move an icon.").toBeGreaterThan(0);
  await press('Test the level');
  await button('Stop the test').waitFor();
  expect(await found()).toEqual([]);
  await touch(second);
  expect(await found()).toEqual([second.name]);
  await stopTest();
  expect(await found()).toEqual([first.name]);

  const { name, map } = await save();
  expect(name).toBe('village.gable');
  expect(map.sections.stars).toBeUndefined();
  expect(map.markers).toContainEqual(first);

  await create('Flat', 'Second');
  const grassOf = ({ palette }) => palette.find((block) => block.name === 'grass');
  expect(grassOf((await save()).map), 'A new level has the blocks of the game.').toEqual(grassOf(map));
  expect(errors).toEqual([]);
});
