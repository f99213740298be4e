import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** The paths of all the files under a folder, with forward slashes and sorted. Hidden ones are left out. */
export async function listFiles(folder: string): Promise<string[]> {
  const paths: string[] = [];

  /** `above` has the real paths of the folders that lead here, so that a link to one of them is not followed. */
  async function visit(prefix: string, above: readonly string[]): Promise<void> {
    const here = await realpath(join(folder, prefix));
    if (above.includes(here)) return;
    for (const name of await readdir(here)) {
      if (name.startsWith('.')) continue;
      const found = await stat(join(here, name)).catch(unlessUnreachable);
      if (found?.isFile()) paths.push(prefix + name);
      if (found?.isDirectory()) await visit(`${prefix}${name}/`, [...above, here]).catch(unlessUnreachable);
    }
  }

  await visit('', []).catch(unlessUnreachable);
  return paths.sort();
}

/** A missing folder, a broken link or a closed folder holds nothing that could be served. */
function unlessUnreachable(error: NodeJS.ErrnoException): undefined {
  if (['ENOENT', 'ELOOP', 'EACCES', 'EPERM'].includes(error.code ?? '')) return undefined;
  throw error;
}
