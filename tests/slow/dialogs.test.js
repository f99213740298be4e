import { expect, test } from 'vitest';
import { useScreens } from '../support/browser.js';
import { fakePads, plugPad } from '../support/pads.js';

const openSite = useScreens();

/** Runs in the page. The clock that presses are judged by moves only when the test says so. */
function addDialogs() {
  const { ui, h, signal } = window.script;
  window.now = performance.now();
  performance.now = () => window.now;
  window.ending = (interrupts) => {
    const close = ui.dialog(() => h('button', { onClick: () => close() }, 'Go on'), {
      label: 'Ending',
      interrupts,
      cancel: () => close(),
    });
  };
  window.story = () => {
    const lines = Array.from({ length: 30 }, (_, index) => h('p', null, `Line ${index}`));
    ui.dialog(() => [lines, h('button', null, 'The end')], { label: 'Story' });
  };

  const names = signal(Array.from({ length: 8 }, (_, index) => `World ${index}`));
  function ask(name) {
    function remove() {
      names.value = names.value.filter((other) => other !== name);
      close();
    }
    const Question = () => [
      h('button', { onClick: () => close() }, 'Keep'),
      h('button', { onClick: remove }, 'Delete'),
    ];
    const close = ui.dialog(Question, { label: 'Question', cancel: () => close() });
  }
  window.library = () => {
    const Library = () => [
      h('input', { 'aria-label': 'Name' }),
      h(
        'div',
        { style: 'display: grid; max-height: 90px; overflow: auto' },
        names.value.map((name) => h('button', { key: name, onClick: () => ask(name) }, name)),
      ),
      h('button', { onClick: () => close() }, 'Back'),
    ];
    const close = ui.dialog(Library, { label: 'Library', cancel: () => close() });
  };
}

async function open(options) {
  const game = await openSite({ before: fakePads, viewport: { width: 320, height: 260 }, ...options });
  const { page, run } = game;
  await run('set render.shadows false', 'set gamepad.announce false');
  await page.evaluate(addDialogs);
  return {
    ...game,
    show: (name, ...args) => page.evaluate(([which, given]) => window[which](...given), [name, args]),
    pass: (ms) =>
      page.evaluate((by) => {
        window.now += by;
      }, ms),
    shown: () => page.evaluate(() => document.querySelector('[role=dialog]')?.ariaLabel ?? null),
    focused: () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent),
    async keys(...names) {
      for (const name of names) await page.keyboard.press(name);
    },
  };
}

test('a key that was playing the game, held or hammered, presses no button of a dialog that appears', async () => {
  const { page, show, shown, keys, pass } = await open();
  await page.keyboard.down('Space');
  await show('ending', false);
  await pass(5000);
  await page.keyboard.down('Space');
  await page.keyboard.up('Space');
  expect(await shown()).toBe('Ending');
  for (let press = 0; press < 5; press++) await pass(400).then(() => keys('Space'));
  expect(await shown()).toBe('Ending');
  await pass(1500);
  await keys('Space');
  expect(await shown()).toBe(null);

  await show('ending', true);
  await pass(5000);
  await keys('Space');
  expect(await shown()).toBe('Ending');
  await keys('Tab', 'Space');
  expect(await shown()).toBe(null);
});

test('nor does a button of the pad, or a finger', async () => {
  const game = await open({ hasTouch: true });
  const { page, show, shown, pass } = game;
  const { press } = await plugPad(game);
  await show('ending', true);
  for (const name of ['A', 'B', 'A', 'A']) await pass(400).then(() => press(name));
  expect(await shown()).toBe('Ending');
  await pass(1500);
  await press('A');
  expect(await shown()).toBe(null);

  await page.getByRole('button', { name: 'Jump' }).tap();
  await show('ending', true);
  await page.getByRole('button', { name: 'Go on' }).tap();
  expect(await shown()).toBe('Ending');
  await pass(1500);
  await page.getByRole('button', { name: 'Go on' }).tap();
  expect(await shown()).toBe(null);
});

test('the keyboard works a text field, a list that scrolls and a question on top, and Esc closes one at a time', async () => {
  const { page, show, shown, focused, keys } = await open();
  await show('library');
  await page.keyboard.type('a wash');
  await keys('ArrowLeft', 'x');
  expect(await page.getByLabel('Name').inputValue()).toBe('a wasxh');
  await keys(...Array(8).fill('ArrowDown'));
  expect(await focused()).toBe('World 7');
  await keys('Enter', 'ArrowDown', 'Enter');
  expect(await focused()).toBe('Back');

  await keys('Shift+Tab', 'Enter');
  expect(await shown()).toBe('Question');
  await page.keyboard.down('Escape');
  await page.keyboard.down('Escape');
  await page.keyboard.up('Escape');
  expect(await focused()).toBe('World 6');
  const isInView = () =>
    page.evaluate(() => {
      const { x, y, width, height } = document.activeElement.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === document.activeElement;
    });
  expect(await isInView()).toBe(true);

  await page.evaluate(() => window.script.ctx.input.button('pause', { bindings: ['Escape'] }).onPress(window.story));
  await page.keyboard.down('Escape');
  await page.keyboard.down('Escape');
  expect(await shown()).toBe(null);
});

test('the pad works them too, and scrolls through a long text', async () => {
  const game = await open();
  const { page, show, shown, focused } = game;
  const { press } = await plugPad(game);
  await show('library');
  await press('Down', 'Down', 'Down', 'Down', 'A', 'B');
  expect(await focused()).toBe('World 3');
  await press('B');
  expect(await shown()).toBe(null);

  await show('story');
  const scrolled = () => page.getByRole('dialog').evaluate((dialog) => dialog.scrollTop);
  expect(await scrolled()).toBe(0);
  await press('Down', 'Down');
  expect(await scrolled()).toBeGreaterThan(200);
});

test('a finger scrolls a dialog and enters a field, and a double click presses nothing in the dialog that it opens', async () => {
  const { page, show, shown, focused, context } = await open({ hasTouch: true });
  await show('library');
  await page.getByRole('button', { name: 'World 1' }).dblclick();
  expect(await shown()).toBe('Question');
  await page.getByRole('button', { name: 'Keep' }).tap();
  await page.getByLabel('Name').tap();
  expect(await focused()).toBe('Name');

  await show('story');
  const session = await context.newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x: 160, y: 220 });
  for (const y of [180, 120, 60]) await touch('touchMove', { x: 160, y });
  await touch('touchEnd');
  await page.waitForFunction(() => document.querySelector('[role=dialog]').scrollTop > 50);
});
