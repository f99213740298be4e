/** `gable serve`. */
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { GableError, emptyMap } from '@gable/core';
import type { StartOptions } from '@gable/net/server';
import { findConfig, loadConfig } from '../config/load.ts';
import { serverGameOf } from '../node/server-game.ts';
import { DATA_FOLDER, type ServerFlags } from '../server/flags.ts';
import { keepServing } from '../server/lifetime.ts';
import { keepBundle, ownFolder } from '../server/own-folder.ts';
import { type GameFlags, bundleGame } from './headless.ts';

export interface ServeCommandFlags extends GameFlags, ServerFlags {
  /** A page that has been built already. */
  readonly site: string | undefined;
}

type Served = Omit<StartOptions, keyof ServerFlags> & { readonly data: string };

export async function serve(flags: ServeCommandFlags): Promise<void> {
  const config = findConfig(flags.config);
  if (flags.site !== undefined && !existsSync(join(flags.site, 'index.html')))
    throw new GableError(`There is no page in ${resolve(flags.site)}. Run "gable build" first, or leave out --site.`);
  const served = config === undefined ? await bundledPlugins(flags) : await project(config, flags);
  const options = { ...flags, ...served };
  const { startServer } = await import('@gable/net/server');
  keepServing(await startServer(options), options);
}

async function bundledPlugins(flags: ServeCommandFlags): Promise<Served> {
  if (flags.bundled.length === 0)
    throw new GableError(
      `There is no gable.config.ts in ${process.cwd()}. Run this in a game's folder, or name one with --config.`,
    );
  const game = await serverGameOf(keepBundle(await bundleGame(flags), ownFolder()));
  if (!game.plugins.some(({ contract }) => contract.id === 'net'))
    throw new GableError('Without those plugins the game cannot be played together. Leave out less with --without.');
  return { game, firstMap: async () => emptyMap(), data: flags.data ?? resolve(DATA_FOLDER) };
}

async function project(config: string, flags: ServeCommandFlags): Promise<Served> {
  const { planOf } = await import('../config/plan.ts');
  const { firstMapOf, loadServerConfig, refusePublicData, requireNetwork } = await import('../server/project.ts');
  const { buildPage } = await import('../server/page.ts');
  const root = dirname(config);
  const data = flags.data ?? join(root, DATA_FOLDER);
  const plan = planOf((await loadConfig(config)).config, flags);
  requireNetwork(plan);
  refusePublicData(root, data);
  const serverConfig = await loadServerConfig(root);

  const own = ownFolder();
  const bundle = keepBundle(await bundleGame(flags), own);
  const map = await firstMapOf(plan, root, () => bundle);
  const built = join(own, 'site');
  const site = flags.site ?? ((await buildPage(config, flags, built)) && built);
  return { ...serverConfig, game: await serverGameOf(bundle), firstMap: async () => map, data, site };
}
