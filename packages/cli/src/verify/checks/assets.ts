import { existsSync } from 'node:fs';
import { extname, join } from 'node:path';
import { suggest } from '@gable/core';
import { listFiles } from '../../node/list-files.ts';
import { type Finding, distinct } from '../report.ts';
import type { Trial } from '../trial.ts';

/** The bundler writes every plain string in double quotes. What follows a `#` or a `?` is no part of a file's name. */
const ASSET_PATH = /(?<=\.asset\(")[^"#?\\]+(?=([#?][^"]*)?"\))/;

/** Finds the files that the plugin's code asks `contract.asset` for and that are not there, whether or not play reaches them. */
export async function missingAssets({ job, places, plugin }: Trial): Promise<Finding[]> {
  const ownFolder = job.assets[plugin];
  if (ownFolder === undefined) return [];
  const written = ['main.mjs', 'worker.mjs'].flatMap((file) => places.matchesIn(file, ASSET_PATH));
  // A path with no extension may be only the beginning of a name, and the contract may be another plugin's.
  const named = written.filter((one) => one.plugin === plugin && extname(one.matched) !== '');
  const isShipped = (path: string) => Object.values(job.assets).some((folder) => existsSync(join(folder, path)));
  const missing = named.filter(({ matched }) => !isShipped(matched));
  if (missing.length === 0) return [];

  const files = await listFiles(ownFolder);
  const findings = missing.map(({ matched, text: place }) => ({
    cause: 'missing asset',
    text: `Its assets have no file "${matched}". ${suggest(matched, files)}`.trim(),
    place,
    fix: 'Correct the name, or put the file in the folder that the contract names as its "assets".',
  }));
  return distinct(findings);
}
