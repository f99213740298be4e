import { type Entity, type PlayerId, TICK_RATE } from '@gable/core';
import type { Player, WorkerContext } from '@gable/physics-worker';
import type contract from './contract.ts';
import { Cooldown } from './cooldown.ts';

type Context = WorkerContext<typeof contract>;

/** The time from one of a player's platforms to their next. `by` is that player's character. */
export interface Cooldowns {
  isRunning(player: Player, by: Entity): boolean;
  start(player: Player, by: Entity): void;
}

const ticksOf = ({ options }: Context) => Math.round(options.cooldown * TICK_RATE);

/** Whether less than a cooldown has passed since that tick. */
export function isRecent(ctx: Context, then = -Infinity): boolean {
  return then <= ctx.tick && ctx.tick - then < ticksOf(ctx);
}

/** Call it before adding the system that builds. */
export function cooldownsOf(ctx: Context): Cooldowns {
  return ctx.side === 'alone' ? inWorldTicks(ctx) : inOwnTicks(ctx);
}

function inWorldTicks(ctx: Context): Cooldowns {
  /** The tick in which each player's button last built. It is changed in place, which recordings' hashes do not see. */
  const builtAt = ctx.saved<Record<PlayerId, number>>({ version: 1, initial: {} }).value;
  return {
    isRunning: ({ id }) => isRecent(ctx, builtAt[id]),
    start({ id }) {
      builtAt[id] = ctx.tick;
    },
  };
}

/** On a server it counts only the ticks that the player takes, and on their character, so that it can be predicted. */
function inOwnTicks(ctx: Context): Cooldowns {
  const cooldowns = ctx.store(Cooldown);
  ctx.system('simulate', () => {
    for (const entity of cooldowns.all()) {
      if (ctx.players.get(ctx.players.ownerOf(entity))?.waiting) continue;
      const ticks = cooldowns.get(entity)!.ticks - 1;
      if (ticks > 0) cooldowns.set(entity, { ticks });
      else cooldowns.remove(entity);
    }
  });
  return {
    isRunning: (_, by) => cooldowns.has(by),
    start: (_, by) => cooldowns.add(by, { ticks: ticksOf(ctx) }),
  };
}
