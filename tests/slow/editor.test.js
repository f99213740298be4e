import { readFileSync } from 'node:fs';
import { readMap } from '@gable/core';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { GROUND, standAt, stone } from '../support/scenes.js';
import { model, voxFile } from '../support/vox-files.js';

const openSite = useScreens();

async function open(options) {
  const game = await openSite({ viewport: { width: 800, height: 620 }, ...options });
  const { page, run, onPage, drawn } = game;
  const point = (at) => onPage(at).then(({ x, y }) => page.mouse.move(x, y));
  await run('set render.shadows false');
  return {
    ...game,
    point,
    look: (line) => run(`camera ${line}`).then(drawn),
    click: (at) => onPage(at).then(({ x, y }) => page.mouse.click(x, y)),
    async drag(from, ...rest) {
      await point(from);
      await page.mouse.down();
      for (const at of rest) await point(at).then(drawn);
      await page.mouse.up();
    },
    cells: async () => (await run('editor', 'voxels all')).map((cell) => cell.slice(0, 3).join()).sort(),
  };
}

test('a floor, a wall and a tower are built with the mouse, undone, and found again after a reload', async () => {
  const { page, run, look, click, drag, cells, picture, errors } = await open();
  await page.keyboard.press('Tab');
  await look('20 -45 16 2 0 2');
  await page.getByRole('button', { name: 'Box', exact: true }).click();
  await drag([0.5, 0, 0.5], [4.5, 0, 4.5]);
  expect(await cells()).toHaveLength(25);

  await page.getByLabel('Depth').fill('3');
  await page.getByRole('button', { name: 'brick' }).click();
  await drag([0.5, 1, 0.5], [4.5, 1, 0.5]);
  expect(await cells()).toHaveLength(25 + 15);

  await page.keyboard.press('p');
  for (let y = 1; y <= 4; y++) await click([4.5, y, 4.5]);
  const built = await cells();
  expect(built.filter((cell) => /^4,\d,4$/.test(cell))).toEqual(['4,0,4', '4,1,4', '4,2,4', '4,3,4', '4,4,4']);
  await picture('editor', true);

  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+Shift+z');
  const kept = built.filter((cell) => cell !== '4,4,4');
  expect(await cells()).toEqual(kept);
  await run('autosave');
  await page.reload();
  expect(await cells()).toEqual(kept);
  expect(errors).toEqual([]);
});

test.for([
  [1, 'perspective'],
  [1.5, 'isometric'],
  [2, 'perspective'],
])(
  'at a pixel ratio of %s, on an offset canvas, in the %s view, clicks hit the right faces',
  async ([deviceScaleFactor, view]) => {
    const { page, run, look, click, cells } = await open({ deviceScaleFactor });
    await page.addStyleTag({
      content:
        'canvas#game { inset: 70px 0 0 130px !important; width: 520px !important; height: 430px !important; border: 9px solid red }',
    });
    await run(
      'set render.quality high',
      `set camera.view ${view}`,
      'edit on',
      'press editor.fly',
      stone(-8, -6, -4, -8, -6, -4),
    );
    const normals = [
      [1, 0, 0, '60 -30'],
      [0, 1, 0, '60 -30'],
      [0, 0, 1, '60 -30'],
      [-1, 0, 0, '240 -30'],
      [0, 0, -1, '240 -30'],
      ...(view === 'isometric' ? [] : [[0, -1, 0, '240 50']]),
    ];
    for (const [x, y, z, angles] of normals) {
      await look(`${angles} 9 -7 -5.5 -3`);
      await click([-7.5 + x / 2 + 0.3 * !x, -5.5 + y / 2 - 0.3 * !y, -3.5 + z / 2 + 0.3 * !z]);
      expect(await cells()).toEqual(['-8,-6,-4', [-8 + x, -6 + y, -4 + z].join()].sort());
      await run('undo');
    }
  },
);

test("each tool's indicator is on its own cell, red where it would be refused, and gone over a panel", async () => {
  const { page, run, look, point, picture, onPage } = await open();
  await run('fill -4 0 -4 4 0 4 #404040', 'fill 0 1 0 0 1 0 #404040', 'edit on');
  await look('0 -20 7 0.5 2 0.5');
  const white = (colour) => Math.min(...colour) > 245;
  const upper = await onPage([1, 2.6, 1]);
  const lower = await onPage([1, 1.4, 1]);
  async function indicator() {
    const shown = await picture();
    return [upper, lower].map((edge) => shown.count(white, edge, 5) > 5);
  }
  await point([0.5, 2, 0.5]);
  for (const [key, expected] of [
    ['p', [true, false]],
    ['m', [false, true]],
    ['r', [false, true]],
    ['c', [false, false]],
  ]) {
    await page.keyboard.press(key);
    expect([key, await indicator()]).toEqual([key, expected]);
  }
  await page.keyboard.press('p');
  await run('set character.figure false', standAt(0.5, 0.5, 2));
  expect((await picture('refused')).count(([red, green]) => red > 245 && green < 90, upper, 5)).toBeGreaterThan(5);
  await page.getByRole('button', { name: 'Remove' }).hover();
  expect([await run('cursor'), await indicator()]).toEqual([null, [false, false]]);
});

