import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { fakePads, plugPad } from '../support/pads.js';
import { GROUND, standAt } from '../support/scenes.js';

const open = useScreens();
const SCENE = [GROUND, 'set render.shadows false', standAt(0.5, 0.5), 'camera 0 -50 12', 'tick 2'];
const view = (page) => page.evaluate(() => ({ ...window.gable.context.view }));

async function withPad() {
  const game = await open({ before: fakePads, viewport: { width: 320, height: 240 } });
  await game.run(SCENE);
  return { ...game, ...(await plugPad(game)) };
}

test('a gamepad that is plugged in during play walks, looks, jumps, builds and works the cursor, and lets go when unplugged', async () => {
  const { page, run, set, tilt, press, errors } = await withPad();
  const pace = async () => (await run('tick 20', 'player')).velocity;
  await page.getByText('A gamepad is connected.').waitFor();
  await tilt(0.12, -0.12, 0, 0);
  expect(await pace()).toEqual([0, 0, 0]);
  // Halfway from the dead zone's edge to the rim is half the speed.
  await tilt(0.59, 0, 0, 0);
  expect((await pace())[0]).toBeCloseTo(3.25, 2);
  await tilt(0, 0, 0, 0);
  await pace();

  const { count } = await run('voxels');
  await press('Right', 'Right', 'RT');
  const [x, y] = (await run('player')).feet.map(Math.floor);
  expect([(await run('editor', 'voxels')).count, (await run('cursor')).cell]).toEqual([count + 1, [x + 2, y - 1, 0]]);
  await press('A');
  expect((await run('tick 3', 'player')).grounded).toBe(false);
  await press('X');
  expect(await run('tick 3', 'platforms')).toHaveLength(1);

  await tilt(0, -1, 1, 0);
  await expect.poll(async () => (await view(page)).yaw, PATIENTLY).toBeLessThan(-0.02);
  expect(await pace()).not.toEqual([0, 0, 0]);
  await set(() => {
    window.pads = [];
  });
  expect([await run('tick 60').then(pace), errors]).toEqual([[0, 0, 0], []]);
  await set(() => window.plug(''));
  await page.getByText('"Test pad" has no standard mapping').waitFor();
});

test('the pad alone works the settings and rebinds an action, and what it chose is kept', async () => {
  const { page, run, set, press, drawn } = await withPad();
  await run('set settings.actions ["jump","build"]', 'settings');
  await page.getByRole('dialog', { name: 'Settings' }).waitFor();
  await press('A');
  expect((await run('options render')).quality).toBe('medium');
  await page.getByRole('button', { name: 'Controls' }).focus();
  await press('A', 'Right', 'A', 'X', 'B', 'B');
  const bindings = () =>
    page.evaluate(() =>
      ['jump', 'build'].map(
        (name) => window.gable.context.input.actions.find((action) => action.name === name).bindings,
      ),
    );
  const swapped = [
    ['Space', 'PadX'],
    ['KeyF', 'PadA'],
  ];
  expect([await bindings(), await page.getByRole('dialog').count(), await run('tick 5', 'platforms')]).toEqual([
    swapped,
    0,
    [],
  ]);

  await page.reload();
  await page
    .waitForFunction(() => window.gable)
    .then(() => run('pause', 'new', SCENE))
    .then(drawn);
  await set(() => window.plug());
  await press('A');
  expect([await bindings(), (await run('options render')).quality, (await run('tick 3', 'platforms')).length]).toEqual([
    swapped,
    'medium',
    1,
  ]);
  await run('settings reset');
  expect([(await bindings())[0], (await run('options render')).quality]).toEqual([['Space', 'PadA'], 'low']);
});

test('the keyboard alone rebinds, even to a key that works buttons, and no key reaches the game meanwhile', async () => {
  const { page, run } = await open({ viewport: { width: 320, height: 240 } });
  await run(SCENE, 'set settings.actions ["build","jump"]', 'set settings.rows []', 'settings');
  for (const [key, focused] of [
    [null, 'Controls'],
    ['KeyF', 'Controls'],
    ['Enter', 'F'],
    ['Enter', 'Press…'],
    ['Space', 'Space'],
    ['ArrowDown', 'F'],
    ['Tab', 'A'],
    ['Escape', 'Controls'],
  ]) {
    if (key) await page.keyboard.press(key);
    await expect.poll(() => page.evaluate(() => document.activeElement.textContent), PATIENTLY).toBe(focused);
  }
  await page.keyboard.press('Escape');
  expect(await run('tick 3', 'platforms')).toEqual([]);
  await page.keyboard.press('Space');
  expect(await run('tick 3', 'platforms')).toHaveLength(1);
});

test('a mouse button can be bound, and "Back" during the wait binds nothing', async () => {
  const { page, run } = await open();
  await run('set settings.actions ["build"]', 'set settings.rows []', 'settings');
  for (const name of ['Controls', 'keyboard: F', 'keyboard: Press', 'gamepad: X', 'Back', 'Controls'])
    await page.getByRole('button', { name }).click();
  expect(await page.locator('.setting.pair button').allTextContents()).toEqual(['Click', 'X']);
});

