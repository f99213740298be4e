/** Reads stored worlds without holding them, so it is safe beside a server that runs. Nothing here writes. */
import { readFile, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { GableError, messageOf } from '@gable/core';
import { WORLD_ENDING, fileOf } from './folder-store.ts';
import { readLog, sizeOf } from './log-file.ts';
import { refuseNewer, replay } from './log-format.ts';
import { RedisConnection } from './redis-connection.ts';
import { ALL_WORLDS, keysOf } from './redis-scripts.ts';
import { RECORD, type Rows, formerRows, recordOfRows, worldOfRows } from './rows.ts';
import { NewerStore, STORE_VERSION, type StoredWorld, quote } from './store.ts';

/**
 * A world in a list. `usedAt` is when its file was last saved, or when it was last opened in Redis, in milliseconds since
 * 1970. One that cannot be read has the reason, and is known by its file's name or its id.
 */
export type Listed =
  | { readonly id: string; readonly name: string; readonly usedAt: number }
  | { readonly id: string; readonly problem: string };

/** A store that is only read. */
export interface WorldReader {
  list(): Promise<Listed[]>;
  /** With `former`, it has the map that a host has last replaced. It rejects if there is no such world, or it is damaged. */
  read(id: string, former?: boolean): Promise<StoredWorld>;
  close(): void;
}

async function listed(id: string, read: () => Promise<Rows>, lastUse: () => Promise<number>): Promise<Listed> {
  try {
    const record = recordOfRows(await read());
    return { id: record.id, name: record.name, usedAt: (await lastUse()) || record.createdAt };
  } catch (error) {
    return { id, problem: messageOf(error) };
  }
}

async function worldOf(id: string, place: string, former: boolean, read: () => Promise<Rows>): Promise<StoredWorld> {
  try {
    const rows = await read();
    return worldOfRows(former ? formerRows(rows) : rows);
  } catch (error) {
    throw new GableError(`Cannot read the world ${quote(id)} in ${place}. ${messageOf(error)}`, { cause: error });
  }
}

/** The last whole save before a file's damage. */
async function salvaged(path: string): Promise<Rows> {
  const file = await readFile(path);
  refuseNewer(file);
  const { rows } = replay(file);
  if (rows.size === 0) throw new GableError('It is damaged within its oldest save, so no whole one is left.');
  return rows;
}

/** With `salvage`, a damaged file gives the last whole save before the damage. */
export function readFolder(folder: string, { salvage = false } = {}): WorldReader {
  const rowsIn = async (path: string) => (salvage ? salvaged(path) : (await readLog(path)).rows);
  return {
    async list() {
      if ((await sizeOf(folder)) === undefined) throw new GableError(`There is no folder "${folder}".`);
      const files = (await readdir(folder)).filter((name) => name.endsWith(WORLD_ENDING));
      const worlds: Listed[] = [];
      for (const name of files.sort()) {
        const path = join(folder, name);
        const savedAt = async () => (await stat(path)).mtimeMs;
        worlds.push(await listed(name, () => rowsIn(path), savedAt));
      }
      return worlds;
    },
    async read(id, former = false) {
      const path = fileOf(folder, id);
      if ((await sizeOf(path)) === undefined) throw new GableError(`There is no world ${quote(id)} in "${folder}".`);
      return worldOf(id, `"${path}"`, former, () => rowsIn(path));
    },
    close() {},
  };
}

export async function readRedis(url: string): Promise<WorldReader> {
  const connection = await RedisConnection.open(url);

  async function checkVersion(id: string): Promise<void> {
    const version = Number(await connection.ask((redis) => redis.hget(keysOf(id).state, 'version')));
    if (version > STORE_VERSION) throw new NewerStore(version);
  }

  async function recordRow(id: string): Promise<Rows> {
    await checkVersion(id);
    const row = await connection.ask((redis) => redis.hgetBuffer(keysOf(id).rows, RECORD));
    return new Map(row ? [[RECORD, row]] : []);
  }

  /** A fencing number is taken from Redis's clock. It is 0 for a world that has never been opened. */
  async function openedAt(id: string): Promise<number> {
    return Number(await connection.ask((redis) => redis.hget(keysOf(id).state, 'fence')));
  }

  return {
    async list() {
      const ids = await connection.ask((redis) => redis.smembers(ALL_WORLDS));
      return Promise.all(
        ids.sort().map((id) =>
          listed(
            id,
            () => recordRow(id),
            () => openedAt(id),
          ),
        ),
      );
    },
    async read(id, former = false) {
      const exists = await connection.ask((redis) => redis.sismember(ALL_WORLDS, id));
      if (!exists) throw new GableError(`There is no world ${quote(id)} in ${connection.title}.`);
      return worldOf(id, connection.title, former, async () => {
        await checkVersion(id);
        return connection.rowsOf(id);
      });
    },
    close: () => connection.close(),
  };
}
