import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, posix } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Plugin } from 'vite';
import type { Plan } from '../config/plan.ts';
import { engineFile } from '../config/plugin-files.ts';
import { marks } from '../vite/marks.ts';

export interface Planned {
  readonly plan: Plan;
  readonly root: string;
  /** What the plan was made from. */
  readonly files: readonly string[];
  /** Whether to write a source map beside each file. */
  readonly sourcemap?: boolean;
}

export const cacheFolder = (): string =>
  process.env.GABLE_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'gable');

function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats ? `${stats.mtimeMs} ${stats.size}` : '';
}

/**
 * Bundles both threads for Node, which can load neither TypeScript nor Rapier by itself, and returns the folder with
 * `main.mjs` and `worker.mjs`. The result is kept under `key` until one of its files changes.
 */
export async function bundleForNode(key: unknown, makePlan: () => Promise<Planned>): Promise<string> {
  const name = createHash('sha256')
    .update(JSON.stringify([import.meta.url, key]))
    .digest('hex')
    .slice(0, 20);
  const manifest = join(cacheFolder(), `${name}.json`);
  const known = existsSync(manifest)
    ? (JSON.parse(readFileSync(manifest, 'utf8')) as { folder: string; stamps: Record<string, string> })
    : undefined;
  if (
    known &&
    existsSync(known.folder) &&
    Object.entries(known.stamps).every(([file, stamp]) => stampOf(file) === stamp)
  )
    return known.folder;

  const planned = await makePlan();
  // Under node_modules, so that test runners leave the bundle to Node.
  const folder = join(cacheFolder(), 'node_modules', `${name}-${randomUUID()}`);
  const modules = await build(planned, folder);
  const folders = planned.plan.plugins.flatMap(({ file }) => (file ? [dirname(file)] : []));
  const files = [...planned.files, ...modules, ...folders, fileURLToPath(import.meta.url)].filter((file) =>
    isAbsolute(file),
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'manifest'),
    JSON.stringify({ folder, stamps: Object.fromEntries(files.map((file) => [file, stampOf(file)])) }),
  );
  renameSync(join(folder, 'manifest'), manifest);
  if (known) rmSync(known.folder, { recursive: true, force: true });
  return folder;
}

/** Gives the files that the bundle depends on. */
async function build(planned: Planned, outDir: string): Promise<string[]> {
  const [{ nodeMainEntry, nodeWorkerEntry }, { buildCode }] = await Promise.all([
    import('../entries.ts'),
    import('../config/build-id.ts'),
  ]);
  const { plan } = planned;
  const main = await bundleEntry({ ...planned, outDir, name: 'main', source: nodeMainEntry(plan) });
  const worker = await bundleEntry({ ...planned, outDir, name: 'worker', source: nodeWorkerEntry(plan) });
  return [...main, ...worker, ...buildCode(plan).files.keys()];
}

export interface Entry extends Omit<Planned, 'files'> {
  readonly name: 'main' | 'worker' | 'server';
  readonly source: string;
  readonly outDir: string;
  /** For a bundle that needs no other file, and so runs on any machine: the subfolder for its chunks and assets. */
  readonly standalone?: { readonly parts: string };
}

/** Writes `NAME.mjs`, and gives the modules that went into it. */
export async function bundleEntry(given: Entry): Promise<string[]> {
  const { plan, root, name, source, outDir, standalone, sourcemap = false } = given;
  const [vite, { rapierFlavour, rapierLoader }] = await Promise.all([import('vite'), import('../vite/rapier.ts')]);
  const modules: string[] = [];
  const entry: Plugin = {
    name: 'gable:node-entry',
    enforce: 'pre',
    resolveId(id) {
      if (id === 'gable-entry') return '\0gable-entry';
      if (name !== 'main') return null;
      // The host that starts the game must share its core with the plugins.
      const core = ['@gable/core', '@gable/core/host'].find(
        (one) => id === one || id === vite.normalizePath(engineFile(one)),
      );
      return core ? { id: pathToFileURL(engineFile(core)).href, external: true } : null;
    },
    load: (id) => (id === '\0gable-entry' ? source : null),
    buildEnd() {
      modules.push(...[...this.getModuleIds()].map((id) => id.split('?')[0]!));
    },
  };
  await vite.build({
    root,
    configFile: false,
    logLevel: 'silent',
    publicDir: false,
    plugins: [
      entry,
      marks(),
      rapierLoader(standalone ? 'node-anywhere' : 'node', () => plan.rapier === 'default' && name === 'worker'),
      rapierFlavour(
        () => plan.rapier,
        () => root,
      ),
    ],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      ssrEmitAssets: true,
      target: 'es2023',
      outDir,
      ...(standalone && { assetsDir: standalone.parts }),
      sourcemap,
      emptyOutDir: false,
      rolldownOptions: {
        input: 'gable-entry',
        output: { entryFileNames: `${name}.mjs`, chunkFileNames: posix.join(standalone?.parts ?? '', '[hash].mjs') },
      },
    },
  });
  return modules;
}
