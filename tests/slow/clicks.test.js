import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { reload } from '../support/saves.js';
import { GROUND, standAt } from '../support/scenes.js';

const open = useScreens();
const openGame = useScreens('apps/game/dist');
const RIGHT = { button: 'right' };

/** A game with an action that places on a right click. */
async function withPlacing(options) {
  const game = await open({ viewport: { width: 480, height: 400 }, ...options });
  const { page, run, drawn } = game;
  await run(GROUND, standAt(0.5, 0.5), 'camera 0 -50 12', 'tick 2');
  const define = () =>
    page.evaluate(() => {
      window.placed = 0;
      const place = window.gable.context.input.button('place', { label: 'Place', bindings: ['Mouse2Click'] });
      place.onPress(() => window.placed++);
    });
  await define();
  await page.mouse.move(240, 200);
  return {
    ...game,
    define,
    placed: () => page.evaluate(() => window.placed),
    yaw: () => drawn().then(() => page.evaluate(() => window.gable.context.view.yaw)),
    /** Holds the right button through these points, with a frame at each. */
    async stroke(...points) {
      await page.mouse.move(240, 200);
      await drawn();
      await page.mouse.down(RIGHT);
      for (const [x, y] of points) await page.mouse.move(x, y).then(drawn);
      await page.mouse.up(RIGHT);
    },
  };
}

test('a shaky right click places and leaves the camera still, and a drag only turns it', async () => {
  const { page, stroke, placed, yaw } = await withPlacing();
  const before = await yaw();
  await stroke([243, 201], [238, 199], [244, 200]);
  expect(await placed()).toBe(1);
  expect(await yaw()).toBeCloseTo(before, 6);

  await stroke([243, 200], [246, 200], [300, 200]);
  expect(await yaw()).toBeLessThan(before - 0.02);
  // A drag that comes back to its start is still a drag.
  await stroke([300, 200], [240, 200]);
  expect(await placed()).toBe(1);

  // Nor is it a click if the page loses the focus or the context changes before the button comes up.
  for (const interrupt of [
    () => window.dispatchEvent(new Event('blur')),
    () => void window.gable.context.input.pushContext('menu')(),
  ]) {
    await page.mouse.down(RIGHT);
    await page.evaluate(interrupt);
    await page.mouse.up(RIGHT);
  }
  expect(await placed()).toBe(1);
});

test('under pointer lock a click acts as the button goes down, however the mouse moves', async () => {
  const { page, run, drawn, placed } = await withPlacing({ locksPointer: true });
  await run('set camera.firstPerson true', 'tick 1');
  await drawn();
  await page.mouse.click(240, 200);
  await expect.poll(() => page.evaluate(() => document.pointerLockElement !== null), PATIENTLY).toBe(true);
  await page.mouse.down(RIGHT);
  expect(await placed()).toBe(1);
  await page.mouse.move(300, 200);
  await page.mouse.up(RIGHT);
  expect(await placed()).toBe(1);
});

test('on the rebinding screen a click stays a click and a drag a drag, also after a reload', async () => {
  const { page, run, define, placed, picture } = await withPlacing();
  const row = (name) => page.getByRole('button', { name });
  async function give(name, button) {
    await row(name).click();
    await page.getByText('Press…').click({ button });
  }
  await run('set settings.actions ["place","camera.turn","camera.pan"]', 'settings');
  await row('Controls').click();
  await give('Place, keyboard: Right click', 'middle');
  await give('Turn the camera, keyboard: Right drag', 'middle');
  await row('Pan, keyboard: Right drag').waitFor();
  await picture('clicks-rebound', true);
  expect(await placed()).toBe(0);

  await reload(page);
  await define();
  const bindings = await page.evaluate(() =>
    Object.fromEntries(window.gable.context.input.actions.map((one) => [one.name, one.bindings[0]])),
  );
  expect(bindings).toMatchObject({ place: 'Mouse1Click', 'camera.turn': 'Mouse1Drag', 'camera.pan': 'Mouse2Drag' });
});

test('a whole button that a player has stored for turning still turns', async () => {
  const { run, stroke, yaw } = await withPlacing();
  await run('bind camera.turn Mouse2');
  const before = await yaw();
  await stroke([300, 200]);
  expect(await yaw()).toBeLessThan(before - 0.02);
});

test('on a page, no two actions of the bundled game share a control, and a third one that does is warned of', async () => {
  const warnings = [];
  const before = (page) => page.on('console', (message) => warnings.push(message.text()));
  const { page } = await openGame({ before, viewport: { width: 160, height: 120 } });
  await page.evaluate(() => void window.gable.context.input.button('place', { bindings: ['Mouse2'] }));
  const overlaps = () => warnings.filter((text) => text.includes('are bound to the same control'));
  await expect.poll(overlaps, PATIENTLY).toEqual([expect.stringContaining('"place"')]);
});
