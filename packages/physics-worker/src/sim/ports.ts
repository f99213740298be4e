import {
  Cancelled,
  type Contract,
  GableError,
  type Listener,
  type PlayerId,
  type Ports,
  type WorkerPorts,
  messageOf,
} from '@gable/core';
import {
  MOST_QUEUED,
  type Message,
  NamedHooks,
  type Output,
  type Scope,
  copyPayload,
  floodError,
} from '@gable/core/host';

type Addressed = Extract<Message, { port: string }>;

/** The worker's end of every port, and what waits for the next reply. */
export class WorkerPortHub {
  /** Requests whose handlers are still at work. */
  unanswered = 0;
  #outputs: Output[] = [];
  #transfer: ArrayBufferLike[] = [];
  readonly #hooks = new NamedHooks<[unknown]>('port');
  readonly #handlers = new Map<string, (payload: unknown) => unknown>();
  /** By `plugin.port`, then by player. */
  readonly #inputs = new Map<string, Map<PlayerId, unknown>>();
  readonly #sender: () => PlayerId;
  /** Is given what each handler returns, which may be a promise. */
  readonly #follow: (result: unknown) => unknown;
  /** Where each state port's value stands among the outputs, and how many events each event port has there. */
  readonly #queued = new Map<string, number>();

  constructor(sender: () => PlayerId, follow: (result: unknown) => unknown) {
    this.#follow = follow;
    this.#sender = sender;
  }

  get size(): number {
    return this.#outputs.length;
  }

  push(output: Output): void {
    this.#outputs.push(output);
  }

  take(): { outputs: Output[]; transfer: ArrayBufferLike[] } {
    const taken = { outputs: this.#outputs, transfer: this.#transfer };
    this.#outputs = [];
    this.#transfer = [];
    this.#queued.clear();
    return taken;
  }

  receive(message: Addressed): void {
    const key = `${message.plugin}.${message.port}`;
    if (message.kind === 'request') return this.#answer(message, key);
    if (message.kind === 'input') this.inputsOf(key).set(this.#sender(), message.payload);
    this.#hooks.of(key).call(message.payload);
  }

  /** A guest has left. */
  forget(player: PlayerId): void {
    for (const values of this.#inputs.values()) values.delete(player);
  }

  portsFor(scope: Scope, { id: plugin, ports }: Contract): WorkerPorts<Ports> {
    const ends = Object.entries(ports).map(([port, { kind, initial }]) => {
      const key = `${plugin}.${port}`;
      const followed = (handler: Listener<unknown>) => (payload: unknown) => this.#follow(handler(payload));
      const on = (listener: Listener<unknown>) => this.#hooks.of(key).add(scope, followed(listener));
      const inputs = this.inputsOf(key);
      const sender = this.#sender;
      let state = initial;
      scope.onDispose(() => inputs.clear());
      const send = (as: 'state' | 'event', value: unknown, transfer?: ArrayBufferLike[]) => {
        if (scope.stopped) return;
        const queued = this.#queued.get(key);
        if (as === 'event' && queued === MOST_QUEUED) throw floodError(plugin, port);
        // Moving the buffers into the copy takes them from the sender now; the copy's own go with the reply.
        const [payload, buffers] = transfer
          ? copyPayload(plugin, port, [value, transfer] as const, transfer)
          : [copyPayload(plugin, port, value), []];
        this.#transfer.push(...buffers);
        const output = { kind: as, plugin, port, payload };
        const index = as === 'state' && queued !== undefined ? queued : this.#outputs.length;
        this.#outputs[index] = output;
        this.#queued.set(key, as === 'state' ? index : (queued ?? 0) + 1);
      };
      const end = {
        input: {
          on,
          get value() {
            return inputs.has(sender()) ? inputs.get(sender()) : initial;
          },
        },
        command: { on },
        request: {
          answer: (handler: (payload: unknown) => unknown) => {
            if (this.#handlers.has(key)) throw new GableError(`Port "${key}" is answered twice. Keep one handler.`);
            this.#handlers.set(key, scope.answering(`port ${key}`, followed(handler)));
            return scope.onDispose(() => this.#handlers.delete(key));
          },
        },
        state: {
          set(value: unknown, transfer?: ArrayBufferLike[]) {
            state = value;
            send('state', value, transfer);
          },
          get value() {
            return state;
          },
        },
        event: { emit: (payload: unknown, transfer?: ArrayBufferLike[]) => send('event', payload, transfer) },
      }[kind];
      return [port, end];
    });
    return Object.fromEntries(ends);
  }

  /** An input's values by player. The key is `plugin.port`. */
  inputsOf(key: string): Map<PlayerId, unknown> {
    if (!this.#inputs.has(key)) this.#inputs.set(key, new Map());
    return this.#inputs.get(key)!;
  }

  #answer({ id, plugin, port, payload }: Extract<Message, { kind: 'request' }>, key: string): void {
    const refuse = (error: unknown) =>
      this.push({ kind: 'refusal', id, message: messageOf(error), cancelled: error instanceof Cancelled });
    const answer = (value: unknown) => this.push({ kind: 'answer', id, value: copyPayload(plugin, port, value) });
    try {
      const handler = this.#handlers.get(key);
      if (!handler)
        throw new GableError(`Nothing answers "${key}". Its plugin is off, or its worker half never calls answer().`);
      const result = handler(payload);
      if (!(result instanceof Promise)) return answer(result);
      this.unanswered++;
      void result
        .then(answer)
        .catch(refuse)
        .finally(() => this.unanswered--);
    } catch (error) {
      refuse(error);
    }
  }
}
