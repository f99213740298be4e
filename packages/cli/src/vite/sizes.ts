import { dirname } from 'node:path';
import { type Rolldown, normalizePath } from 'vite';
import type { Plan } from '../config/plan.ts';

/** The page's bundle, or the worker's. */
export type Thread = 'main' | 'worker';

/** What went into a build. */
export interface BuildReport {
  /** The name of the build. */
  readonly build: string;
  /** The source files that went into each thread's bundle, as the bundler lists them. */
  readonly modules: Record<Thread, string[]>;
  /** Minified bytes, by plugin. `engine` is core and the simulation; `libraries` is what comes from npm. */
  readonly sizes: Record<string, Record<Thread, number>>;
}

export const emptyReport = (plan: Plan): BuildReport => ({
  build: plan.name,
  modules: { main: [], worker: [] },
  sizes: {},
});

/** The bundler knows each module's size only before minifying, so a chunk's bytes are shared out in that proportion. */
export function measure(report: BuildReport, plan: Plan, thread: Thread, bundle: Rolldown.OutputBundle): void {
  const folders = plan.plugins
    .flatMap(({ file, contract }) => (file ? [[`${normalizePath(dirname(file))}/`, contract.id] as const] : []))
    .sort(([a], [b]) => b.length - a.length);
  const ownerOf = (id: string) =>
    folders.find(([folder]) => id.startsWith(folder) && !id.includes('/node_modules/', folder.length - 1))?.[1] ??
    (/\/node_modules\/(?!@gable\/|\.pnpm\/)(?!.*\/node_modules\/)/.test(id) ? 'libraries' : 'engine');
  for (const chunk of Object.values(bundle)) {
    if (chunk.type !== 'chunk') continue;
    const modules = Object.entries(chunk.modules);
    const whole = modules.reduce((sum, [, { renderedLength }]) => sum + renderedLength, 0) || 1;
    for (const [id, { renderedLength }] of modules) {
      report.modules[thread].push(id);
      const owner = ownerOf(id);
      report.sizes[owner] ??= { main: 0, worker: 0 };
      report.sizes[owner][thread] += Math.round((renderedLength / whole) * chunk.code.length);
    }
  }
}

export function sizeTable({ build, sizes }: BuildReport): string {
  const kB = (bytes: number) => (bytes > 0 ? `${(bytes / 1000).toFixed(1)} kB` : '-').padStart(10);
  const width = Math.max(12, ...Object.keys(sizes).map((name) => name.length + 2));
  const rows = Object.entries(sizes).sort(([, a], [, b]) => b.main + b.worker - a.main - a.worker);
  const lines = rows.map(([name, { main, worker }]) => name.padEnd(width) + kB(main) + kB(worker));
  return [`Build "${build}", minified:`, ''.padEnd(width) + 'main'.padStart(10) + 'worker'.padStart(10), ...lines].join(
    '\n',
  );
}
