import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useScreens } from '../support/browser.js';

const openSite = useScreens();

/** A hollow house of 5 by 4 by 5 cells, with a door and a roof. */
const house = (x, block) => [
  `fill ${x} 1 0 ${x + 4} 3 4 ${block}`,
  `fill ${x + 1} 1 1 ${x + 3} 3 3 air`,
  `fill ${x + 2} 1 4 ${x + 2} 2 4 air`,
  `fill ${x} 4 0 ${x + 4} 4 4 wood`,
];
const street = (x) => ['fill -14 0 -6 14 0 10 grass', house(x, 'brick'), house(-2, 'plaster')];

async function open(options) {
  const game = await openSite({ viewport: { width: 900, height: 600 }, ...options });
  await game.run('set render.shadows false', street(-10), 'prop crate -7.5 1 2.5', 'edit on', 'camera 15 -35 24 0 2 2');
  await game.drawn();
  return {
    ...game,
    cells: async (...lines) => (await game.run(...lines, 'editor', 'voxels all')).map(String).sort(),
    button: (name) => game.page.getByRole('button', { name, exact: true }),
  };
}

test('a house is selected, dragged through another by its handle, put down, hollowed and exported', async () => {
  const { page, run, cells, button, onPage, drawn, picture, errors } = await open();
  async function point(at) {
    const { x, y } = await onPage(at);
    await page.mouse.move(x, y);
    await drawn();
    await run('editor');
  }
  async function grab(from, ...rest) {
    await point(from);
    await page.mouse.down();
    for (const at of rest) await point(at);
  }
  async function drag(...points) {
    await grab(...points);
    await page.mouse.up();
    await drawn();
    return run('editor');
  }
  const first = await cells();

  await button('Select').click();
  await drag([-9.5, 5, 0.5], [-5.5, 5, 4.5]);
  await picture('selection-roof', true);
  const resized = await drag([-7.5, 4, 2.5], [-7.5, 1, 2.5]);
  expect(resized.selection).toEqual({ min: [-10, 1, 0], max: [-6, 4, 4] });
  await picture('selection-house', true);

  await grab([-6, 5, 2.5], [-2, 5, 2.5], [0, 5, 2.5]);
  expect(await cells()).not.toEqual(first);
  await picture('selection-dragged', true);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await cells()).toEqual(first);
  expect(await run('editor')).toMatchObject({ selection: resized.selection, history: { undo: 0, redo: 0 } });

  const inside = await drag([-6, 5, 2.5], [-2, 5, 2.5], [1, 5, 2.5]);
  expect(inside).toMatchObject({ floating: true, history: { undo: 1 } });
  await drag([1, 5, 2.5], [4, 5, 2.5], [8, 5, 2.5]);
  await page.keyboard.press('Alt+ArrowRight');
  await button('Put down').click();
  expect(await run('editor')).toMatchObject({ floating: false, selection: { min: [5, 1, 0] } });
  expect(await run('markers')).toMatchObject([{ kind: 'prop', position: [7.5, 1, 2.5] }]);
  const moved = await cells();

  await button('Fill the selection').click();
  await button('Hollow').click();
  const shell = await cells();
  expect(shell).toHaveLength(moved.length + 2 + 9);

  const downloading = page.waitForEvent('download');
  await button('Export').click();
  await button('Download the selection as .vox').click();
  const vox = readFileSync(await (await downloading).path());
  expect(vox.readInt32LE(vox.indexOf('XYZI') + 12)).toBe(5 * 4 * 5 - 3 * 2 * 3);

  for (let step = 0; step < 5; step++) await page.keyboard.press('Control+z');
  expect(await cells()).toEqual(first);

  await button('Sphere').click();
  await page.mouse.click(...Object.values(await onPage([8.5, 1, 2.5])));
  await button('Cylinder').click();
  await page.getByLabel('Size').fill('7');
  await point([5.5, 1, 7.5]);
  await picture('brushes', true);
  await button('Sphere').click();
  expect(await page.getByLabel('Size').inputValue()).toBe('5');
  expect(await cells('new', street(5))).toEqual(moved);
  expect(errors).toEqual([]);
});

test('a finger drags a handle at once, and the view stays as it is', async () => {
  const { page, run, onPage, drawn, picture, context } = await open({
    hasTouch: true,
    viewport: { width: 390, height: 700 },
  });
  await run('camera 15 -35 30 -5 2 2', 'tool select', 'select -10 1 0 -6 4 4', 'set touch.holdTime 60');
  await drawn();
  const before = await onPage([0, 0, 0]);
  const session = await context.newCDPSession(page);
  for (const [type, at] of [
    ['touchStart', [-7.5, 7.5, 2.5]],
    ['touchMove', [-7.5, 9, 2.5]],
    ['touchMove', [-7.5, 10.5, 2.5]],
    ['touchEnd'],
  ]) {
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: at ? [await onPage(at)] : [] });
    await drawn();
  }
  expect((await run('editor')).selection.min).toEqual([-10, 4, 0]);
  expect(await onPage([0, 0, 0])).toEqual(before);
  await picture('selection-phone', true);
});

test('Shift digs, also when it went down while a field had the keyboard', async () => {
  const { page, cells, button, onPage, drawn } = await open({ viewport: { width: 640, height: 480 } });
  const before = await cells();
  await button('Box').click();
  await page.getByLabel('Depth').fill('2');
  await page.keyboard.down('Shift');
  const { x, y } = await onPage([0.5, 5, 2.5]);
  for (const step of [() => page.mouse.move(x, y), () => page.mouse.down(), () => page.mouse.up()]) {
    await step();
    await drawn();
  }
  await page.keyboard.up('Shift');
  expect(await cells()).toHaveLength(before.length - 1);
});
