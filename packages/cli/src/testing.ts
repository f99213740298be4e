/**
 * The test harness, which runs a game in Node with a real worker thread and real physics. Begin with {@link startGame},
 * or with {@link startServer} for several players.
 *
 * @packageDocumentation
 */

import type { WorkerLike } from '@gable/core/host';
import type { Selection } from './config/plan.ts';
import type { GableConfig } from './config/types.ts';
import { bundleForTest } from './harness/bundle.ts';
import { WorkerCalls } from './harness/calls.ts';
import type { HarnessCalls } from './harness/launcher.ts';
import { LAUNCHER, type TestGame, testGameOf } from './harness/test-game.ts';
import { type HeadlessOptions, startHeadless } from './node/host.ts';

export type { TestGame };
export { startServer } from './harness/test-server.ts';
export type { PlayerOptions, ServerOptions, TestPlayer, TestServer } from './harness/together.ts';

/** A config, and how to start it in a test. */
export interface TestOptions extends GableConfig, Selection, Pick<HeadlessOptions, 'files' | 'wrapWorker'> {
  /**
   * Starts as the page does: in the config's `map` if it names one, opened to be played, so that plugins set up a
   * player. The map is read from `public` in the current folder, or from `files`. False by default.
   */
  readonly play?: boolean;
}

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
  const { plan, folder } = await bundleForTest(config, { build, without });
  const log: string[] = [];
  const calls = new WorkerCalls<HarnessCalls>();
  const game = await startHeadless(folder, {
    log: (text) => log.push(text),
    launcher: LAUNCHER,
    wrapWorker: (worker) => wrapWorker(calls.watch(worker)),
    ...(play && { play, map: plan.game.map }),
    ...(files && { files }),
  });
  return testGameOf(game, calls, log);
}
