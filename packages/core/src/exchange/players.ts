/** Names a player for as long as they are in the game. */
export type PlayerId = string;

/** The id of the player who runs the game. In single player there is no other. */
export const HOST: PlayerId = 'host';

/** Who a player is. */
export interface PlayerInfo {
  /** Tells this player from the others. The host's is {@link HOST}. */
  readonly id: PlayerId;
  /** The name to show. Two players may have the same. */
  readonly name: string;
}

/**
 * What a simulation is to its world. It is `alone` in single player. When the world is on a server, the server's is the
 * `authority`, and each player's is a `replica`.
 */
export type Side = 'alone' | 'authority' | 'replica';

/** Where a simulation stands in a world that is on a server. */
export interface Place {
  readonly side: Side;
  /** The player whom messages with no sender are from. */
  readonly me: PlayerId;
  /** A server's recording is being watched on a page, so the viewers run too. */
  readonly watched?: boolean;
  /** For a replica: the number of the welcome that started it. */
  readonly epoch?: number;
}

export const ON_SERVER: Place = { side: 'authority', me: HOST };

export const HOST_INFO: PlayerInfo = { id: HOST, name: 'Host' };
