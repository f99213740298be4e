import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { fakePads, plugPad } from '../support/pads.js';
import { GROUND, standAt } from '../support/scenes.js';

const openSite = useScreens();

async function open(before, options) {
  const game = await openSite({ before, ...options, viewport: { width: 320, height: 240 } });
  await game.run(GROUND, 'set render.shadows false', standAt(0.5, 0.5), 'camera 0 -50 12', 'tick 2');
  return game;
}

test('Ctrl and Alt do not stop walking, a shortcut still comes first, and no key stays down after Cmd', async () => {
  const { page, run } = await open();
  const { keyboard } = page;
  const speed = async () => Math.hypot(...(await run('tick 20', 'player')).velocity);
  async function speedWith(modifier, key) {
    await keyboard.down(modifier);
    await keyboard.down(key);
    const reached = await speed();
    await keyboard.up(key);
    await keyboard.up(modifier);
    await speed();
    return reached;
  }
  expect(await speedWith('Control', 'KeyD')).toBeGreaterThan(6);
  expect(await speedWith('Alt', 'KeyA')).toBeGreaterThan(6);
  expect(await speedWith('Control', 'KeyS')).toBe(0);
  await page.evaluate(() => window.script.ctx.input.button('crouch', { bindings: ['ControlLeft'] }));
  expect(await speedWith('Control', 'KeyS')).toBeGreaterThan(6);

  // As on macOS, the page never hears that W came up.
  await keyboard.down('KeyW');
  expect(await speed()).toBeGreaterThan(6);
  await keyboard.down('Meta');
  await keyboard.up('Meta');
  expect(await speed()).toBe(0);
});

test('pointer lock asks for unadjusted movement, does without it, ignores a spike, and may be missing', async () => {
  const { page, run, drawn, errors } = await open(undefined, { locksPointer: true });
  await page.addStyleTag({ content: '.gable-ui { display: none }' });
  await page.evaluate(() => {
    const request = game.requestPointerLock.bind(game);
    window.asked = [];
    game.requestPointerLock = (options) => {
      window.asked.push(options ?? 'plain');
      return options ? Promise.reject(new DOMException('No raw input.', 'NotSupportedError')) : request();
    };
  });
  await run('set editor.inPlay false', 'set camera.firstPerson true').then(drawn);
  await page.mouse.click(160, 150);
  await page.waitForFunction(() => document.pointerLockElement === game);
  expect(await page.evaluate(() => window.asked)).toEqual([{ unadjustedMovement: true }, 'plain']);

  const travel = (...moves) =>
    page.evaluate((all) => {
      const { motion } = window.gable.context.input;
      const before = motion.x;
      for (const movementX of all) game.dispatchEvent(new PointerEvent('pointermove', { movementX }));
      return motion.x - before;
    }, moves);
  expect(await travel(4, 5, -900, 6)).toBe(15);
  expect(await travel(30, 120, 400, 500)).toBe(1050);

  // A move of the browser's own names no buttons, and must not let go of one that is held.
  const held = await page.evaluate(async () => {
    const action = window.script.ctx.input.button('test.hold', { bindings: ['Mouse0'] });
    const valueAfter = async (type, button, buttons) => {
      game.dispatchEvent(new PointerEvent(type, { button, buttons }));
      await window.gable.drawn().then(window.gable.drawn);
      return action.value;
    };
    const pressed = await valueAfter('pointerdown', 0, 1);
    const moved = await valueAfter('pointermove', -1, 0);
    return [pressed, moved, await valueAfter('pointerup', 0, 0)];
  });
  expect(held).toEqual([1, 1, 0]);

  await page.evaluate(() => {
    document.exitPointerLock();
    game.requestPointerLock = undefined;
  });
  await page.waitForFunction(() => !document.pointerLockElement);
  await run('set editor.inPlay true', 'camera 0 -40 12').then(drawn);
  const { count } = await run('voxels');
  await page.mouse.click(160, 150);
  expect(await run('editor', 'voxels')).toEqual({ count: count + 1 });
  expect(errors).toEqual([]);
});

/** Stands in for the browser's rule: until `window.allowed`, there has been no gesture and no sound may start. */
function forbidSound() {
  window.allowed = false;
  Object.defineProperty(navigator.userActivation, 'hasBeenActive', { get: () => window.allowed });
  window.AudioContext = class extends AudioContext {
    state = 'suspended';

    constructor() {
      super();
      window.sound = this;
    }

    async resume() {
      if (window.allowed) this.state = 'running';
    }
  };
}

test('a press on the pad starts the sound, and a player whose browser refuses is told what to do', async () => {
  const game = await open((page) => fakePads(page).then(() => page.addInitScript(forbidSound)));
  const { page } = game;
  const { press } = await plugPad(game);
  const told = page.getByText('For sound, click once').waitFor();
  await press('A', 'A', 'A', 'A', 'A');
  await told;
  await page.evaluate(() => {
    window.allowed = true;
  });
  await press('A');
  await expect.poll(() => page.evaluate(() => window.sound.state), PATIENTLY).toBe('running');
});

test('a finger that has held drags with the tool in the editor, and turns the view in play', async () => {
  const { page, context, run, drawn, onPage } = await openSite({ hasTouch: true, deviceScaleFactor: 0.2 });
  await run(GROUND, 'set render.shadows false', standAt(0.5, 0.5), 'camera 0 -50 12', 'tick 2');
  await run('set touch.holdTime 0.1', 'edit on', 'tool select');
  await page.addStyleTag({ content: '.gable-ui { display: none }' });
  await drawn();
  const session = await context.newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints }).then(drawn);
  const yaw = () => page.evaluate(() => window.gable.context.view.yaw);
  async function holdAndDrag() {
    const from = await onPage([-2.5, 1, -1.5]);
    const to = await onPage([3.5, 1, 2.5]);
    await touch('touchStart', from);
    // Timers run in order, so the hold has begun when this one is due.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
    await touch('touchMove', to);
    await touch('touchEnd');
    await run('tick 30');
  }

  await holdAndDrag();
  expect((await run('editor')).selection).toEqual({ min: [-3, 0, -2], max: [3, 0, 2] });
  expect(await yaw()).toBeCloseTo(0);
  expect(await page.locator('.status').textContent()).toMatch(/^Hold, then drag to select/);

  await run('edit off', 'tool place', 'tick 30');
  const before = await run('voxels');
  await holdAndDrag();
  expect(await run('editor', 'voxels')).toEqual(before);
  expect(await yaw()).toBeLessThan(-0.1);
});
