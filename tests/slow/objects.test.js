import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { inRepository } from '../support/command.js';
import { house } from '../support/scenes.js';

const openSite = useScreens('apps/game/dist');
const CHEAP = [
  'set render.shadows false',
  'set render.clouds 0',
  'set render.viewDistance 64',
  'set occlusion.fadeTime 0',
];

/** The real game, editing a lawn. Only the lawn and the camera are set up from the console. */
async function open(...lines) {
  const game = await openSite({
    viewport: { width: 1100, height: 680 },
    deviceScaleFactor: 0.4,
  });
  const { page, run, onPage, drawn } = game;
  await run(CHEAP, 'new', 'fill -12 0 -12 12 0 12 grass', ...lines);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.keyboard.press('Tab');
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  await button('Objects').waitFor();
  await run('pause', 'camera 20 -40 18 0 1 0').then(drawn);
  const point = (at) => onPage(at).then(({ x, y }) => page.mouse.move(x, y));
  return {
    ...game,
    button,
    picture: (name) => process.env.GABLE_PICTURES && game.picture(name, true),
    panel: page.getByRole('region', { name: 'Selected object' }),
    markers: (kind) => run('markers').then((all) => all.filter((marker) => marker.kind === kind)),
    click: (at) =>
      onPage(at)
        .then(({ x, y }) => page.mouse.click(x, y))
        .then(drawn),
    async drag(from, to) {
      await point(from);
      await page.mouse.down();
      await point(to).then(drawn);
      await page.mouse.up();
      await drawn();
    },
    async type(field, text) {
      await field.fill(text);
      await field.press('Enter');
    },
    /** The cells that half of the picture's height spans at a point. Handles are of one size in those. */
    sizeAt: (at) =>
      page.evaluate((where) => {
        const { position, yaw, pitch, fov } = window.gable.context.view;
        const [dx, dy, dz] = where.map((part, axis) => part - position[axis]);
        const back = dx * Math.sin(yaw) + dz * Math.cos(yaw);
        return (dy * Math.sin(pitch) - back * Math.cos(pitch)) * Math.tan(fov / 2);
      }, at),
  };
}

test('stars, a keeper and a solid prop are placed, changed by panel and handles, and played', async () => {
  const { page, run, button, panel, markers, click, drag, type, sizeAt, picture, errors } = await open();
  await button('Spawn point').click();
  await click([-4.5, 1, 3.5]);
  await button('Keeper').click();
  await click([-5.5, 1, -4.5]);
  await panel.getByText('no stars').waitFor();

  await button('Star').click();
  await click([3.5, 1, -4.5]);
  await type(panel.getByLabel('Name'), '<b>well</b>');
  await type(panel.getByLabel('Clue'), 'Look by the well.');
  await click([-1.5, 1, -4.5]);
  await type(panel.getByLabel('Name'), '<b>well</b>');
  await page.getByText('Another star is called').first().waitFor();
  expect(await markers('star')).toMatchObject([
    { name: '<b>well</b>', position: [3.5, 2.1, -4.5], data: { clue: 'Look by the well.' } },
    { name: 'star' },
  ]);
  await button('Delete', panel).click();

  await button('Prop').click();
  const models = page.getByRole('group', { name: 'Models' });
  const files = readdirSync(inRepository('apps/game/public/models'));
  await expect.poll(() => models.getByRole('button').count(), PATIENTLY).toBe(files.length);
  // A model is pictured once it has been scrolled into sight.
  for (const tile of await models.getByRole('button').all()) {
    await tile.scrollIntoViewIfNeeded();
    await tile.locator('img').waitFor();
  }
  const pictures = await models.locator('img').evaluateAll((images) => images.map(({ src }) => src));
  expect(new Set(pictures).size).toBe(files.length);
  await button('crate', models).click();
  await click([0.5, 1, 0.5]);
  await click([0.5, 1.8, 0.9]);
  expect(await markers('prop')).toEqual([{ kind: 'prop', name: 'models/crate.vox', position: [0.5, 1, 0.5] }]);
  await picture('objects-prop');

  const size = await sizeAt([0.5, 1, 0.5]);
  await drag([0.5 + size * 0.27, 1, 0.5], [2.5 + size * 0.27, 1, 0.5]);
  expect((await markers('prop'))[0].position).toEqual([2.5, 1, 0.5]);
  await drag([3, 2, 1], [3.5, 3, 1.5]);
  const spoke = (await sizeAt([2.5, 1, 0.5])) * 0.2 * Math.SQRT1_2;
  await drag([2.5 - spoke, 1, 0.5 + spoke], [2.5 + spoke, 1, 0.5 + spoke]);
  await panel.getByLabel('Solid').click();
  expect((await markers('prop'))[0].data).toEqual({
    scale: 2,
    yaw: 90,
    solid: true,
    bounds: { min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5] },
  });

  await button('Choose a model', panel).click();
  await button('sheep', page.getByRole('dialog')).click();
  await expect.poll(async () => (await markers('prop'))[0].data.bounds.max, PATIENTLY).not.toEqual([0.5, 1, 0.5]);
  await button('Undo').click();

  await button('Objects').click();
  await page.keyboard.press('Escape');
  await page.getByRole('region', { name: 'Objects in the map' }).waitFor();
  await picture('objects-list');
  const name = await page.locator('.label', { hasText: '<b>well</b>' }).boundingBox();
  await page.mouse.click(name.x + name.width / 2, name.y + name.height / 2);
  await expect.poll(() => panel.getByLabel('Clue').inputValue(), PATIENTLY).toBe('Look by the well.');
  await picture('objects-star');

  await page.keyboard.press('Tab');
  await run('teleport 2.5 6 0.5', 'tick 60');
  expect((await run('player')).feet[1]).toBeCloseTo(3, 1);
  await page.getByText('Look by the well.').waitFor();
  expect(errors).toEqual([]);
});

