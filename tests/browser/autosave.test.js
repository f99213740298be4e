import { expect, test } from 'vitest';
import { PATIENTLY, useSite } from '../support/browser.js';
import { stone } from '../support/scenes.js';

const open = useSite();
const row = (length) => stone(1, 0, 0, length, 0, 0);
const count = async (game, ...lines) => (await game.run(...lines, 'voxels')).count;

/** Reads the stored record, and writes back what `change` makes of it. */
const stored = (page, change) =>
  page.evaluate(async (text) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('gable-autosave'));
    const store = database.transaction('maps', 'readwrite').objectStore('maps');
    const slot = await done(store.get(location.pathname));
    if (text) await done(store.put({ ...slot, current: { ...slot.current, text } }, location.pathname));
    database.close();
    return slot;
  }, change);

test('work is saved unasked, and survives a killed tab with the platforms and the player', async () => {
  const first = await open();
  await first.run(row(5), 'teleport 2 9 0.5', 'press build', 'tick 9', row(6));
  await expect.poll(async () => (await stored(first.page))?.current.text.includes('Platform'), PATIENTLY).toBe(true);
  await first.run('autosave');
  const session = await first.context.newCDPSession(first.page);
  await Promise.all([
    first.page.waitForEvent('crash'),
    Promise.race([session.send('Page.crash').catch(() => {}), Promise.resolve()]),
  ]);

  const second = await open({ context: first.context });
  expect([await count(second), (await second.run('platforms')).length, (await second.run('player')).feet]).toEqual([
    6,
    1,
    [2, 9, 0.5],
  ]);
});

test('the previous save is kept, and so is the last one of a map that was replaced', async () => {
  const game = await open();
  await game.run('set autosave.delay 3600', row(1), 'autosave', row(2), 'autosave');
  expect(await count(game, 'autosave previous')).toBe(1);
  expect(await count(game, row(7), 'autosave', row(8), 'autosave', 'autosave replaced')).toBe(2);
});

test('unsaved work is kept when another map is opened over it', async () => {
  const game = await open();
  expect(await count(game, 'set autosave.delay 3600', row(4), 'new', row(1), 'autosave', 'autosave replaced')).toBe(4);
});

test('a save that cannot be read falls back to the one before, and is not overwritten', async () => {
  const game = await open();
  await game.run('set autosave.delay 3600', row(1), 'autosave', row(2), 'autosave');
  await stored(game.page, '{"format": "gable-map", "version": 99}');
  await game.page.reload();
  await game.page.getByText('version 99').waitFor();
  expect(await count(game)).toBe(1);
  await game.run(row(3), 'autosave', row(4), 'autosave');
  expect((await stored(game.page)).unreadable.text).toContain('99');
});

test('two tabs never overwrite each other silently', async () => {
  const first = await open();
  const second = await open({ context: first.context });
  await first.run(row(1), 'autosave');
  await second.run(row(2), 'autosave');
  await second.page.getByText('Another tab has saved this map').waitFor();
  expect(await count(first, 'autosave current')).toBe(1);
  await second.page.getByRole('button', { name: "Keep this tab's" }).click();
  await expect.poll(() => count(first, 'autosave current'), PATIENTLY).toBe(2);
  expect(await count(first, 'autosave replaced')).toBe(1);
});

test.for([
  [
    'is full',
    () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('No room', 'QuotaExceededError');
      };
    },
  ],
  [
    'refuses it',
    () => {
      IDBFactory.prototype.open = () => {
        throw new DOMException('Not here', 'SecurityError');
      };
    },
  ],
])('when the storage %s, a warning offers a download', async ([cause, sabotage]) => {
  const { page, run, errors } = await open({
    before: (blank) => blank.addInitScript(sabotage),
    viewport: { width: 900, height: 400 },
  });
  await run(row(3), 'autosave');
  await page.getByText(`Your work is not being saved, because the browser's storage ${cause}`).waitFor();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download the map' }).click(),
  ]);
  expect([download.suggestedFilename(), errors]).toEqual(['map.gable', []]);
});
test('a large map is saved in pieces, and comes back whole with its text', async () => {
  const { page, run } = await open({ empty: false });
  const fill = () =>
    page.evaluate(async () => {
      const { context } = window.gable;
      const random = window.core.seededRandom(1);
      const patch = new window.core.PatchBuilder();
      for (let count = 0; count < 60_000; count++)
        patch.set(
          500 + Math.floor(random() * 96),
          Math.floor(random() * 96),
          Math.floor(random() * 96),
          1 + (count % 8),
        );
      await context.voxels.edit({ patch: patch.build() });
      await context.map.setMarkers([{ kind: 'note', position: [0, 0, 0], name: '🏠'.repeat(100_000) }]);
    });
  const text = () => page.evaluate(() => window.core.writeMap({ ...window.gable.context.map.snapshot(), tick: 0 }));
  await run('plugin terrain off')
    .then(fill)
    .then(() => run('autosave'));
  const saved = await text();
  expect(saved.length).toBeGreaterThan(400_000);
  await run('new', 'autosave', 'autosave replaced');
  expect((await text()) === saved).toBe(true);
});
