import { type Box, type Dispose, type Entity, component, definePlugin, option, port, service } from '@gable/core';
import character from '@gable/plugin-character';
import { Cooldown } from './cooldown.ts';

/** Marks each platform that the builder has made. */
export const Platform = component(
  'Platform',
  {
    /** The tick in which it was built. */
    builtAt: 0,
  },
  { replicated: true, saved: true },
);

/** Why a platform cannot be built: something is in its way, or the character would not fit on top of it. */
export type Refusal = 'no room' | 'no headroom';

/** Where a platform would go if it were built now. */
export interface Plan {
  /** The region that it would fill. If it is refused, this is where it was wanted. */
  readonly box: Box;
  /** Whether it rests on something, and so lifts its builder. */
  readonly resting: boolean;
  /** Whether it has been made smaller than the option `size`, to fit beside what is there. */
  readonly trimmed: boolean;
  /** Why it cannot be built, or `null` if it can. */
  readonly refusal: Refusal | null;
}

/** The `builder` plugin's service in the worker. */
export interface Builder {
  /** Works out where a platform under this character would go. It builds nothing. */
  plan(character: Entity): Plan;
  /**
   * Builds under any character, whatever the cooldown, and returns the platform, or `undefined` if it was refused. Call
   * it before the `move` phase.
   */
  build(character: Entity): Entity | undefined;
  /** Lists every player's platforms, oldest first. `ctx.players.ownerOf` says whose each is. */
  platforms(): Entity[];
  /**
   * Adds a rule of your own. While `judge` returns a reason, the player's button builds nothing and shows that reason,
   * and there is no ghost. `judge` may only read.
   *
   * @example
   * ```ts
   * // In a worker half:
   * const platforms = ctx.use(builder).service;
   * platforms.limit(() => (platforms.platforms().length >= 3 ? 'You have no platforms left.' : null));
   * ```
   */
  limit(judge: (character: Entity) => string | null | undefined): Dispose;
}

/**
 * Lets the player build a platform under their feet, also in mid-air. It rests on what is there, and is trimmed to fit.
 * Platforms are fixed bodies, and are saved with the map.
 */
export default definePlugin({
  id: 'builder',
  source: import.meta.url,
  requires: [character],
  runs: 'both',
  personal: ['ghost'],
  components: [Platform, Cooldown],
  options: {
    /** A platform's width, thickness and depth, in cells. */
    size: option.vector([4, 0.5, 4], { min: 0.05, max: 64 }),
    /** Seconds from one of a player's platforms to their next. */
    cooldown: option.number(0.25, { min: 0, max: 3600 }),
    /** The colour of platforms. */
    colour: option.colour('#f0b44c'),
    /** Holding the button builds again after each cooldown. */
    repeat: option.boolean(true),
    /** The most platforms that one player can have. Beyond it, their oldest goes. With `null` there is no limit. */
    cap: option.orNull(option.integer(1, { min: 1 })),
    /** On a server: the most platforms that a guest can have, whatever `cap` is. Beyond it, their oldest goes. */
    guestCap: option.integer(256, { min: 1 }),
    /** On a server: the most platforms that are kept of all the guests who have left. Beyond it, the oldest go. */
    absentCap: option.integer(2048, { min: 0 }),
    /** Seconds that a platform lasts. With `null` it stays. */
    lifetime: option.orNull(option.number(1, { min: 0.01 })),
    /** Shows where the next platform will go. */
    ghost: option.boolean(true),
  },
  ports: {
    /** From the host it removes every platform, and from a guest their own. */
    clear: port.request({ from: 'anyone' }),
    /** Removes every platform. On a server, anyone with the role `host` may ask it. */
    clearAll: port.request(),
    /** Whether the worker should keep `plan` up to date. The plugin's main half sets it. */
    wantsPlan: port.input(false, { viewer: true }),
    /** Where this page's player would build next, while `wantsPlan` is set and they may build. */
    plan: port.state<Plan | null>(null, { viewer: true }),
    /** A platform has been built. */
    built: port.event<{
      /** The new platform's entity. On a server, the builder hears of a predicted one, which the server's soon replaces. */
      platform: Entity;
      /** The character that built it. */
      by: Entity;
      /** The region that it fills. */
      box: Box;
    }>({ about: ({ by }) => by, predicted: true }),
    /** A platform did not fit. */
    refused: port.event<{
      /** Why it did not. */
      reason: Refusal;
      /** The character that tried to build. */
      by: Entity;
      /** Where it was wanted. */
      box: Box;
    }>({ about: ({ by }) => by, private: true, predicted: true }),
    /** A rule that was added with `limit` has kept a player from building. */
    limited: port.event<{
      /** What the rule returned. */
      reason: string;
      /** The character that tried to build. */
      by: Entity;
    }>({ about: ({ by }) => by, private: true, predicted: true }),
  },
  workerService: service<Builder>(),
});