test('a zone is drawn under a sliced roof and says why it does nothing, and the settings stay with the map', async () => {
  const game = await open(house(-4, -4, 4, 4, 4, 'brick'), 'teleport 0.5 1 0.5', 'tick 30');
  const { page, run, button, panel, markers, click, drag, type, picture, errors } = game;
  const overrides = () => run('editor').then(() => page.evaluate(() => window.gable.context.map.snapshot().options));
  await button('Select').click();
  await click([1.5, 5, 1.5]);
  expect((await run('editor')).selection.min).toEqual([1, 4, 1]);

  await button('Cutaway').click();
  await page.getByRole('slider', { name: 'Level' }).fill('1');
  await game.drawn();
  await button('Zone').click();
  await drag([-2.5, 1, -2.5], [1.5, 1, 1.5]);
  await panel.getByText('This zone does nothing yet').waitFor();
  await drag([2, 2.5, -0.5], [4, 2.5, -0.5]);
  await type(panel.getByLabel('Name'), 'hall');
  expect(await markers('zone')).toEqual([
    { kind: 'zone', name: 'hall', position: [-3, 1, -3], data: { max: [3, 3, 1] } },
  ]);
  await button('Use zones in this map', panel).click();
  await panel.getByRole('note').waitFor({ state: 'detached' });
  await type(panel.getByLabel('Size Y'), '9');
  await panel.getByText('There is no roof over this zone').waitFor();
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Escape');

  await button('Cutaway').click();
  await button('Map settings').click();
  const settings = page.getByRole('region', { name: 'Map settings' });
  expect(await settings.getByLabel('Mode', { exact: true }).inputValue()).toBe('zone');
  await settings.getByLabel('Find a setting').fill('gravity');
  await type(settings.getByLabel('Gravity Y'), '-9');
  expect(await overrides()).toEqual({ occlusion: { mode: 'zone' }, physics: { gravity: [0, -9, 0] } });
  await button('Reset gravity').click();
  expect(await overrides()).toEqual({ occlusion: { mode: 'zone' } });
  await button('Undo').click();
  expect((await overrides()).physics).toEqual({ gravity: [0, -9, 0] });

  // A value that its plugin refuses changes nothing, and the field shows the old one again.
  await settings.getByLabel('Find a setting').fill('character layer');
  const layer = settings.getByLabel('Layer', { exact: true });
  const old = await layer.inputValue();
  await type(layer, 'nowhere');
  expect((await run('editor')).problem).toContain('character.layer');
  await expect.poll(() => layer.inputValue(), PATIENTLY).toBe(old);

  // On a phone's screen the zone is found in the list, and its panel fits.
  await page.setViewportSize({ width: 380, height: 680 });
  await page.keyboard.press('x');
  await page.getByRole('button', { name: 'hall Zone' }).click();
  await panel.getByLabel('Size Z').waitFor();
  await picture('objects-phone');
  const fits = () => panel.boundingBox().then(({ x, width }) => x >= 0 && x + width <= 380);
  await expect.poll(fits, PATIENTLY).toBe(true);

  await page.keyboard.press('Tab');
  expect(await run('tick 20', 'rooms')).toMatchObject([{ bounds: { min: [-3, 1, -3], max: [3, 3, 1] } }]);
  expect(errors).toEqual([]);
});
