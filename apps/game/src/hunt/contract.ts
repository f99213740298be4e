import { type Entity, type PlayerId, component, definePlugin, port } from '@gable/core';
import { net } from '@gable/net';
import builder from '@gable/plugin-builder';
import character from '@gable/plugin-character';
import online from '@gable/plugin-online';
import stars, { FRESH, type Star, Stopwatch } from '../stars/contract.ts';

/**
 * On each player's character while planks are limited. `settled` counts its ticks on solid ground. The player's own
 * worker needs both, to predict whether they may build and when their planks come back.
 */
export const Planks = component('Planks', { most: 0, settled: 0 }, { replicated: true });

export interface Find extends Star {
  /** The character that caught it. */
  readonly by: Entity;
  readonly player: PlayerId;
}

/**
 * Fallen Stars for any number of players, in the place of `stars`. Everyone hunts the same stars against the same
 * clock, and each has their own planks.
 */
export default definePlugin({
  id: 'hunt',
  source: import.meta.url,
  requires: [character, builder, net, online],
  optional: stars.optional.filter((id) => id !== builder.id),
  components: [Stopwatch, Planks],
  options: stars.options,
  assets: '../../outfits',
  runs: 'both',
  ports: {
    /** The clock stands still on the title screen of someone who is alone. It never reaches a server. */
    playing: port.input(true, { viewer: true }),
    /** Puts the time so far into the saved progress. */
    note: port.request({ from: 'anyone' }),
    /** Its `laid` is always 0, since that differs from player to player. */
    progress: port.state(FRESH),
    /** The planks that this player has out. */
    laid: port.state(0, { viewer: true }),
    /** This player has found a star. */
    found: port.event<Find>({ about: ({ by }) => by, private: true }),
    /** Any player has. */
    shared: port.event<Find>(),
    finished: port.event(),
    /** After the festival: the sender would like the stars to fall again. They do once everyone would. */
    again: port.command({ from: 'anyone' }),
    /** Those who would. */
    willing: port.state<readonly PlayerId[]>([]),
  },
});
