/** What one world lets its players use up. All its times are counted in ticks of the server's clock. */
export interface WorldLimits {
  /** The most players, with those whose place is being kept. Hosts are let in beyond it. It is 64 by default. */
  readonly players: number;
  /** Seconds for which the place of a player whose connection has dropped is kept. It is 30 by default. */
  readonly keptSeconds: number;
  /** The most bytes in one packet from a guest. It is 16 KiB by default. */
  readonly guestPacket: number;
  /** The most bytes in one packet from an editor or a host, which may hold a map. It is 32 MiB by default. */
  readonly editorPacket: number;
  /** The most bytes that may wait to be sent to one player, besides one welcome or map. It is 2 MiB by default. */
  readonly buffered: number;
}

export const DEFAULT_LIMITS: WorldLimits = {
  players: 64,
  keptSeconds: 30,
  guestPacket: 16 * 2 ** 10,
  editorPacket: 32 * 2 ** 20,
  buffered: 2 * 2 ** 20,
};
