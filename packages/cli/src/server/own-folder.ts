import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { cacheFolder } from '../node/bundle.ts';

const remove = (folder: string) => rmSync(folder, { recursive: true, force: true });

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** A new folder that lasts as long as this process. Those of servers that were killed are cleared away. */
export function ownFolder(): string {
  // A process id means nothing to another machine or container that shares the cache.
  const parent = join(cacheFolder(), 'serving', hostname());
  mkdirSync(parent, { recursive: true });
  for (const name of readdirSync(parent)) {
    if (!isAlive(Number.parseInt(name))) remove(join(parent, name));
  }
  const folder = mkdtempSync(join(parent, `${process.pid}-`));
  process.on('exit', () => remove(folder));
  return folder;
}

/** A server starts workers for as long as it runs, and the cache deletes a bundle once its sources have changed. */
export function keepBundle(bundle: string, own: string): string {
  const copy = mkdtempSync(join(own, 'code-'));
  cpSync(bundle, copy, { recursive: true });
  return copy;
}
