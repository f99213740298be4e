import { pathToFileURL } from 'node:url';
import type { Contract } from '@gable/core';
import type { HostedGame } from '@gable/core/host';
import { findConfig, loadConfig } from '../config/load.ts';
import type { Selection } from '../config/plan.ts';
import { bundleForNode } from '../node/bundle.ts';
import { type HeadlessOptions, startHeadless } from '../node/host.ts';

export interface GameFlags extends Selection {
  readonly config?: string | undefined;
  /** The contract files of the plugins that are on where there is no config. */
  readonly bundled: readonly string[];
}

/** Starts the game that the flags and the current folder describe. */
export async function openGame(flags: GameFlags, options?: HeadlessOptions): Promise<HostedGame> {
  const game = await startHeadless(await bundleGame(flags), options);
  claimRejections(game);
  return game;
}

/** Resolves to the folder that `startHeadless` takes. */
export function bundleGame({ config, build, without, bundled }: GameFlags): Promise<string> {
  // Standard output is for answers alone.
  for (const level of ['log', 'info', 'debug'] as const) console[level] = console.error;
  const file = findConfig(config);
  return bundleForNode([file ?? bundled, build, without], async () => {
    const { planOf } = await import('../config/plan.ts');
    const contractIn = async (path: string) => (await import(pathToFileURL(path).href)).default as Contract;
    const loaded = file
      ? await loadConfig(file)
      : { config: { plugins: await Promise.all(bundled.map(contractIn)) }, root: process.cwd(), files: [] };
    return { ...loaded, plan: planOf(loaded.config, { build, without }) };
  });
}

/** Blames the game's plugins for the promises that they leave rejected, and returns what ends that. */
export function claimRejections(game: HostedGame): () => void {
  function claim(reason: unknown): void {
    if (!game.claimRejection(reason)) console.error('A promise was rejected, and nothing handled it:', reason);
  }
  process.on('unhandledRejection', claim);
  return () => process.off('unhandledRejection', claim);
}
