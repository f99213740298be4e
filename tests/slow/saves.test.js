/** The ways in which a player could lose work, each taken through the screens where there is one. */
import { MapBuilder, writeMap } from '@gable/core';
import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { NO_TIMER, count, fillableStorage, names, reload, row } from '../support/saves.js';
import { GROUND, standAt } from '../support/scenes.js';

const openLab = useScreens();
const openGame = useScreens('apps/game/dist');
const LAB = { viewport: { width: 640, height: 480 }, deviceScaleFactor: 0.25 };
const GAME = { viewport: { width: 400, height: 520 }, deviceScaleFactor: 0.2 };

const button = (page, name, options) => page.getByRole('button', { name, ...options });
const feet = async (game) => (await game.run('player')).feet;

async function lab(options) {
  const game = await openLab({ ...LAB, ...options });
  await game.run(NO_TIMER, 'set render.shadows false');
  return game;
}

/** Opens a file of so many cells with the editor's shortcut. */
async function openFile(game, name, cells) {
  const map = new MapBuilder();
  map.fill([0, 0, 0], [cells - 1, 0, 0], 'stone');
  const choosing = game.page.waitForEvent('filechooser');
  await game.run('editor');
  await game.page.keyboard.press('Control+o');
  await (await choosing).setFiles({ name, mimeType: 'application/json', buffer: Buffer.from(writeMap(map.build())) });
  await expect.poll(() => count(game), PATIENTLY).toBe(cells);
}

async function walk({ page, run }, key, ticks) {
  await page.keyboard.down(key);
  await run(`tick ${ticks}`);
  await page.keyboard.up(key);
  await run('tick 20');
}

test('an edit survives a reload that comes at once, each of eight times', async () => {
  const game = await lab();
  const { page } = game;
  const ground = await count(game, GROUND, standAt(0, 6));
  for (let placed = 1; placed <= 8; placed++) {
    await game.run('camera 0 -60 14').then(game.drawn);
    const { x, y } = await game.onPage([placed - 4.5, 1, 4.5]);
    await page.mouse.click(x, y);
    await expect.poll(() => count(game), PATIENTLY).toBe(ground + placed);
    expect(await reload(page)).toBe(false);
    expect(await count(game)).toBe(ground + placed);
  }
  expect(game.errors).toEqual([]);
});

test('work is kept when a file is opened over it, and then another, and one click goes back', async () => {
  const game = await lab();
  const { page } = game;
  await game.run(row(9));
  await openFile(game, 'first.gable', 2);
  await page.getByText('"New world" is kept in your worlds.').waitFor();
  await button(page, 'Go back').click();
  await expect.poll(() => count(game), PATIENTLY).toBe(9);

  await openFile(game, 'first.gable', 2);
  await openFile(game, 'second.gable', 3);
  expect(await names(game)).toEqual(['New world']);
  await button(page, 'Worlds').click();
  await button(page, /^New world/).click();
  await expect.poll(() => count(game), PATIENTLY).toBe(9);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
});

test('a replay leaves the save alone', async () => {
  const game = await lab();
  const { page } = game;
  await game.run(row(2), 'record start', row(3), 'tick 5');
  const [download] = await Promise.all([page.waitForEvent('download'), game.run('record stop play.gablerec')]);
  const path = await download.path();
  await page.route('**/play.gablerec', (route) => route.fulfill({ path }));
  expect(await count(game, row(8), 'replay play.gablerec')).toBe(3);
  await page.getByText('This world is only being looked at, and is not saved.').waitFor();
  expect(await reload(page)).toBe(false);
  expect(await count(game)).toBe(8);

  await game.run('replay play.gablerec', row(5));
  await page.keyboard.press('Shift');
  expect(await reload(page)).toBe(true);
  expect(await names(game)).toEqual(['New world']);
});

test('a world goes on in its save after the plugin has been off', async () => {
  const game = await lab();
  await game.run(row(1), 'autosave', 'plugin autosave off', row(2), 'plugin autosave on', row(3));
  await reload(game.page);
  expect(await count(game)).toBe(3);
  expect(await names(game)).toEqual(['New world']);
  expect(await game.page.getByText('another tab').count()).toBe(0);
});

test('a walk in an endless world is kept, with no edit at all', async () => {
  const game = await lab();
  const start = (await game.run('set render.viewDistance 32', 'worldgen 7', 'tick 5', 'player')).feet;
  await walk(game, 'KeyW', 60);
  const end = await feet(game);
  expect(Math.hypot(end[0] - start[0], end[2] - start[2])).toBeGreaterThan(2);
  await reload(game.page);
  expect(await feet(game)).toEqual(end.map((part) => expect.closeTo(part, 1)));
});

test('a second tab takes the world over or makes a copy, and neither loses anything', async () => {
  const first = await lab();
  await first.run(row(1), 'autosave', row(2));
  const second = await lab({ context: first.context });
  await button(second.page, 'Play it here').click();
  await expect.poll(() => count(second), PATIENTLY).toBe(2);
  await second.run(row(3));

  await button(first.page, 'Make a copy').click();
  await first.page.getByRole('dialog').waitFor({ state: 'detached' });
  await first.run(row(4));
  await reload(first.page);
  await reload(second.page);
  expect(await count(first)).toBe(4);
  expect(await count(second)).toBe(3);
  expect(await names(first)).toEqual(['New world', 'New world copy']);
});

