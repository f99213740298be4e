import { expect, test } from 'vitest';
import { helpersFor, useScreens } from '../support/browser.js';
import { layoutFaults } from '../support/overlaps.js';

const openGame = useScreens('apps/game/dist');
const openLab = useScreens();

const SIZES = [
  [320, 568],
  [568, 320],
  [768, 1024],
  [900, 600],
  [1280, 720],
];
/** With GABLE_PICTURES set, every layout is written there. Otherwise few pixels are drawn, since none is looked at. */
const PICTURES = process.env.GABLE_PICTURES;
const SCREEN = { hasTouch: true, deviceScaleFactor: PICTURES ? 1 : 0.1, viewport: { width: 320, height: 568 } };

const NO_SCENERY = ['plugin terrain off', 'plugin models off', 'set render.clouds 0'];

const frames = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** Expects no fault at any size, and there also whatever `more` expects. */
async function atEachSize(page, name, more) {
  for (const [width, height] of SIZES) {
    const where = `${name}-${width}x${height}`;
    await page.setViewportSize({ width, height });
    await frames(page);
    if (PICTURES) await helpersFor(page).picture(`layout-${where}`, true);
    expect.soft(await page.evaluate(layoutFaults), where).toEqual([]);
    await more?.(where);
  }
}

const expectShown =
  (page, ...selectors) =>
  async (where) => {
    for (const selector of selectors)
      expect.soft(await page.locator(selector).first().isVisible(), `${selector} in ${where}`).toBe(true);
  };

/** Runs in the page. */
const textsThatOverflow = (elements) =>
  elements.filter((element) => element.scrollWidth > element.clientWidth).map((element) => element.textContent);

function addNotices() {
  const { notify } = window.gable.context;
  notify({ level: 'warning', text: 'The sound "sounds/owl.ogg" is left out, because the server does not have it.' });
  notify({ level: 'warning', text: 'Another tab has saved this world.', actions: [{ label: 'Keep mine', run() {} }] });
}

test('in the game and its editor, no two controls overlap at five sizes, whichever panels are open', async () => {
  const { page, run, errors } = await openGame(SCREEN);
  const shown = (...selectors) => expectShown(page, ...selectors);
  await run('set render.shadows false', 'set render.quality low', NO_SCENERY);
  await page.getByRole('button', { name: 'Play', exact: true }).tap();
  await run('set touch.show always', 'tick 5');
  await page.locator('.label').waitFor();
  await atEachSize(page, 'speech', async (where) => {
    expect.soft(await page.evaluate(layoutFaults, '.label'), where).toEqual([]);
  });

  await run('teleport 12 8 2.5', 'tick 5');
  await atEachSize(page, 'play', shown('.touch-stick', '.touch-buttons', '.pause', '.tally', '.clue', '.minimap'));

  await page.keyboard.press('Tab');
  await page.locator('.tools').first().waitFor();
  await atEachSize(page, 'edit', shown('.touch-stick', '.tools', '.swatches', '[aria-label=Undo]', '.status'));

  await page.getByRole('button', { name: 'New', exact: true }).tap();
  const tiles = page.getByRole('dialog').locator('.tiles button');
  await tiles.first().waitFor();
  await atEachSize(page, 'new-map', async (where) => {
    expect.soft(await tiles.evaluateAll(textsThatOverflow), where).toEqual([]);
  });
  await page.keyboard.press('Escape');

  await page.setViewportSize({ width: 320, height: 568 });
  await frames(page);
  await page.keyboard.press('m');
  await frames(page);
  const chosen = await page.getByRole('button', { name: 'Select', exact: true }).boundingBox();
  expect(chosen.x + chosen.width).toBeLessThan(320);

  await run('select 10 7 0 12 9 2', 'set profiler.show true', 'tick 1');
  await page.locator('.profiler').waitFor({ state: 'attached' });
  await frames(page);
  await run('press console');
  await page.evaluate(addNotices);
  await page.getByLabel('Command').waitFor();
  await atEachSize(page, 'edit-all', shown('.notice', '.console'));

  await run('press console', 'edit off', 'set camera.firstPerson true', 'tick 1');
  await atEachSize(page, 'play-all', shown('.touch-stick', '.touch-buttons', '.pause', '.notice', '.crosshair'));

  await run('settings');
  await atEachSize(page, 'settings', shown('.dialog', '.notice'));
  await page.keyboard.press('Escape');
  await page.keyboard.press('h');
  await page.getByRole('dialog', { name: 'Controls' }).waitFor();
  await atEachSize(page, 'keys');
  expect(errors).toEqual([]);
});

/** Runs in the page. A plugin that knows nothing of the others puts a large panel and a HUD in every place. */
function addStrangers() {
  const { ui, h } = window.script;
  const places = 'top-left top top-right left centre right bottom-left bottom bottom-right'.split(' ');
  for (const [index, place] of places.entries()) {
    const style = { width: `${120 + index * 45}px`, height: `${520 - index * 55}px` };
    ui.panel(place, () => h('div', { style }, h('button', null, `In ${place}`)), { label: place });
    ui.hud(place, () => h('div', { class: 'pill' }, `Some words at the ${place}`));
  }
}

test("another plugin's panels do not overlap either, and one that has no room is a press away", async () => {
  const { page, run, errors } = await openLab(SCREEN);
  await run('set render.shadows false', 'set touch.show always', 'set profiler.show true', 'tick 1');
  await page.evaluate(() => window.addEventListener('error', ({ message }) => console.error(message)));
  await page.evaluate(addStrangers);
  await page.evaluate(addNotices);
  await atEachSize(page, 'strangers', expectShown(page, '.touch-stick', '.touch-buttons', '.notice'));

  await page.setViewportSize({ width: 320, height: 568 });
  for (const place of ['centre', 'bottom-right', 'left']) {
    const button = page.getByRole('button', { name: `In ${place}`, exact: true });
    await frames(page);
    if (await button.isHidden()) {
      await page.getByRole('button', { name: 'More panels' }).tap();
      await page.getByRole('dialog').getByRole('button', { name: place, exact: true }).tap();
    }
    await button.tap();
    expect(await page.evaluate(layoutFaults)).toEqual([]);
  }

  const panel = page.locator('.panel', { hasText: 'In left' });
  await panel.evaluate((element) => element.scrollTo(0, 150));
  await frames(page);
  await page.getByRole('button', { name: 'Dismiss' }).last().tap();
  await frames(page);
  expect(await panel.evaluate((element) => element.scrollTop)).toBe(150);
  expect(errors).toEqual([]);
});
