/** Plays the template "sandbox" through its screens, as a stranger would. */
import { expect } from 'vitest';
import { PATIENTLY } from './browser.js';
import { reload } from './saves.js';

/** A software renderer takes minutes over the game's own view of 4,096 cells. */
const NEAR_VIEW = ['set render.viewDistance 64', 'set render.quality low'];
/** The top of the ground, two cells from where the player starts. */
const SPOT = [150.5, 56, -288.5];
const GROUND = [150, 55, -289];

/** Runs in the page. Gives the id and the middle of each hunter. */
function findHunters() {
  const { context } = window.gable;
  const entities = context.map.snapshot().sections.sandbox?.entities ?? [];
  return entities.map(({ id, components }) => ({ id, ...components.Transform }));
}

/** `game` is a page from `useScreens`. */
export async function playSandbox({ page, run, drawn, picture, onPage, blockAt, errors }) {
  const { mouse, keyboard } = page;
  const step = (ticks = 1) => drawn().then(() => run(`tick ${ticks}`));
  const pointAt = (point) => onPage(point).then(({ x, y }) => mouse.move(x, y));
  const hunters = () => page.evaluate(findHunters);
  const points = async () => (await run('health')).points;
  const sun = async () => (await run('options render')).sun;
  async function useAt(point) {
    await pointAt(point);
    await step();
    await mouse.down({ button: 'right' });
    await mouse.up({ button: 'right' });
    await step();
  }

  // The keys are on the screen, and one of them leaves first person.
  // The page ran for a while before it was paused. Opening the map again makes every tick of the play the same.
  await run(NEAR_VIEW, 'set camera.lag 0', 'load world.gable', 'enter', 'tick 10');
  const hints = page.locator('.key-hints');
  expect(await hints.textContent()).toMatch(/Walk WASD.*Change view F2/);
  await keyboard.press('F2');
  await expect.poll(() => hints.locator('.tried').allTextContents(), PATIENTLY).toEqual(['Change view F2']);
  await keyboard.press('h');
  await hints.waitFor({ state: 'detached' });
  await run('camera 0 -50 8');
  await step();

  await pointAt(SPOT);
  await step();
  await mouse.down();
  await step(20);
  await mouse.up();
  expect(await blockAt(GROUND)).toBe('air');
  // Chips are made once their block's textures have been read. The game is paused, so they then stay.
  const chips = () => page.evaluate(() => window.gable.use('particles').service.count());
  await expect.poll(chips, PATIENTLY).toBeGreaterThan(0);

  await keyboard.press('Digit4');
  await useAt([146.5, 56, -289.5]);
  expect(await blockAt([146, 56, -290])).toBe('planks');

  // Night is darker than day, and a torch lights the ground round it.
  const brightness = (shot, at) => shot.at(at).reduce((sum, part) => sum + part);
  const grass = await onPage([150.5, 56, -290.5]);
  const byDay = brightness(await picture('sandbox-day', true), grass);
  await run('time 21', 'set sandbox.hunters 0');
  await step();
  const byNight = brightness(await picture(), grass);
  expect(byNight).toBeLessThan(byDay * 0.6);
  await keyboard.press('Digit3');
  await useAt([149.5, 56, -290.5]);
  expect(await blockAt([149, 56, -291])).toBe('torch');
  await expect.poll(async () => brightness(await picture(), grass), PATIENTLY).toBeGreaterThan(byNight * 1.3);

  // A hunter comes from afar, and bites.
  await run('set sandbox.hunters 1');
  for (let turn = 0; turn < 100 && (await points()) === 20; turn++) await run('tick 15');
  expect(await points()).toBe(17);
  await picture('sandbox-hunted', true);

  // A click with the sword hurts it, and throws it back. The button that places and eats does not.
  await keyboard.press('Digit2');
  await step();
  const [before] = await hunters();
  await pointAt([before.x, before.y + 0.5, before.z]);
  await step();
  await mouse.down({ button: 'right' });
  await mouse.up({ button: 'right' });
  await step();
  expect(await run(`health ${before.id}`)).toMatchObject({ points: 9 });
  await mouse.down();
  await mouse.up();
  await step(20);
  const [after] = await hunters();
  expect(await run(`health ${before.id}`)).toMatchObject({ points: 6 });
  expect(Math.hypot(after.x - before.x, after.z - before.z)).toBeGreaterThan(1);

  await drawn();
  const state = async () => [await run('items'), await run('voxels'), (await hunters()).length];
  const left = await state();
  const [sunX] = await sun();
  await reload(page);
  await run(NEAR_VIEW);
  await drawn();
  expect(await state()).toEqual(left);
  // Some ticks pass before the test has paused the game again.
  expect((await sun())[0]).toBeCloseTo(sunX, 1);
  expect(await points()).toBeLessThan(20);

  await run('time 6', 'tick 1');
  expect(await hunters()).toEqual([]);
  expect(errors).toEqual([]);
}
