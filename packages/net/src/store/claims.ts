/**
 * A claim is an empty file beside a world's. A server has it while the world is open, and a command while it deletes
 * the world, so the two cannot meet. Whoever gets the folder's lock knows that any claim is a dead process's.
 */
import { rm, writeFile } from 'node:fs/promises';

export const CLAIM = '.open';

/** Says whether the world's file was free, and is now the caller's. */
export async function claim(path: string): Promise<boolean> {
  try {
    await writeFile(path + CLAIM, '', { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

/** It never rejects. A claim that stays is cleared at the server's next start. */
export async function giveUp(path: string): Promise<void> {
  await rm(path + CLAIM, { force: true }).catch(() => {});
}
