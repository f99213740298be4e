import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Rolldown } from 'vite';
import { listFiles } from '../node/list-files.ts';

/** A copy must be smaller than this share of its file. A format that is compressed already gains nothing. */
const WORTHWHILE = 0.9;
/** A map's header, its sky and its ground have little in common, so short blocks with their own codes pack it best. */
const SHORT_BLOCKS = 5;

/**
 * Gives the maps in `public` a gzipped copy each, since many hosts do not compress a file whose ending they do not know.
 * The maps themselves stay as they are. `first` is the config's map, which may be of any format. Returns their paths.
 */
export async function gzipMaps(bundle: Rolldown.PluginContext, first: string | undefined): Promise<string[]> {
  const { publicDir, build } = bundle.environment.config;
  if (!publicDir || !build.copyPublicDir) return [];
  const paths = await listFiles(publicDir);
  const isMap = (path: string) => /\.gable$/i.test(path) || path === posix.normalize(first ?? '');
  const gzipped: string[] = [];
  for (const path of paths.filter(isMap)) {
    if (paths.includes(`${path}.gz`)) continue;
    const contents = await readFile(join(publicDir, path));
    const source = gzipSync(contents, { level: 9, memLevel: SHORT_BLOCKS });
    if (source.length > contents.length * WORTHWHILE) continue;
    bundle.emitFile({ type: 'asset', fileName: `${path}.gz`, source });
    gzipped.push(path);
  }
  return gzipped;
}
