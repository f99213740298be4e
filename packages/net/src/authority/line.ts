import type { Ending } from '../api.ts';
import type { Channel } from '../protocol.ts';

/** A welcome and its first snapshot may both be large. */
const LARGE_PACKETS = 2;

/** The server's end of one player's channel. It takes no more once too much is waiting in it. */
export class Line {
  isOpen = true;
  readonly #channel: Channel;
  readonly #mostBuffered: number;
  /** The largest packet since the channel was last within its limit. */
  #largest = 0;

  constructor(channel: Channel, mostBuffered: number) {
    this.#channel = channel;
    this.#mostBuffered = mostBuffered;
  }

  /** Returns false if the player is too slow for it. */
  send(bytes: Uint8Array): boolean {
    if (!this.isOpen) return true;
    const { buffered } = this.#channel;
    if (buffered <= this.#mostBuffered) this.#largest = Math.min(this.#largest, buffered);
    if (buffered > this.#mostBuffered + LARGE_PACKETS * this.#largest) return false;
    this.#largest = Math.max(this.#largest, bytes.length);
    this.#channel.send(bytes);
    return true;
  }

  close(ending: Ending): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#channel.close(ending);
  }
}
