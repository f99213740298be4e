import { Cancelled, GableError, messageOf } from '@gable/core';
import type { Ending } from '../api.ts';
import type { Channel, ChannelListener, Down, Order, Up } from '../protocol.ts';
import { decodeDown } from '../wire/down.ts';
import { checkOrder } from '../wire/orders.ts';
import { encodeUp } from '../wire/up.ts';

/** All that a server sends but the answers to orders. */
export type News = Exclude<Down, { kind: 'answer' | 'refusal' }>;

export interface LineOwner {
  heard(news: News): void;
  /** It is not called after the owner's own `close`. */
  lost(ending: Ending): void;
}

interface Waiting {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export const DROPPED: Ending = { code: 'dropped', text: 'The connection to the server was lost.' };

/** One connection to a server, from its dialling to its end. Every order is answered, refused or cancelled. */
export class Line {
  readonly #owner: LineOwner;
  readonly #waiting = new Map<number, Waiting>();
  /** What arrives before the channel is handed over waits, since the owner may answer it at once. */
  readonly #early: (() => void)[] = [];
  #channel: Channel | undefined;
  #nextId = 1;
  #largestPacket = Infinity;
  #closed = false;

  constructor(owner: LineOwner) {
    this.#owner = owner;
  }

  /** How many orders have not been answered. */
  get waiting(): number {
    return this.#waiting.size;
  }

  async open(dial: (listener: ChannelListener) => Promise<Channel>): Promise<void> {
    const channel = await dial({
      received: (bytes) => this.#whenOpen(() => this.#receive(bytes)),
      closed: (ending) => this.#whenOpen(() => this.#lose(ending ?? DROPPED)),
    });
    if (this.#closed) return channel.close();
    this.#channel = channel;
    for (const work of this.#early.splice(0)) work();
  }

  send(up: Up): void {
    if (!this.#closed) this.#channel?.send(encodeUp(up));
  }

  order(order: Order): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#closed || !this.#channel) throw new Cancelled('There is no connection to the server.');
      const id = this.#nextId++;
      // The server cannot answer an order that it cannot read, so one is never sent.
      const bytes = encodeUp({ kind: 'order', id, order: checkOrder(order) });
      if (bytes.length > this.#largestPacket) {
        throw new GableError(`It takes ${bytes.length} bytes, and the server's limit is ${this.#largestPacket}.`);
      }
      this.#channel.send(bytes);
      this.#waiting.set(id, { resolve, reject });
    });
  }

  close(ending?: Ending): void {
    if (this.#closed) return;
    this.#end();
    this.#channel?.close(ending);
  }

  #whenOpen(work: () => void): void {
    if (this.#channel) work();
    else this.#early.push(work);
  }

  #receive(bytes: Uint8Array): void {
    if (this.#closed) return;
    try {
      this.#dispatch(decodeDown(bytes));
    } catch (error) {
      this.close();
      this.#owner.lost({ code: 'failed', text: `What the server sent could not be used. ${messageOf(error)}` });
    }
  }

  #dispatch(down: Down): void {
    if (down.kind === 'welcome') this.#largestPacket = down.largestPacket ?? Infinity;
    if (down.kind !== 'answer' && down.kind !== 'refusal') return this.#owner.heard(down);
    const waiting = this.#waiting.get(down.id);
    this.#waiting.delete(down.id);
    if (down.kind === 'answer') waiting?.resolve(down.value);
    else waiting?.reject(new GableError(down.text));
  }

  #lose(ending: Ending): void {
    if (this.#closed) return;
    this.#end();
    this.#owner.lost(ending);
  }

  #end(): void {
    this.#closed = true;
    for (const { reject } of this.#waiting.values())
      reject(new Cancelled('The connection ended before the answer came.'));
    this.#waiting.clear();
  }
}