test('a tab that waves the question away, edits and reloads has its edit in a copy', async () => {
  const first = await lab();
  await first.run(row(1), 'autosave');
  const second = await lab({ context: first.context });
  await second.page.getByRole('dialog', { name: 'Open in another tab' }).waitFor();
  await second.page.keyboard.press('Escape');
  await second.run(row(6));
  await first.run(row(2));
  await reload(second.page);
  await reload(first.page);
  expect(await count(second)).toBe(6);
  expect(await count(first)).toBe(2);
});

test('without Web Locks, the tab that is shut out goes on in a copy', async () => {
  const before = (page) => page.addInitScript(() => delete Navigator.prototype.locks);
  const first = await lab({ before });
  await first.run(row(1), 'autosave');
  const second = await lab({ before, context: first.context });
  await second.run(row(2), 'autosave');
  await first.run('fill 90 0 0 90 0 0 stone', 'autosave');
  await first.page.getByText('this one is kept as "New world copy"').waitFor();
  await reload(second.page);
  await reload(first.page);
  expect(await second.run('voxels all')).toMatchObject([
    [1, 0, 0, expect.anything()],
    [2, 0, 0, expect.anything()],
  ]);
  expect(await first.run('voxels all')).toMatchObject([
    [1, 0, 0, expect.anything()],
    [90, 0, 0, expect.anything()],
  ]);
});

test('with a full store the page asks before it is left, and all is saved once there is room', async () => {
  const game = await lab({ before: (page) => page.addInitScript(fillableStorage) });
  const { page, run } = game;
  const setFull = (isFull) => page.evaluate((given) => Object.assign(window, { isFull: given }) && null, isFull);
  await run(row(1), 'autosave');
  await setFull(true);
  await run(row(200), 'autosave');
  await page.getByText("Your work is not being saved, because the browser's storage is full.").waitFor();
  await page.keyboard.press('Shift');
  expect(await reload(page)).toBe(true);
  expect(await count(game)).toBe(1);

  await setFull(true);
  const [{ id }] = await run('saves');
  await run(row(200), 'new');
  await page.getByText('"New world" is not saved yet').waitFor();
  expect(await count(game, `open-save ${id}`)).toBe(200);
  await setFull(false);
  await run('autosave');
  await page.getByText('is full').waitFor({ state: 'detached' });
  expect(await reload(page)).toBe(false);
  expect(await count(game)).toBe(200);
});

test('the village outlasts endless worlds and a new game, and the title says which world it continues', async () => {
  const game = await openGame(GAME);
  const { page, run } = game;
  const quickly = () => run(NO_TIMER, 'set render.shadows false', 'set render.viewDistance 32');
  await quickly();
  await button(page, 'Play', { exact: true }).click();
  await run('teleport 14.3 8 -14.2', 'tick 3');
  await run('worldgen 7', 'fill 0 200 0 0 200 0 stone', 'worldgen 8', 'worldgen 7');
  expect(await page.evaluate(() => window.gable.context.voxels.get([0, 200, 0]))).toBeGreaterThan(0);

  await page.keyboard.press('Escape');
  await button(page, 'New game').click();
  await button(page, 'Start again').click();
  await page.getByRole('status', { name: '0 of 12 stars' }).waitFor();
  await page.keyboard.press('Escape');
  await button(page, 'Worlds').click();
  await button(page, /^Village [^(]/).click();
  await page.getByRole('status', { name: '1 of 12 stars' }).waitFor();
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  // After winning, no saved state changes any more, and the player's place must be kept all the same.
  const stars = await page.evaluate(() => window.gable.context.map.markers.filter(({ kind }) => kind === 'star'));
  for (const { position } of stars) await run(`teleport ${position.with(1, position[1] - 1).join(' ')}`, 'tick 2');
  await run('teleport 3.5 8 1', 'tick 5', 'tick 480');
  await button(page, 'Keep building').click();
  await run('autosave');
  await walk(game, 'KeyS', 30);
  await page.keyboard.down('Space');
  await run('tick 10');
  const inMidJump = await run('player');
  expect(inMidJump.grounded).toBe(false);

  await reload(page);
  await page.keyboard.up('Space');
  await quickly();
  await run('resume');
  for (let frame = 0; frame < 6; frame++) await game.drawn();
  expect(await run('player')).toEqual(inMidJump);
  await button(page, 'Continue Village').click();
  await expect.poll(async () => (await run('player')).grounded, PATIENTLY).toBe(true);
  expect(game.errors).toEqual([]);
});

test("a world is written again, whole, after the site's data has been cleared during play", async () => {
  const game = await lab();
  const { page, context } = game;
  await game.run(row(3), 'autosave');
  const session = await context.newCDPSession(page);
  await session.send('Storage.clearDataForOrigin', { origin: new URL(page.url()).origin, storageTypes: 'indexeddb' });
  await expect.poll(() => names(game).catch(String), PATIENTLY).toEqual([]);
  await game.run('fill 90 0 0 90 0 0 stone', 'autosave');
  await reload(page);
  expect(await count(game)).toBe(4);
  expect(await names(game)).toEqual(['New world']);
});

test('a world that is deleted while a save of it begins stays deleted', async () => {
  const game = await lab();
  await game.run(row(3), 'autosave');
  await game.page.evaluate(async () => {
    const { service } = window.gable.use('autosave');
    const remove = IDBObjectStore.prototype.delete;
    // The page is hidden with a change to save, just as the rows are being removed.
    IDBObjectStore.prototype.delete = function (key) {
      if (key instanceof IDBKeyRange && this.name === 'rows') {
        void window.gable.run('override character.speed 3');
        queueMicrotask(() => document.dispatchEvent(new Event('visibilitychange')));
      }
      return remove.call(this, key);
    };
    await service.delete(service.current.id);
  });
  expect(await names(game)).toEqual([]);
});
