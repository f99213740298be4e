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

export const HOST_INFO: PlayerInfo = { id: HOST, name: 'Host' };
