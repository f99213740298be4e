import { beforeAll, expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { gable, inRepository } from '../support/command.js';
import { fakePads, plugPad } from '../support/pads.js';
import { reload } from '../support/saves.js';
import { house, standAt } from '../support/scenes.js';

const SITE = 'tests/fixtures/items';
beforeAll(() => {
  expect(gable(inRepository(SITE), ['build']).status).toBe(0);
});
const openSite = useScreens(`${SITE}/dist`);

const CHEST_TOP = [-1.5, 1.87, -1.5];

/** The player stands on sand, with a chest ahead and to the left. The game is paused, so `tick` lets input act. */
async function open(options) {
  const game = await openSite({ viewport: { width: 560, height: 520 }, empty: true, ...options });
  const { page, run, drawn } = game;
  await run('fill -8 -1 -8 8 0 8 sand', 'fill -2 1 -2 -2 1 -2 chest', standAt(0.5, 0.5), 'camera 0 -50 9');
  await run('set render.shadows false', 'give brick 20', 'give apple 5');
  await drawn();
  const slot = (group, index) => page.getByRole('group', { name: group }).getByRole('button').nth(index);
  const shows = (locator, name) => expect.poll(() => locator.getAttribute('aria-label'), PATIENTLY).toBe(name);
  return {
    ...game,
    slot,
    holds: (group, index, name) => shows(slot(group, index), name),
    dialog: page.getByRole('dialog'),
    step: (ticks = 1) => drawn().then(() => run(`tick ${ticks}`)),
    async middleOf(locator) {
      const { x, y, width, height } = await locator.boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    },
  };
}

test('by mouse and keyboard: mining, placing, a chest, first person and a reload', async () => {
  const { page, run, step, onPage, picture, slot, holds, dialog, blockAt, middleOf, errors } = await open({
    locksPointer: true,
  });
  const { mouse, keyboard } = page;
  async function clickAt(point, button) {
    const { x, y } = await onPage(point);
    await mouse.click(x, y, { button });
    await step();
  }

  const spot = await onPage([2.5, 1, 0.5]);
  await mouse.move(spot.x, spot.y);
  await step();
  const whole = await picture();
  await mouse.down();
  await step(20);
  expect((await picture('items-cracks')).differing(whole, spot, 12)).toBeGreaterThan(60);
  await step(5);
  await mouse.up();
  expect(await blockAt([2, 0, 0])).toBe('air');
  expect(await run(standAt(1.5, 0.5), standAt(0.5, 0.5), 'items')).toContainEqual({ slot: 2, item: 'sand', count: 1 });
  await run('camera 0 -50 9');
  await step();
  await clickAt([2.5, 1, -1.5], 'right');
  expect(await blockAt([2, 1, -2])).toBe('brick');

  // A right click lifts half and puts one down, Shift sends a stack across, and a drag moves one.
  await clickAt(CHEST_TOP, 'right');
  await slot('Hotbar', 0).click({ button: 'right' });
  await slot('Chest', 4).click({ button: 'right' });
  await holds('Chest', 4, 'Brick, 1');
  await slot('Chest', 5).click();
  await holds('Chest', 5, 'Brick, 9');
  await slot('Hotbar', 1).click({ modifiers: ['Shift'] });
  await holds('Chest', 0, 'Apple, 5');
  const from = await middleOf(slot('Hotbar', 2));
  const to = await middleOf(slot('Bag', 3));
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 2 });
  await mouse.up();
  await holds('Bag', 3, 'Sand, 1');
  await picture('items-chest', true);

  // Closing with a stack in hand leaves it where it was.
  await slot('Hotbar', 0).click();
  await keyboard.press('KeyI');
  await dialog.waitFor({ state: 'detached' });
  await clickAt(CHEST_TOP, 'right');
  await holds('Hotbar', 0, 'Brick, 9');
  for (const key of ['Enter', 'ArrowRight', 'Enter']) await keyboard.press(key);
  await holds('Chest', 1, 'Apple, 5');
  await keyboard.press('KeyX');
  await keyboard.press('KeyM');
  await holds('Hotbar', 1, 'Apple, 3');
  await keyboard.press('Digit9');
  await holds('Hotbar', 8, 'Apple, 2');
  await keyboard.press('Escape');
  await dialog.waitFor({ state: 'detached' });

  const locked = (is) => page.waitForFunction((wanted) => (document.pointerLockElement !== null) === wanted, is);
  const unlock = () => page.evaluate(() => document.exitPointerLock()).then(() => locked(false));
  await run('set camera.firstPerson true').then(() => step());
  await run('camera 180 -40 9').then(() => step());
  await mouse.click(280, 200);
  await locked(true);
  await mouse.down({ button: 'right' });
  await mouse.up({ button: 'right' });
  await unlock();
  await step();
  expect(await blockAt([0, 1, 2])).toBe('brick');
  await keyboard.press('KeyI');
  await dialog.waitFor();
  await keyboard.press('KeyI');
  await locked(true);
  await keyboard.press('KeyI');
  await locked(false);
  // A lock that is granted when the bag is open again must be let go, or the bag has no pointer.
  await step();
  await page.evaluate(() => {
    document.addEventListener('pointerlockchange', () => Object.assign(window, { wasGranted: true }));
    for (const type of ['keydown', 'keyup', 'keydown', 'keyup']) {
      window.dispatchEvent(new KeyboardEvent(type, { code: 'KeyI', key: 'i' }));
    }
  });
  await page.waitForFunction(() => window.wasGranted);
  await locked(false);
  await keyboard.press('Escape');
  await locked(true);
  await unlock();

  await mouse.wheel(0, 100);
  const inHand = () => page.locator('.hotbar [aria-current=true]').getAttribute('aria-label');
  await expect.poll(() => step().then(inHand), PATIENTLY).toBe('Apple, 3');
  await keyboard.press('Digit1');
  await keyboard.press('KeyG');
  await step(40);
  await picture('items-first-person', true);

  const before = await run('autosave', 'items');
  expect(before[0]).toEqual({ slot: 0, item: 'brick', count: 7 });
  await reload(page);
  expect(await run('pause', 'items')).toEqual(before);
  await run('plugin inventory off', 'plugin inventory on', 'aim -1.5 5 -1.5 0 -1 0', 'tick 1');
  await keyboard.press('KeyK');
  await step();
  await holds('Chest', 5, 'Brick, 9');
  await run('fill -2 1 -2 -2 1 -2 air');
  await dialog.waitFor({ state: 'detached' });
  expect(errors).toEqual([]);
});

