import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { fakePads, plugPad } from '../support/pads.js';
import { NO_TIMER, count, names, reload, row } from '../support/saves.js';

const openSite = useScreens();
const dialog = (page, name) => page.getByRole('dialog', { name, exact: true });
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

/** Has two kept worlds, of 3 cells after 2, and of 5. The second is open. */
async function open(options) {
  const game = await openSite({ viewport: { width: 640, height: 480 }, deviceScaleFactor: 0.25, ...options });
  await game.run(NO_TIMER, 'set render.shadows false', row(2), 'autosave', row(3), 'autosave').then(game.drawn);
  await game.run('new', row(5), 'autosave');
  return game;
}

test('by keyboard: rename, duplicate, delete with a question, and go back to an earlier state', async () => {
  const game = await open();
  const { page } = game;
  async function choose(label) {
    for (let tabs = 0; (await focused(page)) !== label; tabs++) {
      expect(tabs).toBeLessThan(20);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
  }
  async function more(name) {
    await page.getByRole('button', { name: `More for ${name}`, exact: true }).waitFor();
    await choose(`More for ${name}`);
    await dialog(page, name).waitFor();
  }
  await page.keyboard.press('F8');
  await more('New world');
  await choose('Rename');
  await dialog(page, 'Rename').waitFor();
  await page.keyboard.type('<i>Tower</i>\n');
  await more('<i>Tower</i>');
  await choose('Duplicate');

  await more('<i>Tower</i> copy');
  await choose('Delete');
  await dialog(page, 'Delete this world?').waitFor();
  expect(await focused(page)).toBe('Keep it');
  await page.keyboard.press('Escape');
  await dialog(page, '<i>Tower</i> copy').waitFor();
  expect(await names(game)).toHaveLength(3);
  await choose('Delete');
  await dialog(page, 'Delete this world?').waitFor();
  await choose('Delete');
  await dialog(page, 'Worlds').waitFor();

  await more('<i>Tower</i>');
  await choose('Earlier states');
  await dialog(page, 'Earlier states').waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await reload(page);
  expect(await count(game)).toBe(2);
  expect(await names(game)).toEqual(['<i>Tower</i>', '<i>Tower</i>, earlier', 'New world (2)']);
  expect(game.errors).toEqual([]);
});

test('by gamepad: rename with the letters on the screen, and continue another world', async () => {
  const game = await open({ before: fakePads });
  const { page } = game;
  const pad = await plugPad(game);
  await pad.press('Back');
  await page.getByRole('button', { name: 'More for New world', exact: true }).waitFor();
  await pad.press('Down', 'Down', 'Right');
  expect(await focused(page)).toBe('More for New world');
  await pad.press('A', 'Down', 'Left', 'A');
  await dialog(page, 'Rename').waitFor();
  await pad.press('Down', 'A');
  const digit = await focused(page);
  await pad.press('Up', 'Up', 'Up', 'A');
  await dialog(page, 'Worlds').waitFor();
  await pad.press('Left');
  expect(await focused(page)).toContain(`New world${digit}`);
  await pad.press('A');
  await expect.poll(() => count(game), PATIENTLY).toBe(3);
});

test('by touch on a narrow screen: the pictures, download, import, a bad file, and deleting the open world', async () => {
  const game = await open({ viewport: { width: 320, height: 568 }, hasTouch: true });
  const { page } = game;
  const tap = (name) => page.getByRole('button', { name, exact: true }).tap();
  const fits = () => page.getByRole('dialog').evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth);
  async function importFile(name, buffer) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), tap('Import')]);
    await chooser.setFiles({ name, mimeType: 'application/json', buffer });
  }
  await tap('Worlds');
  const widths = () => page.locator('.worlds img').evaluateAll((all) => all.map((image) => image.naturalWidth));
  await expect.poll(widths, PATIENTLY).toEqual([240, 240]);
  expect(await page.getByRole('listitem').first().textContent()).toMatch(/^New world \(2\).*20\d\d.* kB.*Open now/);
  expect(await fits()).toBe(true);

  await tap('More for New world (2)');
  const [download] = await Promise.all([page.waitForEvent('download'), tap('Download')]);
  expect(download.suggestedFilename()).toBe('New world (2).gable');
  expect(await fits()).toBe(true);
  await tap('Delete');
  await dialog(page, 'Delete this world?').waitFor();
  await tap('Delete');
  await dialog(page, 'Worlds').waitFor();
  expect(await count(game)).toBe(0);

  await importFile('notes.gable', Buffer.from('shopping list'));
  await dialog(page, 'Worlds').getByText('Cannot open "notes.gable". It is not a Gable map.').waitFor();
  await importFile('rescued.gable', readFileSync(await download.path()));
  await page.getByRole('button', { name: /^Rescued/ }).tap();
  await expect.poll(() => count(game), PATIENTLY).toBe(5);
  expect(await names(game)).toEqual(['New world', 'Rescued']);
});
