import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { INSTANCE_GLSL } from '../../packages/render/src/instances/types.ts';
import { inRepository } from '../support/command.js';
import { useShadowLab } from '../support/shadows.js';

const lab = useShadowLab();
const isRed = ([red, green, blue]) => red > green * 2 && red > blue * 2;

/** Runs in the page. It makes a red box there, and returns it. */
function addBox(pose) {
  const { ctx } = window.script;
  const entity = ctx.entities.create();
  ctx.store(window.core.Pose).add(entity, pose);
  ctx.store(window.core.Appearance).add(entity, { colour: 0xff0000, width: 3, height: 3, depth: 3 });
  return entity;
}

test('a body follows each change of its components, and of what replaces it', async () => {
  const { page, run, picture, errors } = await lab('set render.shadows false', 'camera 20 -40 22 0 1 0');
  const reds = async () => (await picture()).count(isRed);
  const redsAfter = (script) => page.evaluate(`void (() => { ${script} })()`).then(reds);
  const box = await page.evaluate(addBox, { y: 2.5 });
  const whole = await reds();
  expect(whole).toBeGreaterThan(1000);

  const looks = 'script.ctx.store(core.Appearance)';
  expect(await redsAfter(`${looks}.set(${box}, { colour: 0x00ff00 })`)).toBe(0);
  expect(await redsAfter(`${looks}.set(${box}, { colour: 0xff0000, shape: 'ball' })`)).toBeLessThan(whole * 0.8);
  expect(await redsAfter(`${looks}.set(${box}, { shape: 'box', opacity: 0.95 })`)).toBeGreaterThan(whole * 0.8);
  expect(await redsAfter(`${looks}.set(${box}, { opacity: 0 })`)).toBe(0);
  expect(await redsAfter(`${looks}.set(${box}, { opacity: 1 })`)).toBe(whole);

  // This answer changes with nothing that the renderer could see.
  expect(await redsAfter('window.mine = true; window.stop = script.render.replaces(() => mine)')).toBe(0);
  expect(await redsAfter('mine = false')).toBe(whole);
  expect(await redsAfter('mine = true')).toBe(0);
  expect(await redsAfter('stop()')).toBe(whole);

  await page.evaluate(() => {
    const Mine = window.core.component('Mine', {});
    window.mine = window.script.ctx.store(Mine);
    window.asked = 0;
    const draws = (entity) => {
      window.asked++;
      return window.mine.has(entity);
    };
    window.script.render.replaces(draws, [Mine]);
  });
  expect(await redsAfter(`mine.add(${box})`)).toBe(0);
  expect(await redsAfter(`mine.remove(${box})`)).toBe(whole);
  await redsAfter('asked = 0');
  expect(await page.evaluate('asked')).toBe(0);

  // The new entity takes the index of the old one within one frame.
  await page.evaluate(`script.ctx.entities.destroy(${box}); (${addBox.toString()})({ x: 500 })`);
  expect(await reds()).toBe(0);
  await run('camera 20 -40 22 500 0 0');
  expect(await reds()).toBeGreaterThan(1000);
  expect(errors).toEqual([]);
});

test('a body far from the origin looks as it does near it', async () => {
  const { page, run, picture } = await lab('new', 'set render.shadows false');
  const pictures = [];
  for (const x of [0, 1_000_000]) {
    await page.evaluate(addBox, { x: x + 0.37, y: 0.21, z: x - 0.4 });
    await run(`camera 20 -40 8 ${x} 0 ${x}`);
    pictures.push(await picture());
  }
  expect(pictures[0].count(isRed)).toBeGreaterThan(1000);
  expect(pictures[1].differing(pictures[0])).toBeLessThanOrEqual(2);
});

test("the manual's pennants show, and cast shadows", async () => {
  const { page, expectKept, picture, errors } = await lab('set render.sun 0.3 0.6 0.7', 'camera 20 -30 14 6 2 0');
  const manual = readFileSync(inRepository('docs/drawing.md'), 'utf8');
  const [, example] = /import \{ INSTANCE_GLSL.*\n([^]*?)```/.exec(manual);
  const imports = `const INSTANCE_GLSL = ${JSON.stringify(INSTANCE_GLSL)}, useRender = () => script.render, ctx = script.ctx;`;
  const tiles = await expectKept('pennants', () => page.evaluate(`{ ${imports} ${example} }`));
  expect(tiles).toBeGreaterThan(0);
  expect((await picture()).count(isRed)).toBeGreaterThan(500);
  expect(errors).toEqual([]);
});
