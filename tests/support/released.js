/** What the script that writes the released fixtures shares with the tests that open them. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

export const releasedFile = (name) => readFileSync(new URL(`../fixtures/released/0.1.0/${name}`, import.meta.url));
export const releasedJson = (name) => JSON.parse(releasedFile(name));
export const releasedStorage = (site) => JSON.parse(gunzipSync(releasedFile(`${site}.storage.json.gz`)));

/** The record of a site's autosave, with its `current`, `previous`, `replaced` and `unreadable` saves. */
export const autosaveIn = ({ databases }) => Object.values(databases[0].stores.maps)[0];

/** What the recording sends to the worker: a value of each type that version 1 of its format can hold. */
export const payloads = () => [
  { text: '村 🏠', count: 3, yes: true, none: null, missing: undefined },
  [undefined, -0, NaN, Infinity, -Infinity, 12345678901234567890n],
  new Map([
    [1, 'one'],
    ['set', new Set([-0.5, 'two'])],
    [{ key: true }, Uint8Array.of(3)],
  ]),
  new Date(86_400_000),
  Uint8Array.of(0, 1, 255).buffer,
  [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array].map((Type) => Type.of(1, -2, 100)),
  [Float32Array, Float64Array].map((Type) => Type.of(0.1, -0, NaN)),
  Uint16Array.of(1, 2, 3, 4).subarray(1, 3),
  { $: 'Map', v: 'This only looks like the form in which a Map is written.' },
];

/** What the running game says of the world that is open. */
export async function report(run) {
  return {
    voxels: await run('voxels'),
    blocks: await run('blocks'),
    markers: await run('markers'),
    platforms: await run('platforms'),
    character: await run('options character'),
  };
}

/** Stands for the block in each cell of the floor that the maps are built on, and of the two layers above it. */
export async function digestOfCells({ inWorker }) {
  const names = await inWorker(({ grid }) => {
    const found = [];
    for (let y = 100; y <= 102; y++)
      for (let x = -16; x <= 16; x++)
        for (let z = -16; z <= 16; z++) found.push(grid.palette.blocks[grid.get(x, y, z)].name);
    return found;
  });
  return createHash('sha256').update(names.join()).digest('hex');
}

/** Waits for the page's game, and gives the means to run commands in it and to wait again after a reload. */
export async function helpersOn(page) {
  async function run(...lines) {
    let answer = null;
    for (const line of lines) answer = await page.evaluate((text) => window.gable.run(text), line);
    return answer;
  }
  async function started() {
    await page.waitForFunction(() => window.gable);
    await page.evaluate(() => window.gable.ready);
  }
  await started();
  return { run, started };
}

/** Runs in a page. It gives all that the site has stored, as JSON in which a Blob is `{ blob: its text }`. */
export async function readStorage() {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  async function plain(value) {
    if (value instanceof Blob) return { blob: await value.text() };
    if (typeof value !== 'object' || value === null) return value;
    const copy = {};
    for (const [key, part] of Object.entries(value)) copy[key] = await plain(part);
    return copy;
  }
  const databases = [];
  for (const { name, version } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    const stores = {};
    for (const store of database.objectStoreNames) {
      const reading = database.transaction(store).objectStore(store);
      const [keys, values] = await Promise.all([done(reading.getAllKeys()), done(reading.getAll())]);
      stores[store] = await plain(Object.fromEntries(keys.map((key, index) => [key, values[index]])));
    }
    database.close();
    databases.push({ name, version, stores });
  }
  return { localStorage: { ...localStorage }, databases };
}

/** Runs in a page of a new browser profile. It puts back what `readStorage` gave. */
export async function writeStorage(stored) {
  function revived(value) {
    if (typeof value !== 'object' || value === null) return value;
    if ('blob' in value) return new Blob([value.blob]);
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, revived(part)]));
  }
  Object.assign(localStorage, stored.localStorage);
  for (const { name, version, stores } of stored.databases) {
    const request = indexedDB.open(name, version);
    request.addEventListener('upgradeneeded', () => {
      for (const [storeName, records] of Object.entries(stores)) {
        const store = request.result.createObjectStore(storeName);
        for (const [key, record] of Object.entries(records)) store.put(revived(record), key);
      }
    });
    await new Promise((resolve) => request.addEventListener('success', resolve));
    request.result.close();
  }
}
