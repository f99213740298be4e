import { expect, test } from 'vitest';
import { useScreens } from '../support/browser.js';
import { autosaveIn, readStorage, releasedJson, releasedStorage, report, writeStorage } from '../support/released.js';
import { fillableStorage, reload } from '../support/saves.js';

const openLab = useScreens();
const openGame = useScreens('apps/game/dist');

const EMPTY_PAGE = '<link rel="icon" href="data:," />';

/** Starts the game in a browser that has what the release stored. The storage is filled from an empty page of the site. */
async function visit(open, site, prepare) {
  const before = (page) =>
    page.route('**/', (route) => route.fulfill({ contentType: 'text/html', body: EMPTY_PAGE }), { times: 1 });
  const game = await open({ before, wait: false, viewport: { width: 160, height: 120 } });
  await game.page.evaluate(writeStorage, releasedStorage(site));
  await prepare?.(game.page);
  await game.page.reload();
  await game.page.waitForFunction(() => window.gable);
  await game.run('pause', 'set autosave.delay 3600');
  return game;
}

const saves = autosaveIn(releasedStorage('lab'));
const { cells: _, ...onMap } = releasedJson('map-1.report.json');
const feetIn = async ({ run }) => (await run('player')).feet;
const near = (point) => point.map((part) => expect.closeTo(part, 1));

test('the released autosave, a Blob, is opened at the start with its player', async () => {
  const game = await visit(openLab, 'lab');
  expect(await report(game.run)).toMatchObject({
    ...onMap,
    voxels: { count: onMap.voxels.count + 4 },
    markers: JSON.parse(saves.current.text.blob).markers,
  });
  expect(await feetIn(game)).toEqual(near([5.5, 101, -7.5]));
  expect(game.errors).toEqual([]);
});

test('the previous save of the release, a string, opens with its player', async () => {
  const game = await visit(openLab, 'lab');
  await game.run('autosave previous');
  expect(await report(game.run)).toMatchObject(onMap);
  expect(await feetIn(game)).toEqual(near([0.5, 101, 0.5]));
});

test('the saves that the release set aside outlast new ones', async () => {
  const { page, run } = await visit(openLab, 'lab');
  await run('fill 0 120 0 0 120 0 stone', 'autosave');
  expect(JSON.stringify(await page.evaluate(readStorage))).toContain(JSON.stringify(saves.unreadable.text));
  await expect(run('autosave unreadable')).rejects.toThrow('version 99');
  expect(await run('autosave replaced', 'voxels')).toMatchObject({ count: 7 });
});

test('all four released saves are in the library, whole, and a deleted one stays away', async () => {
  const { page, run } = await visit(openLab, 'lab');
  const service = (call, id) =>
    page.evaluate(([name, given]) => window.gable.use('autosave').service[name](given), [call, id]);
  const listed = await run('saves');
  expect(listed).toHaveLength(4);
  for (const kind of ['previous', 'replaced', 'unreadable']) {
    const { id, savedAt } = listed.find((world) => world.id.includes(kind));
    const { text } = saves[kind];
    expect(savedAt).toBe(saves[kind].savedAt);
    expect(Buffer.from(await service('export', id)).toString()).toBe(text.blob ?? text);
  }
  await service('delete', listed.find(({ id }) => id.includes('replaced')).id);
  await reload(page);
  expect(await run('saves')).toHaveLength(3);
});

test('with no room for the library, the released saves wait untouched for a later start', async () => {
  const { page, run } = await visit(openLab, 'lab', async (blank) => {
    await blank.addInitScript(fillableStorage);
    await blank.addInitScript(() => Object.assign(window, { isFull: !sessionStorage.hasRoom }));
  });
  await page.setViewportSize({ width: 320, height: 568 });
  await page
    .getByText("Your earlier saves are safe, but cannot be listed yet, because the browser's storage")
    .waitFor();
  await page.evaluate(() => sessionStorage.setItem('hasRoom', 'yes'));
  await reload(page);
  expect(await run('voxels')).toEqual({ count: onMap.voxels.count + 4 });
  expect(await run('saves')).toHaveLength(4);
});

test('the released settings apply', async () => {
  const { page, run } = await visit(openLab, 'lab');
  const bindingsOf = (action) =>
    page.evaluate((wanted) => window.gable.context.input.actions.find(({ name }) => name === wanted).bindings, action);
  expect(await run('options audio')).toMatchObject({ volume: 0.35, muted: true });
  expect(await run('options camera')).toMatchObject({ sensitivity: 0.45, invertY: true });
  expect(await run('options occlusion')).toMatchObject({ mode: 'region' });
  expect(await bindingsOf('jump')).toEqual(['KeyJ', 'PadX']);
  expect(await bindingsOf('move.up')).toEqual(['KeyI']);
});

test('the game offers to continue from the released progress', async () => {
  const { page, run, errors } = await visit(openGame, 'game');
  const { progress, platforms, voxels } = releasedJson('game.report.json');
  await page.getByRole('button', { name: 'Continue' }).waitFor();
  expect(await run('stars')).toEqual(progress);
  expect(await report(run)).toMatchObject({ platforms, voxels });
  expect(errors).toEqual([]);
});
