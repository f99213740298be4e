/** Brings what version 1 of the `gable-autosave` database holds into the library. That database is never changed. */
import { messageOf, readMap } from '@gable/core';
import { openDB } from 'idb';
import type { Addition, Library } from './library.ts';
import { KINDS, type Kind, oldIdStart, originOf } from './summary.ts';

interface OldSave {
  /** A map file's text. */
  readonly text: string | Blob;
  readonly savedAt: number;
}

/** `serial` grows with each write, so it shows whether an older build has saved again. */
type OldRecord = { readonly serial: number } & { readonly [Name in Kind]?: OldSave };

const NAMES: Record<Kind, string> = {
  current: 'Saved world',
  previous: 'Saved world, one save earlier',
  replaced: 'Replaced world',
  unreadable: 'Unreadable save',
};
/** The id under which the library notes the last old record that it has taken. With no name, it is no world. */
const PROGRESS = 'migrated';

async function readOldRecord(database: string, slot: string): Promise<OldRecord | undefined> {
  const old = await openDB(database);
  try {
    return old.objectStoreNames.contains('maps') ? await old.get('maps', slot) : undefined;
  } finally {
    old.close();
  }
}

function factsOf(contents: Uint8Array): Pick<Addition, 'origin' | 'problem'> {
  try {
    return { origin: originOf(readMap(contents)) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** If it is cut off, the next start goes on from where it got to. */
export async function migrate(database: string, slot: string, library: Library): Promise<void> {
  const record = await readOldRecord(database, slot);
  if (!record) return;
  const mark = `${record.serial} ${record.current?.savedAt}`;
  const taken = await library.storage.list();
  if (taken.get(PROGRESS)?.owner === mark) return;

  await library.list();
  for (const [order, kind] of KINDS.entries()) {
    const save = record[kind];
    if (!save) continue;
    const savedAt = Number(save.savedAt) || 0;
    const id = oldIdStart(kind) + savedAt;
    if (taken.has(id)) continue;
    const contents = new Uint8Array(await new Blob([save.text]).arrayBuffer());
    // At a start they are tried in this order, as they were before.
    const playedAt = kind === 'unreadable' ? 0 : (record.current ?? save).savedAt - order;
    await library.addFile(NAMES[kind], contents, { id, kind, savedAt, notes: { playedAt }, ...factsOf(contents) });
  }
  await library.storage.write(PROGRESS, { notes: { owner: mark } });
}
