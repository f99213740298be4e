/**
 * The Vite plugin, for a game inside an app that has its own `vite.config.ts`.
 *
 * @packageDocumentation
 */

import { resolve } from 'node:path';
import { type EnvironmentModuleNode, type Plugin, normalizePath, searchForWorkspaceRoot } from 'vite';
import { buildId } from '../config/build-id.ts';
import { isServerModule, loadConfig, requireConfig } from '../config/load.ts';
import { type Plan, type Selection, hasNetwork, planOf } from '../config/plan.ts';
import { engineFile } from '../config/plugin-files.ts';
import type { GableConfig } from '../config/types.ts';
import { pageEntry, webWorkerEntry } from '../entries.ts';
import type { DevState } from './dev-state.ts';
import { fileList } from './file-list.ts';
import { gzipMaps } from './gzip-maps.ts';
import { marks } from './marks.ts';
import { pluginAssets } from './plugin-assets.ts';
import { emitWasm, rapierFlavour, rapierLoader } from './rapier.ts';
import { saveMap } from './save-map.ts';
import { scanWorkers } from './scan-workers.ts';
import { type BuildReport, emptyReport, measure, sizeTable } from './sizes.ts';

export type { BuildReport };

/** The options of Gable's Vite plugin. */
export interface GableViteOptions extends Selection {
  /** The config itself, or its path from Vite's root. By default `gable.config.ts`. */
  readonly config?: string | GableConfig | undefined;
  /** Gets what went into a build, in place of the printed table. */
  readonly onReport?: ((report: BuildReport) => void) | undefined;
}

const PAGE = 'virtual:gable';
const WORKER = '/gable-worker.js';
const ENGINE = ['@gable/core', '@gable/physics-worker', '@gable/render', '@gable/ui'];

/**
 * Makes the Vite plugin that puts a game into an app of your own. It generates the entries of both threads from one
 * config, and the page imports `start` from `virtual:gable`.
 *
 * @example
 * ```ts
 * // vite.config.ts
 * export default { plugins: [gable({ build: 'play' })] };
 * ```
 */
export default function gable(options: GableViteOptions = {}): Plugin[] {
  let plan: Plan;
  let root: string;
  let dev = false;
  let report: BuildReport;
  let configFile: string | undefined;
  const buildIds = new Set<string>();
  const workerFile = () => normalizePath(root) + WORKER;

  const entries = (): Plugin[] => [
    marks(),
    rapierLoader('page', (inputs) => plan.rapier === 'default' && inputs.includes(workerFile())),
    rapierFlavour(
      () => plan.rapier,
      () => root,
    ),
    {
      name: 'gable:entries',
      enforce: 'pre',
      resolveId(id, importer) {
        // A library for both Node and pages may name Node's modules where no page goes. That is no cause for a warning.
        if (!dev && id.startsWith('node:') && importer?.includes('/node_modules/')) return { id, external: true };
        if (id === PAGE) return `\0${PAGE}`;
        // The dev server cannot serve a worker under a virtual id, so it gets a path under the root.
        const [path, query] = id.split('?');
        return path === WORKER || path === workerFile() ? workerFile() + (query ? `?${query}` : '') : null;
      },
      async load(id) {
        if (isServerModule(id.split('?')[0]!)) this.error(`${id} is for the server alone, so no page may import it.`);
        if (id === `\0${PAGE}`) {
          buildIds.add(buildId(plan));
          // The dev server leaves the wasm to Vite, and the other flavour carries its own.
          if (dev) return pageEntry(plan, WORKER, dev);
          const wasm = plan.rapier === 'default' ? emitWasm(this) : undefined;
          const gzipped = await gzipMaps(this, plan.game.map);
          return pageEntry(plan, WORKER, dev, { wasm, gzipped });
        }
        return id.split('?')[0] === workerFile() && !/[?&]worker(&|$)/.test(id) ? webWorkerEntry(plan) : null;
      },
    },
  ];

  const workerSizes: Plugin = {
    name: 'gable:worker-sizes',
    generateBundle: (_, bundle) => measure(report, plan, 'worker', bundle),
  };

  const main: Plugin = {
    name: 'gable',
    api: { plan: () => plan, buildIds } satisfies DevState,
    async config(user, { command }) {
      root = resolve(user.root ?? '.');
      dev = command === 'serve';
      configFile = typeof options.config === 'object' ? undefined : requireConfig(options.config, root);
      plan = planOf(configFile ? (await loadConfig(configFile)).config : (options.config as GableConfig), options);
      report = emptyReport(plan);
      const packages = plan.plugins.flatMap(({ packageName }) => packageName ?? []);
      const commonjs = plan.plugins.flatMap(({ contract, packageName }) =>
        contract.commonjs.map((name) => (packageName ? `${packageName} > ${name}` : name)),
      );
      // The client imports its library only when a player joins, and that has a part in CommonJS.
      if (hasNetwork(plan)) commonjs.push('@gable/net > @colyseus/sdk');
      // A dependency that a half imports only later would be found in the middle of play, and reload the page.
      const halves = plan.plugins.flatMap(({ main: half, packageName }) =>
        half && !packageName ? normalizePath(half) : [],
      );
      const scanned = [...(user.optimizeDeps?.entries ? [] : ['*.html']), ...halves];
      const folders = [engineFile('@gable/core'), ...plan.plugins.flatMap(({ file }) => file ?? [])];
      return {
        base: user.base ?? './',
        worker: { format: 'es', plugins: () => [...entries(), workerSizes] },
        // Converted ahead of time, an installed package would bring a second copy of the engine with it.
        optimizeDeps: {
          exclude: [...ENGINE, ...packages, '@dimforge/rapier3d'],
          include: commonjs,
          entries: scanned,
          rolldownOptions: { plugins: [scanWorkers()] },
        },
        server: { fs: { allow: [...new Set([root, ...folders].map((file) => searchForWorkspaceRoot(file)))] } },
        build: { target: 'es2023', chunkSizeWarningLimit: 1000 },
      };
    },
    configureServer(server) {
      if (!configFile) return;
      server.watcher.add(configFile);
      server.watcher.on('change', (file) => {
        if (file === configFile) void server.restart();
      });
    },
    /** Code that only the worker runs is reloaded by replacing the worker, which keeps the world. */
    hotUpdate({ modules }) {
      if (this.environment.name !== 'client') return undefined;
      const seen = new Set<EnvironmentModuleNode>(modules);
      for (const module of seen) for (const importer of module.importers) seen.add(importer);
      const ids = [...seen].map(({ id }) => id ?? '');
      if (!ids.some((id) => id.startsWith(workerFile())) || ids.includes(`\0${PAGE}`)) return undefined;
      for (const module of modules) this.environment.moduleGraph.invalidateModule(module);
      this.environment.hot.send({ type: 'custom', event: 'gable:worker' });
      return [];
    },
    generateBundle: (_, bundle) => measure(report, plan, 'main', bundle),
    writeBundle() {
      if (options.onReport) options.onReport(report);
      else this.environment.logger.info(`\n${sizeTable(report)}\n`);
    },
  };
  return [main, fileList(() => plan), pluginAssets(() => plan), saveMap(() => plan), ...entries()];
}
