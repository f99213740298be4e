// The sandbox template, with the editor added, on two real pages. The server runs in real time, so each step waits for a condition.
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readMap } from '@gable/core';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { inRepository, projectWith } from '../support/command.js';
import { gableServe } from '../support/online-server.js';

const open = useScreens();
const SCREEN = { viewport: { width: 960, height: 600 }, deviceScaleFactor: process.env.GABLE_PICTURES ? 1 : 0.25 };
const KEY = 'open sesame';

function sandboxWithEditor() {
  const files = {};
  for (const part of ['page', 'sandbox']) {
    const folder = inRepository(`packages/cli/templates/${part}`);
    const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
    for (const name of names) files[name.replace(/\.txt$/, '')] = readFileSync(join(folder, name));
  }
  // A software renderer takes minutes over the game's own view.
  const config = String(files['gable.config.ts'])
    .replace("quality: 'auto', viewDistance: 4096", "quality: 'low', viewDistance: 64")
    .replace('firstPerson: true', 'firstPerson: false, lag: 0')
    .replace('plugins: [', "plugins: [editor, cursor.with({ indicator: 'none' }),");
  const imports = "import cursor from '@gable/plugin-cursor';\nimport editor from '@gable/plugin-editor';\n";
  return projectWith({ ...files, 'package.json': '{"type": "module"}', 'gable.config.ts': imports + config });
}

async function joinAs(url, options) {
  const screen = await open({ url, wait: false, ...SCREEN });
  const { page, run, onPage, blockAt } = screen;
  await page.waitForFunction(() => window.gable);
  await page.evaluate((given) => window.gable.use('net').service.join(given), options);
  await page.waitForFunction(() => window.gable.context.focus() !== undefined);
  await run('camera 0 -50 10');
  return {
    ...screen,
    button: (name) => page.getByRole('button', { name, exact: true }),
    sees: (cell, block) => expect.poll(() => blockAt(cell), PATIENTLY).toBe(block),
    snap: (name) => process.env.GABLE_PICTURES && screen.picture(`together-${name}`, true),
    /** Points at the top of a cell, and waits until the game knows. */
    async pointAt([x, y, z], command = 'cursor') {
      async function pointed() {
        const spot = await onPage([x + 0.5, y + 1, z + 0.5]);
        await page.mouse.move(spot.x, spot.y);
        return (await run(command))?.cell;
      }
      await expect.poll(pointed, PATIENTLY).toEqual([x, y, z]);
    },
    async click(button = 'left') {
      await page.mouse.down({ button });
      await page.mouse.up({ button });
    },
  };
}

test('two players build, edit and are hunted in one sandbox', async () => {
  const server = await gableServe(sandboxWithEditor(), ['--host-key', KEY]);
  const ada = await joinAs(server.url, { name: 'Ada', hostKey: KEY });
  await ada.run('set sandbox.hunters 0');
  const ben = await joinAs(server.url, { name: 'Ben', lag: 150 });

  // The guest builds from his own bag, and has no editor.
  await ben.page.getByRole('toolbar', { name: 'Hotbar' }).getByRole('button').nth(3).click();
  await ben.pointAt([146, 55, -290], 'target');
  await ben.click('right');
  await ada.sees([146, 56, -290], 'planks');
  const planksOf = async ({ run }) => (await run('items')).find(({ item }) => item === 'planks').count;
  expect([await planksOf(ada), await planksOf(ben)]).toEqual([64, 63]);
  expect(await ben.button('Edit').count()).toBe(0);
  await ben.snap('guest');

  // With the role he gets it, less what only a host may do.
  await ada.run('role Ben editor');
  for (const { button } of [ada, ben]) {
    await button('Edit').click();
    await button('Save').waitFor();
    expect(await button('Test the level').count()).toBe(0);
  }
  expect([await ada.button('New').count(), await ben.button('New').count()]).toEqual([1, 0]);
  await ben.run('block brick');
  await ben.pointAt([152, 55, -287]);
  await ben.click();
  await ada.sees([152, 56, -287], 'brick');
  await ada.snap('editor-host');
  await ben.snap('editor-editor');
  const [download] = await Promise.all([ben.page.waitForEvent('download'), ben.button('Save').click()]);
  expect(readMap(readFileSync(await download.path())).generator).toMatchObject({ plugin: 'worldgen' });
  await ben.button('Undo').click();
  await ada.sees([152, 56, -287], 'air');
  await ada.run('role Ben guest', 'edit off');
  await ben.button('Save').waitFor({ state: 'detached' });

  // The host's night is everyone's, and each has a hunter of their own.
  await expect(ben.run('time 22')).rejects.toThrow('Only a host');
  await ada.run('set sandbox.hunters 1', 'time 22');
  const isNight = async ({ run }) => (await run('options render')).skyColour === '#0b1233';
  for (const player of [ada, ben]) await expect.poll(() => isNight(player), PATIENTLY).toBe(true);
  async function findPrey() {
    const { sections } = await window.gable.context.map.fetch({ session: true });
    return new Set((sections.sandbox?.entities ?? []).map(({ components }) => components.Hunter.prey)).size;
  }
  await expect.poll(() => ada.page.evaluate(findPrey), { ...PATIENTLY, interval: 1500 }).toBe(2);
  await ben.snap('night');

  // Leaving goes straight back to the world that was played alone, and keeps no other.
  await ben.page.close();
  const leave = () => ada.page.evaluate(() => window.gable.use('online').service.leave());
  await leave();
  await ada.run('fill 146 70 -290 146 70 -290 brick', 'autosave');
  const idsOfSaves = async () => (await ada.run('saves')).map(({ id }) => id);
  const before = await idsOfSaves();
  await ada.page.evaluate(() => window.gable.use('online').service.invite('main'));
  await ada.page.getByRole('textbox', { name: 'Your name' }).fill('Ada');
  await ada.button('Join').click();
  await ada.page.getByRole('button', { name: /^Players: / }).waitFor();
  await ada.page.evaluate(() => {
    window.openings = 0;
    window.gable.context.map.onOpen(() => window.openings++);
  });
  await leave();
  await ada.sees([146, 70, -290], 'brick');
  expect([await ada.page.evaluate(() => window.openings), await idsOfSaves()]).toEqual([1, before]);
  expect([ada.errors, ben.errors, server.printed.stderr]).toEqual([[], [], '']);
});