test('settings of version 1 apply, those for what the build lacks are kept, and unreadable ones are set aside', async () => {
  const key = 'gable-settings /some/sub-path/';
  const stored =
    '{"format":"gable-settings","version":1,"options":{"audio":{"volume":0.25,"muted":"yes"},"moon":{"full":true}},"bindings":{"jump":["KeyJ"]}}';
  const { page, run } = await open({ viewport: { width: 320, height: 240 }, wait: false, hash: '#idle' });
  const begin = async (text) => {
    await page.evaluate((entry) => localStorage.setItem(...entry), [key, text]);
    await page.evaluate(() => {
      window.gable?.dispose();
      return window.start(game).ready;
    });
  };
  await page.waitForFunction(() => window.start);
  await begin(stored);
  expect(await run('options audio')).toMatchObject({ volume: 0.25, muted: false });
  await page.getByText('audio.muted must be').waitFor();
  expect(await run('bind build KeyB PadY')).toEqual(['KeyB', 'PadY']);
  expect(JSON.parse(await page.evaluate((name) => localStorage[name], key))).toMatchObject({
    options: { moon: { full: true } },
    bindings: { jump: ['KeyJ'], build: ['KeyB', 'PadY'] },
  });

  const newer = stored.replace('"version":1', '"version":2');
  await begin(newer);
  await page.getByText('They are of version 2').waitFor();
  await run('bind jump KeyK');
  expect(await page.evaluate((name) => localStorage[`${name} unreadable`], key)).toBe(newer);
});

test('on a touch screen: the stick and a button together, a drag, a pinch, and a tap that places', async () => {
  const { page, run, drawn, onPage, errors } = await open({
    hasTouch: true,
    isMobile: false,
    viewport: { width: 500, height: 400 },
  });
  await run(SCENE, 'set touch.holdTime 60', 'set touch.show always');
  await page.addStyleTag({ content: '[data-plugin=editor] { display: none }' });
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session
      .send('Input.dispatchTouchEvent', {
        type: `touch${type}`,
        touchPoints: points.map(({ x, y }, id) => ({ x, y, id })),
      })
      .then(drawn);
  const middleOf = (locator) =>
    locator.boundingBox().then(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));

  const { count } = await run('voxels');
  const ground = (await run('player')).feet[1];
  const spot = await onPage([2.5, ground, -1.5]);
  await touch('Start', spot).then(() => touch('End'));
  expect([(await run('editor', 'voxels')).count, (await run('cursor')).cell]).toEqual([count + 1, [2, ground, -2]]);

  const stick = await middleOf(page.locator('.touch-stick'));
  const jump = await middleOf(page.getByRole('button', { name: 'Jump' }));
  const pushed = { x: stick.x + 21, y: stick.y };
  await touch('Start', stick).then(() => touch('Move', pushed));
  expect((await run('tick 20', 'player')).velocity[0]).toBeCloseTo(3.25, 1);
  await touch('Start', pushed, jump);
  expect(await run('tick 15', 'player')).toMatchObject({
    grounded: false,
    velocity: [expect.closeTo(3.25, 1), expect.any(Number), 0],
  });
  await touch('End');
  expect((await run('tick 80', 'player')).velocity).toEqual([0, 0, 0]);

  await touch('Start', { x: 200, y: 120 })
    .then(() => touch('Move', { x: 300, y: 120 }))
    .then(() => touch('End'));
  await run('tick 60');
  expect((await view(page)).yaw).toBeCloseTo(-Math.PI / 6, 2);
  await touch('Start', { x: 220, y: 120 }, { x: 280, y: 120 })
    .then(() => touch('Move', { x: 190, y: 120 }, { x: 310, y: 120 }))
    .then(() => touch('End'));
  await run('tick 120');
  expect(await view(page)).toMatchObject({ focusDistance: expect.closeTo(6, 1), yaw: expect.closeTo(-Math.PI / 6, 2) });
  expect([await run('editor', 'voxels'), errors]).toEqual([{ count: count + 1 }, []]);
});

test('in first person a click locks the pointer and does nothing else, the next places at the crosshair, and a menu lets go', async () => {
  const { page, run, drawn } = await open({ locksPointer: true });
  const locked = () => page.evaluate(() => document.pointerLockElement === game);
  await run(SCENE, 'set camera.firstPerson true', 'camera 0 -30 12').then(drawn);
  await page.locator('.crosshair').waitFor();
  const { count } = await run('voxels');
  await page.mouse.click(400, 200);
  await expect.poll(locked, PATIENTLY).toBe(true);
  expect(await run('editor', 'voxels')).toEqual({ count });
  await run('camera 0 -30 12').then(drawn);
  const { placement } = await run('cursor');
  await page.mouse.down();
  await page.mouse.up();
  expect([
    placement[2],
    await run('editor').then(() => page.evaluate((cell) => window.gable.context.voxels.get(cell), placement)),
  ]).toEqual([-3, 1]);
  await page.evaluate(() =>
    game.dispatchEvent(new PointerEvent('pointermove', { pointerType: 'mouse', movementX: 100 })),
  );
  await drawn();
  expect((await view(page)).yaw).toBeCloseTo(-Math.PI / 12, 2);
  await run('settings');
  await expect.poll(locked, PATIENTLY).toBe(false);
});
