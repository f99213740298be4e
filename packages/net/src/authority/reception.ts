import { messageOf } from '@gable/core';
import { sizeOf } from '@gable/core/host';
import type { Ending } from '../api.ts';
import type { ChannelListener, Step, Up } from '../protocol.ts';
import { decodeUp, peekUp } from '../wire/up.ts';
import type { Figures } from './figures.ts';
import { LARGE_PACKET_RATE, WELCOME_RATE } from './limits.ts';
import type { Orders } from './orders.ts';
import type { Seat } from './seat.ts';
import type { Seats } from './seats.ts';
import type { Session } from './session.ts';

export interface ReceptionParts {
  readonly seats: Seats;
  readonly orders: Orders;
  readonly figures: Figures;
  isPlugin(id: string): boolean;
  /** There is work for a round that needs no tick. */
  wake(): void;
}

/** Takes one connection's packets. It checks their size, rate and shape, and the seat later checks each message. */
export class Reception implements ChannelListener {
  readonly #seat: Seat;
  readonly #session: Session;
  readonly #parts: ReceptionParts;

  constructor(seat: Seat, parts: ReceptionParts) {
    this.#seat = seat;
    this.#session = seat.session!;
    this.#parts = parts;
  }

  get largestPacket(): number {
    return this.#seat.quota.largestPacket;
  }

  readonly received = (bytes: Uint8Array): void => {
    const { seats, orders, figures } = this.#parts;
    const seat = this.#seat;
    const { allowances, quota } = seat;
    if (seat.session !== this.#session) return;
    if (!allowances.packets.take(quota.packets)) return seats.putOut(seat, 'too many packets');
    if (bytes.length > quota.largestPacket) return this.#refuseLarge(bytes);
    if (!allowances.bytes.take(quota.bytes, bytes.length)) return seats.putOut(seat, 'too many bytes');

    let up: Up;
    try {
      up = decodeUp(bytes);
    } catch (error) {
      return this.#refuse(bytes, messageOf(error));
    }
    if (up.kind === 'steps') return this.#takeSteps(up, bytes.length);
    figures.noteIn('net', bytes.length);
    void orders.take(seat, up.id, up.order);
  };

  readonly closed = (ending: Ending | undefined): void => {
    const { seats } = this.#parts;
    this.#session.line.isOpen = false;
    if (this.#seat.session !== this.#session) return;
    if (ending) seats.drop(this.#seat, ending);
    else seats.unseat(this.#seat);
  };

  #refuseLarge(bytes: Uint8Array): void {
    const seat = this.#seat;
    if (!seat.allowances.take('large packets', LARGE_PACKET_RATE)) {
      return this.#parts.seats.putOut(seat, 'packets that are too large');
    }
    this.#refuse(
      bytes,
      `A message of ${bytes.length} bytes was not taken. The limit for you is ${this.largestPacket}.`,
    );
  }

  /** Nothing that a page waits for is left unanswered. */
  #refuse(bytes: Uint8Array, text: string): void {
    const { seats, wake } = this.#parts;
    const seat = this.#seat;
    const head = peekUp(bytes);
    if (typeof head === 'number') {
      seats.send(seat, { kind: 'refusal', id: head, text });
      return seats.refuse(seat, undefined);
    }
    seats.refuse(seat, text);
    if (head !== 'steps' || !seat.allowances.take('welcomes', WELCOME_RATE)) return;
    // The steps may have held requests and released keys. A welcome cancels the first, and has the second said again.
    seat.interrupt('again');
    wake();
  }

  #takeSteps({ epoch, first, steps }: Extract<Up, { kind: 'steps' }>, size: number): void {
    const { seats, wake } = this.#parts;
    const seat = this.#seat;
    const session = this.#session;
    const count = steps.reduce((total, { messages }) => total + 1 + messages.length, 0);
    if (!seat.allowances.messages.take(seat.quota.messages, count)) return seats.putOut(seat, 'too many messages');
    this.#noteBytes(steps, size);
    if (epoch !== session.epoch || session.due) return;
    session.queue.add(first, steps);
    if (session.queue.hasTickless) wake();
  }

  /** A port's share of a packet is estimated from its payload. The rest, with the buttons and directions, is the engine's. */
  #noteBytes(steps: readonly Step[], size: number): void {
    const { figures, isPlugin } = this.#parts;
    let left = size;
    for (const { messages } of steps) {
      for (const message of messages) {
        if (!('port' in message) || !isPlugin(message.plugin)) continue;
        const share = Math.min(left, message.plugin.length + message.port.length + sizeOf(message.payload));
        figures.noteIn(message.plugin, share);
        left -= share;
      }
    }
    figures.noteIn('net', left);
  }
}
