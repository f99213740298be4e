/** What a server takes from a game's project. */
import { isAbsolute, join, relative, sep } from 'node:path';
import { GableError, type GableMap, emptyMap, messageOf, readMap } from '@gable/core';
import type { ServerConfig } from '@gable/net';
import { findServerModule, loadConfig } from '../config/load.ts';
import { type Plan, hasNetwork } from '../config/plan.ts';
import { withAssets } from '../node/assets.ts';
import { diskFiles } from '../node/files.ts';
import { startHeadless } from '../node/host.ts';

export function requireNetwork(plan: Plan): void {
  if (hasNetwork(plan)) return;
  throw new GableError(
    `The build "${plan.name}" cannot be played together. Run "gable add online", or choose a build that has it with --build.`,
  );
}

export async function loadServerConfig(root: string): Promise<ServerConfig> {
  const file = findServerModule(root);
  if (!file) return {};
  const { checkServerConfig } = await import('@gable/net/server');
  return checkServerConfig(file, (await loadConfig(file)).config);
}

/** A build copies all of `public` into the page's folder. */
export function refusePublicData(root: string, data: string): void {
  const way = relative(join(root, 'public'), data);
  if (way.split(sep)[0] === '..' || isAbsolute(way)) return;
  throw new GableError(
    `The worlds' folder ${data} lies in "public", where anyone could fetch them. Choose another with --data.`,
  );
}

/** The config's map, with which each new world begins. `bundle` gives the folder that `bundleForNode` made. */
export async function firstMapOf(plan: Plan, root: string, bundle: () => string | Promise<string>): Promise<GableMap> {
  const name = plan.game.map;
  if (name === undefined) return emptyMap();
  const inPublic = { ...diskFiles, read: (path: string) => diskFiles.read(join(root, 'public', path)) };
  if (/\.gable$/i.test(name)) return decode(name, await withAssets(inPublic, plan.assets).read(name));
  // Other formats belong to plugins' main halves, which a server does not run.
  const game = await startHeadless(await bundle(), { map: name, files: inPublic });
  try {
    return await game.context.map.fetch();
  } finally {
    game.dispose();
  }
}

function decode(name: string, bytes: Uint8Array): GableMap {
  try {
    return readMap(bytes);
  } catch (error) {
    throw new GableError(`Cannot open "${name}". ${messageOf(error)}`);
  }
}
