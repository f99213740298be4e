import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import particles from '../../packages/plugins/particles/dist/contract.js';
import { loadConfig } from '../../packages/cli/dist/config/load.js';
import { rapierFlavour, rapierLoader } from '../../packages/cli/dist/vite/rapier.js';
import gable from '../../packages/cli/dist/vite/plugin.js';

/**
 * Builds the pages of the browser rows: noa's, the game's `play` build without shadows and with them, and
 * that build with particles and in two endless worlds.
 * The quality is fixed, so that a slow machine draws no less.
 */
async function buildSites(here) {
  const game = join(here, '../apps/game');
  const { config } = await loadConfig(join(game, 'gable.config.ts'));
  const { play } = config.builds;
  const withTools = (kept) => ({ ...play, drop: [...play.drop.filter(({ id }) => !kept.includes(id)), 'stars'] });
  const plain = { ...play, render: { quality: 'high', shadows: false, viewDistance: 512 } };
  const builds = {
    village: { ...play, render: { quality: 'high', gpuTimers: true } },
    play: plain,
    particles: { ...plain, add: [...play.add, particles] },
    endless: { ...withTools(['worldgen']), render: { quality: 'high', viewDistance: 512, gpuTimers: true } },
    mountains: {
      ...withTools(['worldgen', 'horizon']),
      render: { quality: 'high', viewDistance: 4096, gpuTimers: true },
    },
  };
  const site = (name, page, more) =>
    build({
      root: join(here, 'pages', page),
      base: './',
      configFile: false,
      logLevel: 'error',
      ...more,
      build: {
        outDir: join(here, 'dist', name),
        emptyOutDir: true,
        minify: !process.env.GABLE_UNMINIFIED,
        chunkSizeWarningLimit: 2000,
      },
    });
  await site('noa', 'noa');
  for (const name of Object.keys(builds))
    await site(name, 'gable', {
      publicDir: join(game, 'public'),
      plugins: [gable({ config: { ...config, builds }, build: name, onReport() {} })],
    });

  writeFileSync(join(here, 'dist/package.json'), '{ "type": "module" }\n');
}

/** Fills bench/dist with a script for each file of rows, and the pages if they are wanted. */
export async function buildRows(here, files, pages) {
  /** Finds the workspace's packages, and leaves Babylon out of noa, so that only its mesher is timed. */
  const sources = {
    name: 'bench',
    enforce: 'pre',
    resolveId(id) {
      if (id.startsWith('@babylonjs/')) return join(here, 'support/babylon.js');
      if (id.endsWith('/terrainMaterials')) return join(here, 'support/babylon.js');
      return id.startsWith('@gable/')
        ? this.resolve(id, join(here, '../tests/package.json'), { skipSelf: true })
        : null;
    },
  };
  await build({
    root: here,
    configFile: false,
    logLevel: 'error',
    plugins: [
      sources,
      rapierLoader('node-anywhere'),
      rapierFlavour(
        () => 'default',
        () => here,
      ),
    ],
    ssr: { noExternal: true, external: ['playwright-core'] },
    build: {
      ssr: true,
      ssrEmitAssets: true,
      outDir: join(here, 'dist'),
      emptyOutDir: false,
      target: 'es2023',
      rolldownOptions: {
        input: files.map((file) => join(here, 'rows', `${file}.js`)),
        output: { chunkFileNames: 'assets/[name].js' },
      },
    },
  });

  if (pages) await buildSites(here);
}
