import { type MainContext, messageOf } from '@gable/core';
import type contract from './contract.ts';

export type Context = MainContext<typeof contract>;

/** Does something that the user has asked for, and tells them if it fails. A refusal must not stop the profiler. */
export async function attempt(ctx: Context, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    ctx.notify({ level: 'warning', text: messageOf(error) });
  }
}

/** A menu that pauses the game is its own sign of that. */
export const wantsPauseSign = (ctx: Context): boolean =>
  ctx.options.pauseSign && ctx.clock.paused && ctx.input.context !== 'menu';
