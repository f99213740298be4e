import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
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

const cacheFolder = () =>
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

async function build({ plan, root, sourcemap = false }: Planned, outDir: string): Promise<string[]> {
  const [vite, { nodeMainEntry, nodeWorkerEntry }, { rapierFlavour, rapierLoader }] = await Promise.all([
    import('vite'),
    import('../entries.ts'),
    import('../vite/rapier.ts'),
  ]);
  const modules: string[] = [];
  for (const [thread, source] of [
    ['main', nodeMainEntry(plan)],
    ['worker', nodeWorkerEntry(plan)],
  ] as const) {
    const entry: Plugin = {
      name: 'gable:node-entry',
      enforce: 'pre',
      resolveId(id) {
        if (id === 'gable-entry') return '\0gable-entry';
        // The host that starts the game must share its core with the plugins.
        const core = ['@gable/core', '@gable/core/host'].find(
          (one) => id === one || id === vite.normalizePath(engineFile(one)),
        );
        return core && thread === 'main' ? { id: pathToFileURL(engineFile(core)).href, external: true } : null;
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
        rapierLoader('node', () => plan.rapier === 'default' && thread === 'worker'),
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
        sourcemap,
        emptyOutDir: false,
        rolldownOptions: {
          input: 'gable-entry',
          output: { entryFileNames: `${thread}.mjs`, chunkFileNames: '[hash].mjs' },
        },
      },
    });
  }
  return modules;
}
