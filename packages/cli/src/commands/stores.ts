import { dirname, join, resolve } from 'node:path';
import { GableError } from '@gable/core';
import { findConfig } from '../config/load.ts';
import { hasNet } from '../config/plugin-files.ts';
import { DATA_FOLDER } from '../server/flags.ts';
import type { StoreSetting } from '../server/store-commands.ts';

/** In a project, the worlds lie beside the config. */
export async function storesOfProject(config: string | undefined): Promise<StoreSetting> {
  if (!hasNet()) throw new GableError('This project has no server. Run the command in the game that has "online".');
  const root = dirname(findConfig(config) ?? resolve('gable.config.ts'));
  return { stores: await import('@gable/net/store'), usualFolder: join(root, DATA_FOLDER) };
}
