import { expect, test } from 'vitest';
import { PATIENTLY, isTunic, useScreens } from '../support/browser.js';

const open = useScreens('apps/game/dist');

const isGrass = ([red, green, blue]) => green > red * 1.15 && green > blue * 1.4;
const isRug = ([red, green, blue]) => red > green * 2.2 && blue > green * 0.75;
const isPlatform = ([red, green, blue]) => red > 200 && green > 145 && green < red * 0.85 && blue < 105;

test('in the village, the player walks, jumps, builds in the air, places and removes a voxel, and walks into a house whose roof opens', async () => {
  const { page, run, picture, onPage, drawn, errors } = await open({ viewport: { width: 640, height: 400 } });
  const player = () => run('player');
  async function hold(key, ticks) {
    await page.keyboard.down(key);
    await run(`tick ${ticks}`);
    await page.keyboard.up(key);
  }
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect.poll(() => page.getByText('Walk', { exact: true }).count(), PATIENTLY).toBe(1);
  await run('set render.quality low', 'camera 0 -40 16', 'tick 5');
  const start = await picture('story-start');
  expect(start.count(isGrass)).toBeGreaterThan(640 * 400 * 0.15);
  expect(start.count(isTunic, await onPage([6.5, 9, 2.5]), 20)).toBeGreaterThan(30);

  // The clock runs for the first steps, so that the game's own loop is what moves the player.
  await run('resume');
  await page.keyboard.down('KeyS');
  await expect.poll(async () => (await player()).feet[2], PATIENTLY).toBeGreaterThan(3);
  await page.keyboard.up('KeyS');
  await run('pause', 'teleport 12 8 2.5', 'tick 20');

  await hold('Space', 16);
  const { feet } = await player();
  expect(feet[1]).toBeGreaterThan(9.2);
  await page.keyboard.press('KeyF');
  expect(await run('tick 40', 'platforms')).toMatchObject([{ centre: [12, expect.closeTo(feet[1] - 0.25), 2.5] }]);
  expect(await player()).toMatchObject({ grounded: true, feet: [12, expect.closeTo(feet[1]), 2.5] });
  expect((await picture('story-platform')).count(isPlatform, await onPage([13, feet[1], 3.5]), 10)).toBeGreaterThan(
    300,
  );

  const { count } = await run('voxels');
  const spot = await onPage([8.5, 8, 2.5]);
  // The game shows the editor's tools only after Tab.
  await page.keyboard.press('Tab');
  await page.keyboard.press('Digit8');
  await page.mouse.click(spot.x, spot.y);
  expect(await run('editor', 'voxels')).toEqual({ count: count + 1 });
  await page.mouse.move(320, 5);
  const top = await onPage([8.5, 9, 2.5]);
  const [red, green] = (await picture('story-voxel')).at(top);
  expect(red).toBeGreaterThan(green * 1.7);
  await page.keyboard.press('r');
  await page.mouse.click(top.x, top.y);
  expect(await run('editor', 'voxels')).toEqual({ count });
  await page.mouse.move(320, 5);
  await page.keyboard.press('Tab');

  await hold('KeyW', 70);
  await run('tick 30');
  const roof = 'hidden 7 12 -15 15 18 -9';
  expect(await run(roof)).toEqual([]);
  expect((await picture('story-door')).count(isRug, await onPage([10.5, 8, -12.5]), 8)).toBe(0);
  await hold('KeyW', 62);
  await run('tick 30')
    .then(drawn)
    .then(() => run('tick 30'));
  const inside = await picture('story-inside');
  expect((await run(roof)).length).toBeGreaterThanOrEqual(63);
  expect(inside.count(isRug, await onPage([10.5, 8, -12.5]), 8)).toBeGreaterThan(100);
  expect(inside.count(isTunic, await onPage((await player()).feet.with(1, 9)), 20)).toBeGreaterThan(30);
  expect(errors).toEqual([]);
});

test('a loading bar shows until the first complete frame', async () => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const { page, run } = await open({
    wait: false,
    before: (blank) => blank.route('**/village.gable*', (route) => held.then(() => route.continue())),
  });
  await page.getByRole('progressbar').waitFor();
  release();
  await run('pause');
  await expect.poll(() => page.getByRole('progressbar').count(), PATIENTLY).toBe(0);
});

function withholdWebGl() {
  HTMLCanvasElement.prototype.getContext = () => null;
}

test.for([
  ['WebGL2', (page) => page.addInitScript(withholdWebGl)],
  ['Web Workers', (page) => page.addInitScript(() => delete window.Worker)],
  ['worker could not start', (page) => page.route('**/gable-worker*', (route) => route.abort())],
  ['worker could not start', (page) => page.route('**/*.wasm', (route) => route.fulfill({ status: 404 }))],
  ['village.gable', (page) => page.route('**/village.gable*', (route) => route.fulfill({ status: 404 }))],
])('when the game cannot start, the page says why: %s', async ([cause, before]) => {
  const { page } = await open({ wait: false, before });
  expect(await page.getByText('The game could not start').textContent()).toContain(cause);
});
