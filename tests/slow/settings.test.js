import { expect, test } from 'vitest';
import { useScreens } from '../support/browser.js';
import { fakePads, plugPad } from '../support/pads.js';

const openLab = useScreens();
const openGame = useScreens('apps/game/dist');

async function open(site) {
  const game = await site({ before: fakePads, hasTouch: site === openGame, deviceScaleFactor: 0.1 });
  const { page, run } = game;
  await run('plugin terrain off');
  const button = (name) => page.getByRole('button', { name });
  return {
    ...game,
    button,
    async rebind(label, key) {
      await button(`${label}, keyboard`).click();
      await page.keyboard.press(key);
    },
    bindingsOf: (action) =>
      page.evaluate(
        (wanted) => window.gable.context.input.actions.find(({ name }) => name === wanted).bindings,
        action,
      ),
    dialogs: () => page.getByRole('dialog').count(),
  };
}

test('an action that is not listed gets no key by a swap, and gets its own back; a double click binds nothing', async () => {
  const { page, run, button, rebind, bindingsOf } = await open(openLab);
  await run('set settings.actions ["jump","build"]', 'settings');
  await button('Controls').click();
  const usual = await bindingsOf('use');
  await rebind('Jump', 'Enter');
  expect(await bindingsOf('use')).toEqual(['Mouse0', 'PadRT', 'TouchTap']);
  await page.getByText('Enter was taken from: Use the tool.').waitFor();
  await rebind('Jump', 'Backquote');
  expect(await bindingsOf('use')).toEqual(usual);
  expect(await bindingsOf('console')).toEqual([]);

  await rebind('Jump', 'ShiftLeft');
  await rebind('Build a platform', 'ShiftRight');
  await button('Jump, keyboard: Left Shift').dblclick();
  await button('Jump, keyboard: Press').waitFor();
  await page.keyboard.press('Escape');
  expect(await bindingsOf('jump')).toEqual(['ShiftLeft', 'PadA']);
  await button('Build a platform, keyboard: Right Shift').waitFor();
});

test('a choice made by a key shows in Settings and is kept, and Reset all forgets it and can be undone', async () => {
  const { page, run, button, bindingsOf } = await open(openLab);
  const mode = async () => (await run('options occlusion')).mode;
  const reload = () => page.reload().then(() => page.waitForFunction(() => window.gable));
  await run('bind camera.firstPerson F2', 'set audio.volume 0.1');
  for (const key of ['o', 'o', 'F2']) await page.keyboard.press(key);
  await reload();
  await run('settings');
  await button('See indoors: Slice').waitFor();
  await button('First person: On').waitFor();
  expect((await run('options audio')).volume).not.toBe(0.1);

  await button('Reset all').click();
  await button('See indoors: Both').waitFor();
  expect(await bindingsOf('camera.firstPerson')).toEqual([]);
  await button('Undo').click();
  expect(await mode()).toBe('slice');
  expect(await bindingsOf('camera.firstPerson')).toEqual(['F2']);
  await button('Reset all').click();
  await reload();
  expect(await mode()).toBe('hybrid');

  await page.keyboard.press('o');
  expect(await run('settings reset').then(mode)).toBe('hybrid');
});

test('in the game: no editing before Tab, a key list for the device in use, and Esc for one thing at a time', async () => {
  const game = await open(openGame);
  const { page, run, button, rebind, bindingsOf, dialogs } = game;
  await button(/^Play$/).click();
  await run('plugin models off', 'tick 5');
  const before = await run('voxels');
  await page.touchscreen.tap(280, 200);
  await page.mouse.click(280, 200);
  await page.keyboard.press('Enter');
  expect(await run('editor', 'voxels')).toEqual(before);
  expect(await page.locator('[data-plugin=editor]:visible').count()).toBe(0);

  await page.keyboard.press('h');
  const row = (group, label) => page.getByRole('region', { name: group }).locator('p', { hasText: label });
  expect(await row('Play', 'Walk').textContent()).toBe('WalkWASD');
  expect(await row('Play', 'Use the tool').count()).toBe(0);
  expect(await row('Edit', 'Move the selection left').textContent()).toMatch(/Alt\+←$/);
  const { press } = await plugPad(game);
  await press('Down');
  expect(await row('Play', 'Walk').textContent()).toBe('WalkL stick');
  await page.keyboard.press('Escape');
  expect(await dialogs()).toBe(0);

  await page.keyboard.press('Backquote');
  await page.getByLabel('Command').blur();
  await page.keyboard.press('Escape');
  await page.getByLabel('Command').waitFor({ state: 'detached' });
  expect(await dialogs()).toBe(0);

  await run('settings');
  await button('Controls').click();
  await rebind('Pause', 'KeyJ');
  await rebind('Pause', 'Escape');
  expect(await bindingsOf('stars.pause')).toEqual(['Escape', 'PadStart']);
  await page.getByRole('dialog', { name: 'Controls' }).waitFor();
});
