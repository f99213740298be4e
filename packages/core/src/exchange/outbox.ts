import { type Vec3, ZERO, sameVec } from '../math.ts';
import { MOST_QUEUED, type Message, floodError } from './protocol.ts';

/** The messages that wait for the next exchange. */
export class Outbox {
  #messages: Message[] = [];
  /** Where a latest-value message stands, for as long as nothing ordered has been queued behind it. */
  readonly #latest = new Map<string, number>();
  readonly #counts = new Map<string, number>();

  get size(): number {
    return this.#messages.length;
  }

  push(message: Message): void {
    if (message.kind === 'input') return this.#replace(`${message.plugin}.${message.port}`, message, true);
    if (message.kind === 'vector') {
      // Starting and stopping are kept, so that a short tap on a direction survives a slow worker.
      const last = this.#messages[this.#latest.get(message.name) ?? -1];
      return this.#replace(
        message.name,
        message,
        last?.kind === 'vector' && atRest(last.value) === atRest(message.value),
      );
    }
    if (message.kind === 'command' || message.kind === 'request') {
      const key = `${message.plugin}.${message.port}`;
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

  #replace(key: string, message: Message, replaces: boolean): void {
    const index = this.#latest.get(key);
    if (replaces && index !== undefined) this.#messages[index] = message;
    else this.#latest.set(key, this.#messages.push(message) - 1);
  }
}

const atRest = (value: Vec3) => sameVec(value, ZERO);
