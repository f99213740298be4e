import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { GROUND } from '../support/scenes.js';

const open = useScreens('tests/fixtures/examples/dist');

test('night darkens the ground and not a lamp', async () => {
  const { run, picture, onPage, errors } = await open();
  await run('new', GROUND, 'fill 2 0 -1 4 0 1 lamp', 'camera 0 -70 14 0 1 0', 'set day-night.seconds 10');
  const reds = async () => Promise.all([-3, 3].map(async (x) => (await picture()).at(await onPage([x, 1, 0]))[0]));
  const day = await reds();
  const night = await run('tick 300').then(reds);
  expect(night[0]).toBeLessThan(day[0] / 2);
  expect([night[1], errors]).toEqual([expect.closeTo(day[1], -1), []]);
});

test("a wanderer's name follows it, as text", async () => {
  const { page, run, onPage, drawn } = await open();
  const id = await run('new', GROUND, 'camera 0 -30 20 0 1 0', 'wanderer "<b>Ada</b>" 2 1 0');
  const [x, y, z] = (await run('tick 100', `body ${id}`)).position;
  await drawn();
  const label = await page.getByText('<b>Ada</b>').boundingBox();
  const above = await onPage([x, y + 1.2, z]);
  expect([label.x + label.width / 2, label.y + label.height]).toEqual([
    expect.closeTo(above.x, -0.5),
    expect.closeTo(above.y, -0.5),
  ]);
});

test('the HUD follows the score, and shows it again after it was switched off', async () => {
  const { page, run, errors } = await open();
  const shown = () => page.locator('.score').allTextContents();
  await run('new', 'award 30', 'tick 1');
  await expect.poll(shown, PATIENTLY).toEqual(['30 points']);
  await run('plugin score-hud off', 'award 5', 'tick 1');
  await expect.poll(shown, PATIENTLY).toEqual([]);
  await run('plugin score-hud on');
  await expect.poll(shown, PATIENTLY).toEqual(['35 points']);
  await run('new', 'tick 1');
  await expect.poll(shown, PATIENTLY).toEqual(['0 points']);
  expect(errors).toEqual([]);
});
