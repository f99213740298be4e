/**
 * The test harness, which runs a game in Node with a real worker thread and real physics. Begin with {@link startGame}.
 *
 * @packageDocumentation
 */

import type { Contract, Game } from '@gable/core';
import type { HostedGame, WorkerLike } from '@gable/core/host';
import type { WorkerContext } from '@gable/physics-worker';
import { type Selection, planOf } from './config/plan.ts';
import { withMissingRequirements } from './config/requirements.ts';
import type { GableConfig } from './config/types.ts';
import { WorkerCalls } from './harness/calls.ts';
import type { HarnessCalls, SentArgument } from './harness/launcher.ts';
import { bundleForNode } from './node/bundle.ts';
import { type HeadlessOptions, startHeadless } from './node/host.ts';

/** A game without a browser, as `startGame` returns it. */
export interface TestGame extends Omit<Game, 'run'>, Pick<HostedGame, 'frame'> {
  /** Runs console commands in turn, and resolves to the last one's answer. */
  run<Answer = unknown>(...lines: readonly (string | readonly string[])[]): Promise<Answer>;
  /**
   * Runs a function in the worker, between two ticks, with the context of that plugin's worker half. It resolves to the
   * function's result once the main thread has what the function changed. An error rejects the call and stops no plugin.
   *
   * The function is sent as text, so it sees neither the test's variables nor its imports. Pass those as `args`, which
   * may be plain data, components and contracts. The result must be plain data. A recording does not hold these calls.
   *
   * @example
   * ```ts
   * const bodies = await game.inWorker(contract, (ctx, body) => ctx.store(body).all(), Body);
   * ```
   */
  inWorker<C extends Contract, const Args extends readonly unknown[], Result>(
    plugin: C | C['id'],
    work: (ctx: WorkerContext<C>, ...args: Args) => Result,
    ...args: Args
  ): Promise<Awaited<Result>>;
  /** What the game would have printed or shown as notices. */
  readonly log: readonly string[];
}

/** A config, and how to start it in a test. */
export interface TestOptions extends GableConfig, Selection, Pick<HeadlessOptions, 'files' | 'wrapWorker'> {
  /**
   * Starts as the page does: in the config's `map` if it names one, opened to be played, so that plugins set up a
   * player. The map is read from `public` in the current folder, or from `files`. False by default.
   */
  readonly play?: boolean;
}

const LAUNCHER = new URL('./harness/launcher.js', import.meta.url);

/**
 * Starts a game without a browser: a real worker thread and real Rapier, in an empty world unless `play` is set. Plugins
 * that the listed ones require are added. Time passes only in `tick`. End it with `dispose`.
 *
 * @example
 * ```ts
 * const game = await startGame({ ...config, play: true });
 * onTestFinished(game.dispose);
 * expect(await game.run('tick 60', 'player')).toMatchObject({ grounded: true });
 * ```
 */
export async function startGame(options: TestOptions): Promise<TestGame> {
  const { files, wrapWorker = (worker: WorkerLike) => worker, build, without, play = false, ...config } = options;
  const plan = planOf({ ...config, plugins: withMissingRequirements(config.plugins) }, { build, without });
  const key = [plan.rapier, plan.game, plan.plugins.map(({ file, options }) => [file, options])];
  const folder = await bundleForNode(key, async () => ({ plan, root: process.cwd(), files: [] }));
  const log: string[] = [];
  const calls = new WorkerCalls<HarnessCalls>();
  const game = await startHeadless(folder, {
    log: (text) => log.push(text),
    launcher: LAUNCHER,
    wrapWorker: (worker) => wrapWorker(calls.watch(worker)),
    ...(play && { play, map: plan.game.map }),
    ...(files && { files }),
  });
  return {
    ...game,
    log,
    async run<Answer>(...lines: readonly (string | readonly string[])[]) {
      let answer: unknown = null;
      for (const line of lines.flat()) answer = await game.run(line);
      return answer as Answer;
    },
    async inWorker(plugin, work, ...args) {
      const id = typeof plugin === 'string' ? plugin : plugin.id;
      await game.context.clock.settle();
      try {
        return (await calls.call('run', id, String(work), args.map(asSent))) as never;
      } finally {
        await game.catchUp();
      }
    },
  };
}

function asSent(value: unknown): SentArgument {
  const contract = value as Partial<Contract> | null | undefined;
  const isContract = typeof contract?.id === 'string' && typeof contract.with === 'function';
  return isContract ? { contract: contract.id! } : { value };
}
