import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { GameOptions, SupervisorOptions } from '@gable/core/host';
import { startWorker } from './host.ts';

/** What a server runs each world with, from the folder that `bundleForNode` made. No main half is started. */
export async function serverGameOf(folder: string): Promise<SupervisorOptions> {
  const entry = pathToFileURL(join(folder, 'main.mjs')).href;
  const { default: built } = (await import(/* @vite-ignore */ entry)) as { default: GameOptions };
  const { plugins, budgets, watchdog, build } = built;
  return {
    plugins: plugins.map(({ contract, options }) => ({ contract, options })),
    connect: () => startWorker(join(folder, 'worker.mjs')),
    budgets,
    watchdog,
    build,
  };
}
