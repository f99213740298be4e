import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';

const open = useScreens('apps/game/dist');
const PHONE = { viewport: { width: 320, height: 480 }, deviceScaleFactor: 0.4 };

/** Whether the dialog and the page both fit the screen's width. */
const fits = (page) =>
  page.getByRole('dialog').evaluate((dialog) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return (
      left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && dialog.scrollWidth <= dialog.clientWidth
    );
  });

test('from the keyboard on a phone-sized screen: the title, pause, settings, a later visit, the ending and a new game', async () => {
  const { page, run, picture, errors } = await open(PHONE);
  const keys = async (dialog, ...names) => {
    await page.getByRole('dialog', { name: dialog }).waitFor();
    expect([dialog, await fits(page)]).toEqual([dialog, true]);
    for (const name of names) await page.keyboard.press(name);
  };
  await run('set render.shadows false', 'resume');
  await keys('Fallen Stars', 'Enter');
  // The clue waits until the player has left the keeper, whose words it could cover.
  await page.getByText('12 stars fell in the night').waitFor();
  await page.getByRole('status', { name: '0 of 12 stars' }).waitFor();
  await page.getByText('red-roofed cottage').waitFor({ state: 'detached' });
  await run('walk 0 1', 'tick 100', 'walk 0 0');
  await page.getByText('red-roofed cottage').waitFor();
  await run('teleport 14.3 8 -14.2', 'tick 3');
  await page.getByRole('status', { name: '1 of 12 stars' }).waitFor();

  await page.keyboard.press('Escape');
  await keys('Paused', 'ArrowDown', 'Enter');
  expect(await page.evaluate(() => window.gable.context.clock.paused)).toBe(true);
  await keys('Settings', 'ArrowDown', 'ArrowDown', 'Enter', 'Escape');
  await keys('Paused', 'Escape');
  expect([await page.evaluate(() => window.gable.context.clock.paused), (await run('options occlusion')).mode]).toEqual(
    [false, 'region'],
  );

  await run('autosave');
  await page.reload();
  await page.waitForFunction(() => window.gable).then(() => run('set render.shadows false'));
  await page.getByRole('button', { name: 'Continue' }).waitFor();
  await keys('Fallen Stars', 'Enter');
  expect([(await run('stars')).found, (await run('player')).feet, (await run('options occlusion')).mode]).toEqual([
    ['cottage'],
    [14.3, 8, -14.2],
    'region',
  ]);

  const stars = await page.evaluate(() => window.gable.context.map.markers.filter(({ kind }) => kind === 'star'));
  for (const {
    position: [x, y, z],
  } of stars)
    await run(`teleport ${x} ${y - 1} ${z}`, 'tick 2');
  await run('teleport 3.5 8 1', 'tick 5', 'tick 480');
  await keys('The stars are home', 'ArrowDown', 'Enter');
  expect((await run('options render')).skyColour).toBe('#1a2050');
  await picture('game-ending', true);
  await keys('Start again?', 'ArrowDown', 'Enter');
  await expect.poll(async () => (await run('stars')).found, PATIENTLY).toEqual([]);
  await expect.poll(() => page.getByRole('dialog').count(), PATIENTLY).toBe(0);
  expect([(await run('tick 1', 'options render')).skyColour, errors]).toEqual(['#5b9be6', []]);
});
