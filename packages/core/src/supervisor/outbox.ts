import { HOST } from '../exchange/players.ts';
import { type HeldMessage, MOST_QUEUED, type Message, floodError, heldKey } from '../exchange/protocol.ts';
import { type Vec3, ZERO, sameVec } from '../math.ts';

/** The messages that wait for the next exchange. */
export class Outbox {
  #messages: Message[] = [];
  /** Where a latest-value message stands, for as long as nothing ordered has been queued behind it. */
  readonly #latest = new Map<string, number>();
  /** How many messages each player has waiting on each port. */
  readonly #counts = new Map<string, number>();

  get size(): number {
    return this.#messages.length;
  }

  push(message: Message): void {
    if (message.kind === 'input' || message.kind === 'vector') return this.#pushLatest(message);
    if (message.kind === 'command' || message.kind === 'request') {
      const key = `${message.from ?? HOST} ${message.plugin}.${message.port}`;
      const count = this.#counts.get(key) ?? 0;
      if (count >= MOST_QUEUED) throw floodError(message.plugin, message.port);
      this.#counts.set(key, count + 1);
    }
    this.#latest.clear();
    this.#messages.push(message);
  }

  take(): Message[] {
    const messages = this.#messages;
    if (messages.length === 0) return [];
    this.#messages = [];
    this.#latest.clear();
    this.#counts.clear();
    return messages;
  }

  #pushLatest(message: HeldMessage): void {
    const key = heldKey(message);
    const index = this.#latest.get(key);
    if (index !== undefined && supersedes(message, this.#messages[index]!)) {
      this.#messages[index] = message;
      return;
    }
    this.#latest.set(key, this.#messages.length);
    this.#messages.push(message);
  }
}

/** A direction's starts and stops are kept, so that a short tap survives a slow worker. */
function supersedes(message: Message, earlier: Message): boolean {
  if (message.kind !== 'vector' || earlier.kind !== 'vector') return true;
  return atRest(message.value) === atRest(earlier.value);
}

const atRest = (value: Vec3) => sameVec(value, ZERO);
