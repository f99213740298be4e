import type { Game } from '@gable/core';
import { type HostedGame, withRequirements } from '@gable/core/host';
import { type Selection, planOf } from './config/plan.ts';
import type { GableConfig } from './config/types.ts';
import { bundleForNode } from './node/bundle.ts';
import { type HeadlessOptions, startHeadless } from './node/host.ts';

export interface TestGame extends Omit<Game, 'run'>, Pick<HostedGame, 'frame'> {
  /** Runs console commands in turn, and resolves to the last one's answer. */
  run<Answer = unknown>(...lines: readonly (string | readonly string[])[]): Promise<Answer>;
  /** What the game would have printed or shown as notices. */
  readonly log: readonly string[];
}

export interface TestOptions extends GableConfig, Selection, Pick<HeadlessOptions, 'files' | 'wrapWorker'> {}

/**
 * Starts a game without a browser: a real worker thread and real Rapier, in an empty world. Plugins that the listed
 * ones require are added. Time passes only in `tick`. End it with `dispose`.
 */
export async function startGame({ files, wrapWorker, build, without, ...config }: TestOptions): Promise<TestGame> {
  const contracts = config.plugins.map((entry) => ('contract' in entry ? entry.contract : entry));
  const missing = [...new Set(contracts.flatMap(withRequirements))].filter(
    ({ id, builtin }) => !builtin && !contracts.some((one) => one.id === id),
  );
  const plan = planOf({ ...config, plugins: [...missing, ...config.plugins] }, { build, without });
  const key = [plan.rapier, plan.game, plan.plugins.map(({ file, options }) => [file, options])];
  const folder = await bundleForNode(key, async () => ({ plan, root: process.cwd(), files: [] }));
  const log: string[] = [];
  const game = await startHeadless(folder, {
    log: (text) => log.push(text),
    ...(files && { files }),
    ...(wrapWorker && { wrapWorker }),
  });
  return {
    ...game,
    log,
    async run<Answer>(...lines: readonly (string | readonly string[])[]) {
      let answer: unknown = null;
      for (const line of lines.flat()) answer = await game.run(line);
      return answer as Answer;
    },
  };
}
