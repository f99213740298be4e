/** Names a player for as long as they are in the game. */
export type PlayerId = string;

/** The id of the player who runs the game. In single player there is no other. */
export const HOST: PlayerId = 'host';

export interface PlayerInfo {
  readonly id: PlayerId;
  /** For showing. Two players may have the same. */
  readonly name: string;
}

export const HOST_INFO: PlayerInfo = { id: HOST, name: 'Host' };
