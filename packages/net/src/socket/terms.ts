/** What both ends of a connection agree on, below the packets of `protocol.ts`. */
import { GableError } from '@gable/core';
import type { Ending } from '../api.ts';

/** Paths from a server's address. The sockets lie under `sockets`. */
export const PATHS = { health: 'health', join: '_gable/join', worlds: '_gable/worlds', sockets: '_gable' } as const;

/** A Gable server's answer to `HEAD` of its address has this header. A static host answers that without an error too. */
export const SERVER_HEADER = 'gable-server';

/** The types of the messages that go through Colyseus. Each carries bytes. */
export const MESSAGE = {
  /** A whole packet, or the end of one. */
  lastPiece: 0,
  /** More of this packet follows. */
  piece: 1,
  /** It only shows that the sender is there. A client's first one says that it is ready for packets. */
  beat: 2,
  /** From the server: an `Ending` as JSON, before it closes the socket. */
  ending: 3,
} as const;

export const BEAT_MS = 1000;
/** A connection is dead after this many beats' silence. They are counted, so that a stall of one's own ends nothing. */
export const MOST_SILENT_BEATS = 7;
export const NO_BYTES = new Uint8Array(0);

export const CONNECTION_LOST: Ending = { code: 'dropped', text: 'The connection was lost.' };

/** Who asks a server for something. */
export interface Caller {
  /** The player's name for a join, and the world's for a new world. */
  readonly name: string;
  readonly token: string;
  readonly hostKey?: string | undefined;
  readonly credentials?: unknown;
  /** The id of the caller's build. */
  readonly build: string;
}

/** The answer to a join: a place in a room of Colyseus, which is kept for a few seconds. */
export interface Ticket {
  readonly seat: { name: string; sessionId: string; roomId: string; processId: string };
  /** The address of the process that has the room, where the one that was asked might lead to another. */
  readonly server?: string | undefined;
}

/** A server has said no, or has not answered. */
export class Refused extends GableError {
  readonly ending: Ending;

  constructor(ending: Ending) {
    super(ending.text);
    this.ending = ending;
  }
}
