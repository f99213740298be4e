/** Lists, exports and deletes the worlds that a server keeps. */
import { GableError, messageOf, writeMap } from '@gable/core';
import type * as Stores from '@gable/net/store';
import { diskFiles } from '../node/files.ts';

/** Where a server keeps its worlds. */
export type StorePlace = { readonly url: string } | { readonly folder: string };

export interface WorldsRequest {
  readonly action: string | undefined;
  readonly ids: readonly string[];
  readonly yes: boolean;
}

/** Returns the exit status. */
export async function runWorlds(stores: typeof Stores, place: StorePlace, request: WorldsRequest): Promise<number> {
  const { action, ids, yes } = request;
  if (action === undefined) return print(await listOf(stores, place));
  if (action !== 'delete' || ids.length === 0)
    throw new GableError('Write "worlds" to list the worlds, or "worlds delete ID" to delete one.');
  if (yes) return deleteAll(stores, place, ids);

  const worlds = await listOf(stores, place);
  print(worlds.filter(({ id }) => ids.includes(id)));
  const unlisted = ids.filter((id) => !worlds.some((world) => world.id === id));
  for (const id of unlisted) console.error(`No world that can be read has the id ${JSON.stringify(id)}.`);
  throw new GableError('Nothing was deleted. Deleting cannot be undone, so add --yes if you mean it.');
}

export interface ExportRequest {
  readonly id: string | undefined;
  readonly out: string | undefined;
  readonly salvage: boolean;
  readonly former: boolean;
}

/** Writes one world as a map file. With no id, it lists the worlds. Returns the exit status. */
export async function runExport(stores: typeof Stores, place: StorePlace, request: ExportRequest): Promise<number> {
  const { id, out, salvage, former } = request;
  if (id !== undefined && !out?.toLowerCase().endsWith('.gable'))
    throw new GableError('Name the .gable file to write, as in: export main world.gable');
  const reader = await readerOf(stores, place, salvage);
  try {
    if (id === undefined) return print(await reader.list(), { withTimes: false });
    const { map } = await reader.read(id, former);
    await diskFiles.write(out!, writeMap(map));
    return 0;
  } finally {
    reader.close();
  }
}

async function readerOf(stores: typeof Stores, place: StorePlace, salvage = false): Promise<Stores.WorldReader> {
  if ('folder' in place) return stores.readFolder(place.folder, { salvage });
  if (salvage) throw new GableError("--salvage reads a folder's files, and Redis keeps no earlier saves.");
  return stores.readRedis(place.url);
}

/** Those that were used longest ago come first. */
async function listOf(stores: typeof Stores, place: StorePlace): Promise<Stores.Listed[]> {
  const reader = await readerOf(stores, place);
  const usedAt = (world: Stores.Listed) => ('usedAt' in world ? world.usedAt : 0);
  try {
    return (await reader.list()).toSorted((a, b) => usedAt(a) - usedAt(b));
  } finally {
    reader.close();
  }
}

/** A world's name is a stranger's text, so it is printed with its odd characters escaped. */
function print(worlds: readonly Stores.Listed[], { withTimes = true } = {}): number {
  for (const world of worlds) {
    if ('problem' in world) {
      console.error(`${world.id}: ${world.problem}`);
      continue;
    }
    const times = withTimes ? [new Date(world.usedAt).toISOString()] : [];
    console.log([world.id, ...times, JSON.stringify(world.name)].join('\t'));
  }
  return worlds.some((world) => 'problem' in world) ? 1 : 0;
}

/** A world that cannot be deleted does not hold up the others. */
async function deleteAll(stores: typeof Stores, place: StorePlace, ids: readonly string[]): Promise<number> {
  let status = 0;
  for (const id of new Set(ids)) {
    try {
      await ('url' in place ? stores.deleteFromRedis(place.url, id) : stores.deleteFromFolder(place.folder, id));
      console.log(`Deleted ${JSON.stringify(id)}.`);
    } catch (error) {
      console.error(`gable: ${messageOf(error)}`);
      status = 1;
    }
  }
  return status;
}
