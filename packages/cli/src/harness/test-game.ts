import type { Contract, Game } from '@gable/core';
import type { HostedGame } from '@gable/core/host';
import type { WorkerContext } from '@gable/physics-worker';
import type { WorkerCalls } from './calls.ts';
import type { HarnessCalls, SentArgument } from './launcher.ts';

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

export const LAUNCHER = new URL('./launcher.js', import.meta.url);

/** Runs a function in a worker that the launcher started. */
export function callInWorker(
  calls: WorkerCalls<HarnessCalls>,
  plugin: Contract | string,
  work: unknown,
  args: readonly unknown[],
): Promise<never> {
  const id = typeof plugin === 'string' ? plugin : plugin.id;
  return calls.call('run', id, String(work), args.map(asSent)) as Promise<never>;
}

/** `settle` resolves when the worker has dealt with all that the main thread has sent. */
export function testGameOf(
  game: HostedGame,
  calls: WorkerCalls<HarnessCalls>,
  log: readonly string[],
  settle = () => game.context.clock.settle(),
): TestGame {
  return {
    ...game,
    log,
    async run<Answer>(...lines: readonly (string | readonly string[])[]) {
      let answer: unknown = null;
      for (const line of lines.flat()) answer = await game.run(line);
      return answer as Answer;
    },
    async inWorker(plugin, work, ...args) {
      await settle();
      try {
        return await callInWorker(calls, plugin, work, args);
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
