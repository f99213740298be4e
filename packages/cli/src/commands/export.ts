import { dirname, join, resolve } from 'node:path';
import { GableError, writeMap } from '@gable/core';
import type { WorldReader } from '@gable/net/store';
import { findConfig } from '../config/load.ts';
import { hasNet } from '../config/plugin-files.ts';
import { diskFiles } from '../node/files.ts';
import { DATA_FOLDER } from '../server/flags.ts';
import { type StorePlace, type WorldsRequest, placeOf, runWorlds } from '../server/stored-worlds.ts';

export interface ExportFlags {
  readonly config: string | undefined;
  readonly data: string | undefined;
  readonly redis: string | undefined;
  readonly salvage: boolean;
  readonly former: boolean;
}

function loadStores() {
  if (hasNet()) return import('@gable/net/store');
  throw new GableError('This project has no server. Run the command in the game that has "online".');
}

type PlaceFlags = Pick<ExportFlags, 'config' | 'data' | 'redis'>;

function placeInProject(flags: PlaceFlags): StorePlace {
  return placeOf(flags, () => join(dirname(findConfig(flags.config) ?? resolve('gable.config.ts')), DATA_FOLDER));
}

async function readerOf(flags: ExportFlags): Promise<WorldReader> {
  const { salvage } = flags;
  const place = placeInProject(flags);
  const { readFolder, readRedis } = await loadStores();
  if ('folder' in place) return readFolder(place.folder, { salvage });
  if (salvage) throw new GableError("--salvage reads a folder's files, and Redis keeps no earlier saves.");
  return readRedis(place.url);
}

/** Lists a server's worlds, or deletes some. */
export async function manageWorlds(request: WorldsRequest, flags: PlaceFlags): Promise<number> {
  return runWorlds(await loadStores(), placeInProject(flags), request);
}

/** A world's name is a stranger's text, so it is printed with its odd characters escaped. */
async function list(reader: WorldReader): Promise<number> {
  const worlds = await reader.list();
  for (const world of worlds) {
    if ('name' in world) console.log(`${world.id}\t${JSON.stringify(world.name)}`);
    else console.error(`${world.id}: ${world.problem}`);
  }
  return worlds.every((world) => 'name' in world) ? 0 : 1;
}

/** Writes one of a server's worlds as a map file. With no id, it lists the worlds. */
export async function exportWorld(
  id: string | undefined,
  out: string | undefined,
  flags: ExportFlags,
): Promise<number> {
  if (id !== undefined && !out?.toLowerCase().endsWith('.gable'))
    throw new GableError('Name the .gable file to write, as in: gable export main world.gable');
  const reader = await readerOf(flags);
  try {
    if (id === undefined) return await list(reader);
    const { map } = await reader.read(id, flags.former);
    await diskFiles.write(out!, writeMap(map));
    return 0;
  } finally {
    reader.close();
  }
}
