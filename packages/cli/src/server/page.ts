import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import * as vite from 'vite';
import type { Selection } from '../config/plan.ts';
import { listFiles } from '../node/list-files.ts';
import gable, { type BuildReport } from '../vite/plugin.ts';

const COMPRESSIBLE = /\.(html|js|css|json|wasm|svg|txt|glb|gltf|vox|wav)$/;
/** A copy must be smaller than this share of its file. */
const WORTHWHILE = 0.9;

/** Builds the game's page for a server. It gives nothing if the project has none. */
export async function buildPage(
  config: string,
  { build, without }: Selection,
  outDir: string,
): Promise<BuildReport | undefined> {
  const root = dirname(config);
  if (!existsSync(join(root, 'index.html'))) return undefined;
  let report: BuildReport | undefined;
  function onReport(made: BuildReport): void {
    report = made;
  }
  await vite.build({
    root,
    appType: 'mpa',
    logLevel: 'warn',
    plugins: [gable({ config, build, without, onReport })],
    build: {
      outDir,
      emptyOutDir: true,
      reportCompressedSize: false,
      rolldownOptions: { checks: { bundlerTimings: false } },
    },
  });
  await compress(outDir);
  return report;
}

/** The server sends these copies, so that it spends no time on compression while worlds run. */
async function compress(folder: string): Promise<void> {
  const paths = await listFiles(folder);
  for (const path of paths.filter((one) => COMPRESSIBLE.test(one) && !paths.includes(`${one}.gz`))) {
    const contents = await readFile(join(folder, path));
    const packed = await promisify(gzip)(contents);
    if (packed.length < contents.length * WORTHWHILE) await writeFile(join(folder, `${path}.gz`), packed);
  }
}
