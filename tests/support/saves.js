/** What the browser's tests of saving share. */
import { helpersFor } from './browser.js';
import { stone } from './scenes.js';

export const row = (length) => stone(1, 0, 0, length, 0, 0);
export const count = async (game, ...lines) => (await game.run(...lines, 'voxels')).count;
export const names = async (game) => (await game.run('saves')).map(({ name }) => name).sort();

/** Only leaving the page saves, so a test cannot pass because the timer happened to. */
export const NO_TIMER = 'set autosave.delay 3600';

/** Reloads the page and pauses its game. It returns whether the browser asked before it left. */
export async function reload(page) {
  let hasAsked = false;
  function agree(dialog) {
    hasAsked = true;
    void dialog.accept();
  }
  page.on('dialog', agree);
  await page.reload();
  page.off('dialog', agree);
  await page.waitForFunction(() => window.gable);
  await helpersFor(page).run('pause', NO_TIMER);
  return hasAsked;
}

/** Ends the page's process with no warning, as a crash or a flat battery would. */
export async function kill(page) {
  const session = await page.context().newCDPSession(page);
  const crashed = page.waitForEvent('crash');
  session.send('Page.crash').catch(() => {});
  await crashed;
  await page.close();
}

/** Runs in a page. While `window.isFull` is set, the storage refuses the third row of each write, and all after it. */
export function fillableStorage() {
  const { put } = IDBObjectStore.prototype;
  const puts = new WeakMap();
  IDBObjectStore.prototype.put = function (...args) {
    puts.set(this.transaction, (puts.get(this.transaction) ?? 0) + 1);
    if (window.isFull && puts.get(this.transaction) > 2) throw new DOMException('No room', 'QuotaExceededError');
    return put.apply(this, args);
  };
}

/** Runs in a page. It replaces the newest row whose key begins so. */
export async function damageRow(start) {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await done(indexedDB.open('gable-library'));
  const rows = database.transaction('rows', 'readwrite').objectStore('rows');
  const keys = (await done(rows.getAllKeys())).filter(([, , key]) => key.startsWith(start));
  await done(rows.put('damaged', keys.toSorted((a, b) => a[3] - b[3]).at(-1)));
  database.close();
}
