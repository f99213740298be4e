import { createHash } from 'node:crypto';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { GableError, type GableMap, messageOf } from '@gable/core';
import type { WorldRecord } from '../authority/record.ts';
import { CLAIM, claim, giveUp } from './claims.ts';
import { type Unlock, lockFolder } from './folder-lock.ts';
import { HeldWorld } from './held-world.ts';
import { DRAFT, LogFile, readLog, sizeOf, writeLog } from './log-file.ts';
import { rowsOfWorld } from './rows.ts';
import { type OpenWorld, WorldBusy, WorldExists, type WorldStore, quote } from './store.ts';

export const WORLD_ENDING = '.world';

/** The name begins like the id, for people to read. A hash tells apart ids that differ in case or in odd characters. */
export function fileOf(folder: string, id: string): string {
  const words = id.toLowerCase().match(/[a-z\d]+/g) ?? ['world'];
  const hash = createHash('sha256').update(id, 'utf16le').digest('hex');
  return join(folder, `${words.join('-').slice(0, 40)}-${hash.slice(0, 24)}${WORLD_ENDING}`);
}

/** Opens a folder of worlds, with a file for each, and makes it if need be. It rejects if another server has it. */
export async function openFolderStore(folder: string): Promise<WorldStore> {
  const path = resolve(folder);
  try {
    await mkdir(path, { recursive: true });
    const unlock = await lockFolder(path);
    const isLeftOver = (name: string) => [DRAFT, CLAIM].some((ending) => name.endsWith(WORLD_ENDING + ending));
    for (const name of (await readdir(path)).filter(isLeftOver)) await rm(join(path, name), { force: true });
    return new FolderStore(path, unlock);
  } catch (error) {
    throw new GableError(`Cannot keep worlds in "${path}". ${causeOf(error)}`, { cause: error });
  }
}

function causeOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ENOSPC' || code === 'EDQUOT' ? 'The disk is full.' : messageOf(error);
}

class FolderStore implements WorldStore {
  readonly #folder: string;
  readonly #unlock: Unlock;
  readonly #held = new Map<string, HeldWorld>();
  /** Worlds are made and opened one at a time. */
  #turn: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(folder: string, unlock: Unlock) {
    this.#folder = folder;
    this.#unlock = unlock;
  }

  create(record: WorldRecord, map: GableMap): Promise<void> {
    return this.#inTurn(async () => {
      const { id } = record;
      if (this.#held.has(id) || (await this.has(id))) throw new WorldExists(id);
      await this.#saving(id, writeLog(fileOf(this.#folder, id), rowsOfWorld(record, map)));
    });
  }

  async has(id: string): Promise<boolean> {
    return (await sizeOf(fileOf(this.#folder, id))) !== undefined;
  }

  async count(): Promise<number> {
    const names = await readdir(this.#folder);
    return names.filter((name) => name.endsWith(WORLD_ENDING)).length;
  }

  open(id: string): Promise<OpenWorld | undefined> {
    return this.#inTurn(async () => {
      if (this.#held.has(id)) throw new WorldBusy(id);
      if (!(await this.has(id))) return undefined;
      const path = fileOf(this.#folder, id);
      try {
        if (await claim(path)) return await this.#hold(id, path);
      } catch (error) {
        await giveUp(path);
        const text = `Cannot open the world ${quote(id)} in "${path}". ${messageOf(error)} The file is left as it is.`;
        throw new GableError(text, { cause: error });
      }
      throw new WorldBusy(id);
    });
  }

  close(): Promise<void> {
    this.#closing ??= this.#inTurn(async () => {
      await Promise.all([...this.#held.values()].map((world) => world.lose()));
      await this.#unlock();
    });
    return this.#closing;
  }

  async #hold(id: string, path: string): Promise<HeldWorld> {
    const read = await readLog(path);
    const log = new LogFile(path, read);
    const world = new HeldWorld(read.rows, {
      write: (changed, all) => this.#saving(id, log.write(changed, all)),
      release: async () => {
        await giveUp(path);
        this.#held.delete(id);
      },
    });
    if (world.record.id !== id) throw new GableError(`It holds another world, ${quote(world.record.id)}.`);
    this.#held.set(id, world);
    return world;
  }

  async #saving(id: string, work: Promise<unknown>): Promise<void> {
    try {
      await work;
    } catch (error) {
      const text = `Cannot save the world ${quote(id)} in "${this.#folder}". ${causeOf(error)}`;
      throw new GableError(text, { cause: error });
    }
  }

  async #inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.#closing) throw new GableError('The store has been closed.');
    const done = this.#turn.then(work);
    // The result is left out, since it may be a world that has long been put away.
    this.#turn = Promise.allSettled([done]).then(() => {});
    return done;
  }
}
