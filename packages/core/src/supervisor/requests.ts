import { Cancelled, GableError } from '../errors.ts';
import type { Answer, Message, Request } from '../exchange/protocol.ts';
import type { Owner } from '../plugin/scope.ts';

export type Question = Omit<Request, 'kind' | 'id'>;

export interface PendingRequest extends Omit<Question, 'payload'> {
  readonly id: number;
  readonly asker: Owner | undefined;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** The id of a request that nobody waits for, such as one that a replay repeats. */
export const UNAWAITED = 0;

/** Who asked, for each error that a request rejected with, so that one nobody catches can be traced to a plugin. */
export const askers = new WeakMap<object, Owner>();

/** The requests that wait for the worker's answer. Each is answered, refused or cancelled, and none is left hanging. */
export class Requests {
  /** How many have been answered or refused. */
  settled = 0;
  readonly #post: (message: Message) => void;
  readonly #pending = new Map<number, PendingRequest>();
  #nextId = 1;
  #lastDelivered = 0;
  #ended: Error | undefined;

  constructor(post: (message: Message) => void) {
    this.#post = post;
  }

  get waiting(): number {
    return this.#pending.size;
  }

  ask(question: Question, asker?: Owner): Promise<unknown> {
    if (this.#ended) return Promise.reject(new Cancelled(this.#ended.message));
    const id = this.#nextId++;
    const { plugin, port, from } = question;
    this.#post({ kind: 'request', id, ...question });
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { id, plugin, port, from, asker, resolve, reject });
    });
  }

  /** The worker has acknowledged these messages. */
  delivered(messages: readonly Message[]): void {
    for (const message of messages) {
      if (message.kind === 'request') this.#lastDelivered = Math.max(this.#lastDelivered, message.id);
    }
  }

  receive(answer: Answer): void {
    const pending = this.#pending.get(answer.id);
    if (!pending) return;
    this.settled++;
    if (answer.kind === 'refusal') {
      this.#reject(pending, answer.cancelled ? new Cancelled(answer.message) : new GableError(answer.message));
      return;
    }
    this.#pending.delete(answer.id);
    pending.resolve(answer.value);
  }

  cancel(picked: (pending: PendingRequest) => boolean, because: string): void {
    for (const pending of this.#pending.values()) {
      if (!picked(pending)) continue;
      const error = new Cancelled(`"${pending.plugin}.${pending.port}" was not answered, because ${because}.`);
      this.#reject(pending, error);
    }
  }

  /** Cancels those that the worker had taken and not yet answered. Their handlers have gone with its world. */
  cancelDelivered(because: string): void {
    this.cancel(({ id }) => id <= this.#lastDelivered, because);
  }

  /** Cancels all that wait, and refuses all later ones with this error's message. */
  end(error: Error, because: string): void {
    this.#ended = error;
    this.cancel(() => true, because);
  }

  #reject(pending: PendingRequest, error: Error): void {
    this.#pending.delete(pending.id);
    if (pending.asker) askers.set(error, pending.asker);
    pending.reject(error);
  }
}