test('by gamepad, in third person, where a model carries what is in the hand', async () => {
  const game = await open({ before: fakePads });
  const { run, step, holds, dialog, blockAt, errors } = game;
  const pad = await plugPad(game);
  await run('camera 0 -40 9');
  await pad.press('LT');
  await step();
  expect(await blockAt([0, 1, -2])).toBe('brick');
  await pad.hold('RT', 1);
  await step(91);
  await pad.hold('RT', 0);
  expect(await blockAt([0, 1, -2])).toBe('air');

  await pad.press('Y');
  await holds('Hotbar', 0, 'Brick, 19');
  await pad.press('Down', 'Down', 'Down', 'X', 'Up', 'A');
  await holds('Bag', 18, 'Brick, 10');
  await pad.press('Down', 'Right', 'RB');
  await holds('Bag', 0, 'Apple, 5');
  await pad.press('B');
  await dialog.waitFor({ state: 'detached' });
  await pad.press('RB');
  await step();
  await pad.press('LB', 'Down');
  await step();
  expect((await run('items'))[0]).toEqual({ slot: 0, item: 'brick', count: 8 });

  await game.page.route('**/hero.glb', (route) =>
    route.fulfill({ path: inRepository('apps/game/public/models/hero.glb') }),
  );
  await game.page.evaluate(() =>
    window.gable
      .use('models')
      .service.load('hero.glb')
      .then(() => {}),
  );
  await run('give ruby', 'press hotbar.2', 'set character.model hero.glb', standAt(6, 6), 'camera 90 -10 4');
  const isRuby = ([red, green, blue]) => red > green * 2 && blue > green * 1.15;
  await step();
  const empty = (await game.picture()).count(isRuby);
  await run('set inventory.handBone leftArm', 'set inventory.handOffset 0 -0.45 0');
  await step();
  expect((await game.picture('items-carried')).count(isRuby)).toBeGreaterThan(empty + 100);
  expect(errors).toEqual([]);
});

test('by touch, on a narrow phone and under an opened roof', async () => {
  const game = await open({ hasTouch: true, viewport: { width: 320, height: 568 } });
  const { page, context, run, step, drawn, onPage, picture, slot, holds, dialog, blockAt, middleOf, errors } = game;
  const session = await context.newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const fits = (selector) =>
    page
      .locator(selector)
      .evaluate((box) => box.scrollWidth <= box.clientWidth && box.getBoundingClientRect().right <= 320);
  async function tapAt(point, isDone) {
    const { x, y } = await onPage(point);
    await page.touchscreen.tap(x, y);
    await expect.poll(() => step().then(isDone), PATIENTLY).toBe(true);
  }
  await run(
    house(-4, -4, 4, 4, 4),
    'fill -2 1 -2 -2 1 -2 chest',
    'tick 30',
    'camera 0 -75 14',
    'set touch.holdTime 60',
  );
  await step();
  await tapAt([1.5, 1, -1.5], async () => (await blockAt([1, 1, -2])) === 'brick');
  expect(await fits('.hotbar')).toBe(true);
  await picture('items-phone', true);

  await tapAt(CHEST_TOP, () => dialog.isVisible());
  expect(await fits('.dialog')).toBe(true);
  await slot('Hotbar', 0).tap();
  await page.getByRole('button', { name: 'Half' }).tap();
  await slot('Chest', 2).tap();
  await holds('Chest', 2, 'Brick, 10');
  await touch('touchStart', await middleOf(slot('Hotbar', 1)));
  await touch('touchMove', await middleOf(slot('Chest', 8)));
  // A finger that is lifted in motion flings, and the browser takes the next tap as the fling's end.
  await page.waitForTimeout(300);
  await touch('touchEnd');
  await holds('Chest', 8, 'Apple, 5');
  await picture('items-phone-chest', true);
  await page.getByRole('button', { name: 'Close' }).tap();
  await page.getByRole('button', { name: 'Open the bag' }).tap();
  await slot('Hotbar', 0).tap();
  await page.getByRole('button', { name: 'Drop' }).tap();
  await holds('Hotbar', 0, 'Empty');
  await page.touchscreen.tap(160, 560);
  await dialog.waitFor({ state: 'detached' });

  await run('set touch.holdTime 0.1');
  await drawn();
  await touch('touchStart', await onPage([-1.5, 1, 1.5]));
  await expect.poll(() => step(10).then(() => blockAt([-2, 0, 1])), PATIENTLY).toBe('air');
  await touch('touchEnd');
  expect(await blockAt([-2, 4, 1])).toBe('stone');
  expect(errors).toEqual([]);
});
