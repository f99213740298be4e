/** The sockets. Colyseus hears only of those that have a seat, and only the messages that our client sends. */
import type { IncomingMessage } from 'node:http';
import { Protocol, matchMaker } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { WebSocket } from 'ws';
import { PIECE_BYTES } from '../socket/pieces.ts';
import { BEAT_MS, MESSAGE, MOST_SILENT_BEATS, PATHS } from '../socket/terms.ts';

/** Colyseus puts its own code and the message's type before the bytes. */
const HEADER_BYTES = 2;
const SEAT = new RegExp(`^(?:/[^/?]+)*/${PATHS.sockets}/[\\w-]+/([\\w-]+)\\?sessionId=([\\da-f]{32})$`);

function isExpected(frame: Buffer): boolean {
  const [code, type] = frame;
  if (frame.length === 1) return code === Protocol.JOIN_ROOM || code === Protocol.LEAVE_ROOM;
  if (code !== Protocol.ROOM_DATA_BYTES) return false;
  if (type === MESSAGE.piece) return frame.length === HEADER_BYTES + PIECE_BYTES;
  return type === MESSAGE.lastPiece || type === MESSAGE.beat;
}

/** Colyseus would decode any message of its own protocol, with no bound on the work and nothing to catch its errors. */
class GuardedSocket extends WebSocket {
  #heardSincePing = false;

  /** A player who keeps sending need not be asked whether they are there. */
  override ping(...args: Parameters<WebSocket['ping']>): void {
    if (!this.#heardSincePing) super.ping(...args);
    this.#heardSincePing = false;
  }

  override emit(event: string | symbol, ...args: unknown[]): boolean {
    // A malformed frame closes the socket. It is its sender's fault, and no news for the server's log.
    if (event === 'error') return true;
    if (event !== 'message') return super.emit(event, ...args);
    if (!isExpected(args[0] as Buffer)) {
      this.terminate();
      return true;
    }
    // The answer to a ping may wait behind a long upload, so any message counts as one.
    super.emit('pong');
    this.#heardSincePing = true;
    return super.emit(event, ...args);
  }
}

/** Whether a request for a socket names a seat that is being kept. */
export function hasSeat({ url = '' }: IncomingMessage): boolean {
  const [, roomId, sessionId] = SEAT.exec(url) ?? [];
  if (!roomId || !sessionId) return false;
  const room = matchMaker.getLocalRoomById(roomId);
  return room?.roomId === roomId && room.hasReservedSeat(sessionId);
}

export const newTransport = (): WebSocketTransport =>
  new WebSocketTransport({
    noServer: true,
    WebSocket: GuardedSocket,
    maxPayload: HEADER_BYTES + PIECE_BYTES,
    autoPong: false,
    pingInterval: BEAT_MS,
    pingMaxRetries: MOST_SILENT_BEATS,
  });
