import { expect, test } from 'vitest';
import { PATIENTLY, useScreens } from '../support/browser.js';
import { NO_TIMER, count, damageRow, kill, names, reload, row } from '../support/saves.js';

const open = useScreens();

/** Whether a write has been confirmed since this was called. Listing the worlds would itself save. */
async function watchSaves(page) {
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      const isPlatform = value instanceof Uint8Array && new TextDecoder().decode(value).includes('Platform');
      if (isPlatform) this.transaction.addEventListener('complete', () => Object.assign(window, { isSaved: true }));
      return put.call(this, value, key);
    };
  });
  return () => page.evaluate(() => window.isSaved);
}

test('work is saved unasked, and survives a killed tab with the platforms and the player', async () => {
  const first = await open();
  const hasSavedPlatform = await watchSaves(first.page);
  await first.run(row(5), 'teleport 2 9 0.5', 'press build', 'tick 9', row(6));
  await expect.poll(hasSavedPlatform, PATIENTLY).toBe(true);
  await first.run('autosave');
  await kill(first.page);

  const second = await open({ context: first.context });
  expect(await count(second)).toBe(6);
  expect(await second.run('platforms')).toHaveLength(1);
  expect((await second.run('player')).feet).toEqual([2, 9, 0.5]);
});

test('the previous save is kept, and so is the last one of a map that was replaced', async () => {
  const game = await open();
  await game.run(NO_TIMER, row(1), 'autosave', row(2), 'autosave');
  expect(await count(game, 'autosave previous')).toBe(1);
  expect(await count(game, row(7), 'autosave', row(8), 'autosave', 'autosave replaced')).toBe(2);
  expect(await count(game, row(3), 'autosave current')).toBe(2);
});

test('unsaved work is kept when another map is opened over it', async () => {
  const game = await open();
  expect(await count(game, NO_TIMER, row(4), 'new', row(1), 'autosave', 'autosave replaced')).toBe(4);
});

test('a damaged row falls back to the save before, and says so', async () => {
  const game = await open();
  await game.run(NO_TIMER, row(1), 'autosave', row(2), 'autosave', 'new', row(5), 'autosave', 'autosave replaced');
  await game.page.evaluate(damageRow, 'chunk');
  await reload(game.page);
  await game.page.getByText('"New world" was damaged. The 32 cells each way from 0, 0, 0 came from an').waitFor();
  expect(await count(game)).toBe(1);
  expect(await names(game)).toEqual(['New world', 'New world (2)']);
  expect(await count(game, 'autosave replaced')).toBe(5);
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

test('a large map comes back whole with its text', async () => {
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
