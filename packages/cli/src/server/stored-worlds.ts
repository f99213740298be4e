/** The command `worlds`, which the server of a production build has too. */
import { GableError, messageOf } from '@gable/core';
import type * as Stores from '@gable/net/store';
import type { CAC, Command } from 'cac';
import { DATA_FOLDER } from './flags.ts';

/** Where a server keeps its worlds. */
export type StorePlace = { readonly url: string } | { readonly folder: string };

export interface StoreFlags {
  readonly data: string | undefined;
  readonly redis: string | undefined;
}

export function placeOf({ data, redis }: StoreFlags, usualFolder: () => string): StorePlace {
  if (data !== undefined && redis !== undefined) throw new GableError('Give --data or --redis, and not both.');
  // This is what a script passes when its variable is not set.
  if (data === '' || redis === '') throw new GableError(`--${data === '' ? 'data' : 'redis'} is empty.`);
  const url = data === undefined ? (redis ?? process.env.GABLE_REDIS) : undefined;
  return url ? { url } : { folder: data ?? usualFolder() };
}

export const worldsCommand = (cli: CAC): Command =>
  cli
    .command('worlds [action] [...ids]', 'Lists a server\'s worlds, or with "delete" deletes those that are named')
    .option('--data <folder>', `Where the worlds are kept; by default ${DATA_FOLDER}`)
    .option('--redis <url>', 'Finds them in Redis; by default $GABLE_REDIS')
    .option('--yes', 'Really deletes. Without it, "delete" only shows what it would');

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

/** Those that were used longest ago come first. */
async function listOf(stores: typeof Stores, place: StorePlace): Promise<Stores.Listed[]> {
  const reader = 'url' in place ? await stores.readRedis(place.url) : stores.readFolder(place.folder);
  const usedAt = (world: Stores.Listed) => ('usedAt' in world ? world.usedAt : 0);
  try {
    return (await reader.list()).toSorted((a, b) => usedAt(a) - usedAt(b));
  } finally {
    reader.close();
  }
}

/** A world's name is a stranger's text, so it is printed with its odd characters escaped. */
function print(worlds: readonly Stores.Listed[]): number {
  for (const world of worlds) {
    if ('problem' in world) console.error(`${world.id}: ${world.problem}`);
    else console.log([world.id, new Date(world.usedAt).toISOString(), JSON.stringify(world.name)].join('\t'));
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
