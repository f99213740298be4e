import { MESSAGE } from './terms.ts';

/** The most bytes of a packet that go in one message. */
export const PIECE_BYTES = 32 * 1024;

export function sendInPieces(packet: Uint8Array, send: (type: number, bytes: Uint8Array) => void): void {
  let start = 0;
  while (packet.length - start > PIECE_BYTES) {
    send(MESSAGE.piece, packet.subarray(start, start + PIECE_BYTES));
    start += PIECE_BYTES;
  }
  send(MESSAGE.lastPiece, start === 0 ? packet : packet.subarray(start));
}

/** Puts a packet together again. */
export class Pieces {
  /** The bytes that are held. */
  size = 0;
  #held: Uint8Array[] = [];

  add(piece: Uint8Array): void {
    this.#held.push(piece);
    this.size += piece.length;
  }

  /** The packet has a buffer of its own, so it can be kept or transferred. */
  finish(last: Uint8Array): Uint8Array {
    const packet = new Uint8Array(this.size + last.length);
    let offset = 0;
    for (const piece of this.#held) {
      packet.set(piece, offset);
      offset += piece.length;
    }
    packet.set(last, offset);
    this.clear();
    return packet;
  }

  clear(): void {
    this.#held.length = 0;
    this.size = 0;
  }
}
