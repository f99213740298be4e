import { type Box, type Dispose, type Entity, component, definePlugin, option, port, service } from '@gable/core';
import character from '@gable/plugin-character';

/** On every platform, with the tick in which it was built. */
export const Platform = component('Platform', { builtAt: 0 }, { replicated: true, saved: true });

export type Refusal = 'no room' | 'no headroom';

/** Where a platform would go. With a refusal, `box` is where it was wanted. */
export interface Plan {
  readonly box: Box;
  /** Whether it rests on something, and so lifts its builder. */
  readonly resting: boolean;
  readonly trimmed: boolean;
  readonly refusal: Refusal | null;
}

export interface Builder {
  plan(character: Entity): Plan;
  /** Builds under any character, whatever the cooldown. Call it before the `move` phase. */
  build(character: Entity): Entity | undefined;
  /** Everyone's, oldest first. `ctx.players.ownerOf` says whose each is. */
  platforms(): Entity[];
  /** While any judge gives a reason, there is no ghost, and the player's button builds nothing and shows the reason. It may only read. */
  limit(judge: (character: Entity) => string | null | undefined): Dispose;
}

export default definePlugin({
  id: 'builder',
  source: import.meta.url,
  requires: [character],
  components: [Platform],
  options: {
    size: option.vector([4, 0.5, 4], { min: 0.05, max: 64 }),
    /** Seconds from one of a player's platforms to their next. */
    cooldown: option.number(0.25, { min: 0, max: 3600 }),
    colour: option.colour('#f0b44c'),
    /** Holding the button builds again after each cooldown. */
    repeat: option.boolean(true),
    /** Beyond this many for one player, their oldest goes. */
    cap: option.orNull(option.integer(1, { min: 1 })),
    /** Seconds that a platform lasts. */
    lifetime: option.orNull(option.number(1, { min: 0.01 })),
    /** Shows where the next one will go. */
    ghost: option.boolean(true),
  },
  ports: {
    /** From the host it removes every platform, and from a guest their own. */
    clear: port.request(),
    wantsPlan: port.input(false),
    plan: port.state<Plan | null>(null),
    built: port.event<{ platform: Entity; by: Entity; box: Box }>(),
    refused: port.event<{ reason: Refusal; by: Entity; box: Box }>(),
    limited: port.event<{ reason: string; by: Entity }>(),
  },
  workerService: service<Builder>(),
});