test('the keyboard cursor places, a field takes the keys, and AZERTY works', async () => {
  const { page, run, look, cells, context } = await open();
  await run('edit on');
  await look('0 -40 14 0.5 0.5 0.5');
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowUp', 'Shift+ArrowUp', 'Enter']) await page.keyboard.press(key);
  expect(await cells()).toEqual(['2,2,-1']);

  await page.keyboard.press('k');
  await page.getByLabel('Name').pressSequentially('rpb<i>');
  await page.keyboard.press('Enter');
  expect(await run('editor')).toMatchObject({ tool: 'prop', history: { undo: 1 } });
  await page.getByLabel('Name').blur();

  const session = await context.newCDPSession(page);
  const key = (type, code, letter, modifiers = 0) =>
    session.send('Input.dispatchKeyEvent', { type, code, key: letter, modifiers });
  await key('keyDown', 'KeyW', 'z', 2).then(() => key('keyUp', 'KeyW', 'z', 2));
  await key('keyDown', 'Semicolon', 'm').then(() => key('keyUp', 'Semicolon', 'm'));
  expect([await cells(), (await run('editor')).tool]).toEqual([[], 'select']);
  await run('edit off', GROUND, standAt(0.5, 0.5));
  await key('keyDown', 'KeyW', 'z');
  expect((await run('tick 20', 'player')).feet[2]).toBeLessThan(-1);
});

test('a drag ends when the button comes up outside the window, and the Camera tool turns the view', async () => {
  const { page, run, look, point, cells, drawn, drag } = await open();
  await run('edit on');
  await look('0 -80 14 0 0 0');
  await point([0.5, 0, 0.5]);
  await page.mouse.down();
  await page.mouse.move(900, 330).then(drawn);
  await page.mouse.up();
  const drawnCells = await cells();
  await point([0.5, 0, -3.5]).then(drawn);
  expect([drawnCells.length > 8, await cells()]).toEqual([true, drawnCells]);

  await page.keyboard.press('c');
  await drag([0, 0, 0], [1, 0, 0], [3, 0, 0]);
  expect(await page.evaluate(() => window.gable.context.view.yaw)).toBeLessThan(-0.1);
  await page.keyboard.press('h');
  await page.getByRole('dialog', { name: 'Controls' }).getByText('Build a platform').waitFor();
});

const drop = (page, name, bytes) =>
  page.evaluate(
    (given) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(given.bytes)], given.name));
      game.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    { name, bytes: [...bytes] },
  );

test('files are saved, opened and dropped, as a map or as a stamp; a damaged one is named and changes nothing', async () => {
  const { page, run, look, click, cells } = await open();
  const slab = voxFile([
    model(
      [4, 4, 1],
      Array.from({ length: 16 }, (_, i) => [i % 4, i >> 2, 0, 7]),
    ),
  ]);
  await run(stone(0, 0, 0, 0, 0, 0), 'edit on');
  await drop(page, '<img src=x>.gable', Buffer.from('{"format": "gable-map", '));
  await page.getByRole('alert').getByText('Cannot open "<img src=x>.gable". It is damaged or cut off').waitFor();
  await page.getByRole('button', { name: 'Dismiss' }).click();
  expect(await cells()).toEqual(['0,0,0']);

  await drop(page, 'slab.vox', slab);
  await page.getByLabel('Shrink by').fill('2');
  await page.getByRole('button', { name: 'As a stamp' }).click();
  await expect.poll(async () => (await run('editor')).tool, PATIENTLY).toBe('paste');
  await look('0 -60 14 0 0 0');
  await click([0.5, 1, 0.5]);
  const stamped = await cells();
  expect(stamped).toEqual(['-1,1,-1', '-1,1,0', '0,0,0', '0,1,-1', '0,1,0']);

  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  const buffer = readFileSync(await download.path());
  expect(readMap(buffer).chunks.size).toBe(4);
  await drop(page, 'slab.vox', slab);
  await page.getByRole('button', { name: 'As the map' }).click();
  await expect.poll(cells, PATIENTLY).toHaveLength(16);
  expect(await run('tick 9', 'player')).toMatchObject({ grounded: true });

  // The browser must have been told to hand the chooser over before the key is pressed.
  const choosing = page.waitForEvent('filechooser');
  await run('edit on', 'editor');
  await page.keyboard.press('Control+o');
  const chooser = await choosing;
  await chooser.setFiles({ name: 'map.gable', mimeType: 'application/json', buffer });
  await expect.poll(cells, PATIENTLY).toEqual(stamped);
  expect(await page.evaluate(() => window.gable.use('editor').service.editing)).toBe(true);
});

test('frames go on being drawn through a fill of a million cells and its undo', async () => {
  const { page, run } = await open({ viewport: { width: 160, height: 120 } });
  await run(stone(0, -99, 0, 99, 0, 99), 'edit on', 'tool fill', 'block sand', 'aim 5 9 5 0 -1 0', 'tick 1');
  const frames = await page.evaluate(async () => {
    let count = 0;
    window.script.ctx.system('draw', () => count++);
    for (const line of ['press use', 'editor', 'undo']) await window.gable.run(line);
    return count;
  });
  expect(frames).toBeGreaterThan(1);
  expect((await run('editor')).history).toMatchObject({ undo: 0, redo: 1 });
});
