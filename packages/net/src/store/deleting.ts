/** Deletes a stored world, unless it is open. It is safe beside a server that runs. */
import { rm } from 'node:fs/promises';
import { GableError, messageOf } from '@gable/core';
import { claim, giveUp } from './claims.ts';
import { FolderInUse, type Unlock, lockFolder } from './folder-lock.ts';
import { fileOf } from './folder-store.ts';
import { sizeOf } from './log-file.ts';
import { RedisConnection } from './redis-connection.ts';
import { DELETE } from './redis-scripts.ts';
import { quote } from './store.ts';

type Outcome = 'deleted' | 'open' | 'missing';

function requireDeleted(outcome: Outcome, id: string, place: string): void {
  if (outcome === 'missing') throw new GableError(`There is no world ${quote(id)} in ${place}.`);
  if (outcome === 'open')
    throw new GableError(
      `The world ${quote(id)} is open, so it was not deleted. Try again once its players have left.`,
    );
}

export async function deleteFromFolder(folder: string, id: string): Promise<void> {
  const outcome = await deleteFile(folder, fileOf(folder, id)).catch((error: unknown) => {
    throw new GableError(`Cannot delete the world ${quote(id)} in "${folder}". ${messageOf(error)}`, { cause: error });
  });
  requireDeleted(outcome, id, `"${folder}"`);
}

async function deleteFile(folder: string, path: string): Promise<Outcome> {
  if ((await sizeOf(path)) === undefined) return 'missing';
  const unlock = await lockUnlessServed(folder);
  try {
    // With no server, a claim is one that a killed server has left.
    if (!unlock && !(await claim(path))) return 'open';
    await rm(path).finally(() => giveUp(path));
    return 'deleted';
  } finally {
    await unlock?.();
  }
}

async function lockUnlessServed(folder: string): Promise<Unlock | undefined> {
  try {
    return await lockFolder(folder);
  } catch (error) {
    if (error instanceof FolderInUse) return undefined;
    throw error;
  }
}

export async function deleteFromRedis(url: string, id: string): Promise<void> {
  const connection = await RedisConnection.open(url);
  try {
    requireDeleted(await connection.run<Outcome>(DELETE, id, [id]), id, connection.title);
  } finally {
    connection.close();
  }
}
