/** What a contract says about playing together. A game that is played alone ignores all of it. */
import type { Entity } from '../ecs/component.ts';

/**
 * Where a plugin's worker half runs when the world is on a server.
 *
 * - `authority`: on the server alone. It decides what happens, and everyone sees the effects.
 * - `viewer`: in each player's own worker alone. It works out what to show, and changes nothing.
 * - `both`: in both places. What it changes in a player's worker is a prediction, which the server's word replaces.
 */
export type Runs = 'authority' | 'viewer' | 'both';

/** Who may send through a port when the world is on a server. Hosts count as editors. */
export type Senders = 'anyone' | 'editors' | 'hosts';

/** What any port can say about playing together. */
export interface PortRoute {
  /**
   * It connects a player's page to that player's own worker, and never crosses the network. It is true by default in a
   * plugin that `runs` as a viewer, and otherwise false.
   */
  readonly viewer?: boolean;
}

/** What an input, a command or a request can say about playing together. */
export interface SendingRoute<Payload = unknown> extends PortRoute {
  /** Who may send through it. By default only hosts may. */
  readonly from?: Senders;
  /**
   * Checks a payload on the server before the worker sees it, and returns the one to deliver. It throws to refuse it.
   * The functions of {@link check} suit it. With none, a port that is open to `anyone` takes no payload from a guest.
   */
  schema?(payload: unknown): Payload;
  /** How many messages a second one player may send, unless they are a host. It is 20 by default, and 60 for an input. */
  readonly perSecond?: number;
}

/** What an event can say about playing together. With none of this, every player hears every event. */
export interface EventRoute<Payload = unknown> extends PortRoute {
  /** Gives the entity that an event is about. Only players within range of that entity then hear of it. */
  about?(payload: Payload): Entity | null | undefined;
  /** Only the player who owns the entity that it is `about` hears of it. False by default. */
  readonly private?: boolean;
  /**
   * If it is `about` a player's own character, that player hears it from their own worker at once, and not again from
   * the server. It is for a plugin that `runs` in both places. False by default.
   */
  readonly predicted?: boolean;
}
