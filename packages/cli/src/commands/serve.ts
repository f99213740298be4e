import { readdirSync, existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { GableError } from '@gable/core';
import * as vite from 'vite';
import { SERVER_MODULES, requireConfig } from '../config/load.ts';
import { hasNetwork } from '../config/plan.ts';
import { diskFiles } from '../node/files.ts';
import { DevWorlds, type DevWorldsFlags } from '../server/dev-worlds.ts';
import { DATA_FOLDER } from '../server/flags.ts';
import { SERVER_OUT } from '../server/layout.ts';
import { closeOnSignals, outliveErrors } from '../server/lifetime.ts';
import { requireNetwork } from '../server/project.ts';
import { devStateOf } from '../vite/dev-state.ts';
import gable, { type BuildReport } from '../vite/plugin.ts';
import { sizeTable } from '../vite/sizes.ts';
import type { GameFlags } from './headless.ts';

export interface ServeFlags extends GameFlags {
  readonly out?: string | undefined;
  readonly port?: number | undefined;
  readonly host?: string | boolean | undefined;
  readonly report?: string | undefined;
}

/** Cross-origin isolation is never needed. It only sharpens the profiler's timers. */
export const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'credentialless',
};

/** In its other mode, Vite answers every missing file with index.html. */
const APP_TYPE = 'mpa';

function inlineConfig(
  { config, build, without, out }: ServeFlags,
  onReport?: (report: BuildReport) => void,
): vite.InlineConfig {
  const file = requireConfig(config);
  return {
    root: dirname(file),
    appType: APP_TYPE,
    plugins: [gable({ config: file, build, without, onReport })],
    build: out === undefined ? {} : { outDir: resolve(out) },
  };
}

/** Patterns for the folders that a server or its build writes in a project. */
function serverFolders(root: string, data: string | undefined): string[] {
  const folders = [resolve(root, DATA_FOLDER), resolve(root, SERVER_OUT), ...(data ? [data] : [])];
  return folders.map((folder) => `${escapeGlob(vite.normalizePath(folder))}/**`);
}

const escapeGlob = (path: string) => path.replace(/[()[\]{}*?!+@|]/g, '\\$&');

export async function dev(flags: ServeFlags & DevWorldsFlags): Promise<void> {
  const { port, host } = flags;
  const config = inlineConfig(flags);
  const worlds = new DevWorlds(requireConfig(flags.config), flags);
  const written = serverFolders(config.root!, flags.data);
  // The dev server hands out every file of the project that is not on this list, which replaces Vite's own.
  const usual = await vite.resolveConfig({ configFile: false, envDir: false }, 'serve');
  const deny = [...usual.server.fs.deny, ...SERVER_MODULES, ...written];
  const server = await vite.createServer({
    ...config,
    plugins: [config.plugins, worlds.plugin],
    server: { port, host, headers: ISOLATION, fs: { deny }, watch: { ignored: written } },
  });
  if (flags.lag > 0 || flags.data) requireNetwork(devStateOf(server).plan());
  await server.listen();
  await worlds.settled;
  if (hasNetwork(devStateOf(server).plan())) {
    outliveErrors();
    closeOnSignals(() => server.close());
  }
  server.printUrls();
}

export async function build(flags: ServeFlags): Promise<number> {
  let report!: BuildReport;
  const config = inlineConfig(flags, (made) => {
    report = made;
  });
  // The folder is emptied first, so it must hold nothing but an earlier build.
  const held = flags.out !== undefined && existsSync(flags.out) ? readdirSync(flags.out) : [];
  const earlier =
    held.includes('assets') &&
    readdirSync(resolve(flags.out!, 'assets')).some((name) => name.startsWith('gable-worker'));
  if (held.length > 0 && !earlier)
    throw new GableError(`"${flags.out}" holds other files than a build's. Name an empty folder or a new one.`);
  await vite.build({ ...config, build: { ...config.build, emptyOutDir: true } });
  process.stdout.write(`\n${sizeTable(report)}\n`);
  if (flags.report) await diskFiles.write(flags.report, `${JSON.stringify(report, null, 2)}\n`);
  return 0;
}

export async function preview({ config, out, port, host }: ServeFlags): Promise<void> {
  const root = dirname(requireConfig(config));
  const outDir = out === undefined ? resolve(root, 'dist') : resolve(out);
  if (!existsSync(resolve(outDir, 'index.html')))
    throw new GableError(`There is no build in ${outDir}. Run "gable build" first.`);
  const server = await vite.preview({ root, appType: APP_TYPE, build: { outDir }, preview: { port, host } });
  server.printUrls();
}
