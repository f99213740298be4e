import { Cancelled, GableError } from '../errors.ts';
import { copyPayload } from '../exchange/copy.ts';
import type { Message, Output } from '../exchange/protocol.ts';
import type { Contract } from '../plugin/contract.ts';
import { NamedHooks } from '../plugin/hooks.ts';
import type { Listener, MainPorts, Ports } from '../plugin/ports.ts';
import type { Scope } from '../plugin/scope.ts';

interface Pending {
  readonly user: Scope;
  readonly plugin: string;
  readonly port: string;

  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** Who asked, for each error that a request rejected with, so that one nobody catches can be traced to a plugin. */
export const askers = new WeakMap<object, Scope>();

/** It is a class because `value` is read many times a frame, and getters that are made one by one share no optimised code. */
class Latest {
  readonly #values: ReadonlyMap<string, { payload: unknown }>;
  readonly #key: string;
  readonly #initial: unknown;

  constructor(values: ReadonlyMap<string, { payload: unknown }>, key: string, initial: unknown) {
    this.#values = values;
    this.#key = key;
    this.#initial = initial;
  }

  get value(): unknown {
    const message = this.#values.get(this.#key);
    return message ? message.payload : this.#initial;
  }
}

/** The main thread's end of every port. */
export class PortHub {
  /** How many requests have been settled. */
  answered = 0;
  ended: Error | undefined;
  readonly #post: (message: Message) => void;
  readonly #hooks = new NamedHooks<[unknown]>('port');
  readonly #states = new Map<string, { payload: unknown }>();
  readonly #inputs = new Map<string, Extract<Message, { kind: 'input' | 'command' }>>();
  readonly #pending = new Map<number, Pending>();
  #nextId = 1;

  constructor(post: (message: Message) => void) {
    this.#post = post;
  }

  get waiting(): number {
    return this.#pending.size;
  }

  portsFor(user: Scope, { id: plugin, ports }: Contract): MainPorts<Ports> {
    const ends = Object.entries(ports).map(([port, { kind, initial }]) => {
      const key = `${plugin}.${port}`;
      const on = (listener: Listener<unknown>) => this.#hooks.of(key).add(user, listener);
      const post = (as: 'input' | 'command', payload: unknown) => {
        if (user.stopped) return;
        const message = { kind: as, plugin, port, payload: copyPayload(plugin, port, payload) };
        if (as === 'input') this.#inputs.set(key, message);
        this.#post(message);
      };
      const end = {
        input: () =>
          Object.assign(new Latest(this.#inputs, key, initial), { set: (value: unknown) => post('input', value) }),
        command: () => ({ send: (payload: unknown) => post('command', payload) }),
        request: () => ({ request: (payload: unknown) => this.#request(user, plugin, port, payload) }),
        state: () => Object.assign(new Latest(this.#states, key, initial), { on }),
        event: () => ({ on }),
      }[kind]();
      return [port, end];
    });
    return Object.fromEntries(ends);
  }

  receive(output: Exclude<Output, { kind: 'fault' }>): void {
    if ('port' in output) {
      const key = `${output.plugin}.${output.port}`;
      if (output.kind === 'state') this.#states.set(key, output);
      return this.#hooks.of(key).call(output.payload);
    }
    const pending = this.#pending.get(output.id);
    if (!pending) return;
    this.answered++;
    if (output.kind === 'refusal')
      return this.#reject(output.id, new (output.cancelled ? Cancelled : GableError)(output.message));
    this.#pending.delete(output.id);
    pending.resolve(output.value);
  }

  /** A plugin's state ports go back to their first values, because its worker half has ended. */
  resetStates({ id, ports }: Contract): void {
    for (const [port, { initial }] of Object.entries(ports)) {
      if (this.#states.delete(`${id}.${port}`)) this.#hooks.of(`${id}.${port}`).call(initial);
    }
  }

  /** Tells a worker that has just started the latest value of each input. */
  repeatInputs(): void {
    for (const message of this.#inputs.values()) this.#post(message);
  }

  stop(contract: Contract): void {
    const { id } = contract;
    this.cancel(({ user, plugin }) => user.id === id || plugin === id, `plugin "${id}" has stopped`);
    for (const port in contract.ports) this.#inputs.delete(`${id}.${port}`);
    this.resetStates(contract);
  }

  cancel(picked: (pending: Pending, id: number) => boolean, because: string): void {
    for (const [id, pending] of this.#pending) {
      if (!picked(pending, id)) continue;
      this.#reject(id, new Cancelled(`"${pending.plugin}.${pending.port}" was not answered, because ${because}.`));
    }
  }

  /** The id that the next request will get. */
  get nextId(): number {
    return this.#nextId;
  }

  #reject(id: number, error: Error): void {
    const pending = this.#pending.get(id)!;
    this.#pending.delete(id);
    askers.set(error, pending.user);
    pending.reject(error);
  }

  #request(user: Scope, plugin: string, port: string, payload: unknown): Promise<unknown> {
    if (this.ended) return Promise.reject(new Cancelled(this.ended.message));
    if (user.stopped) return Promise.reject(new Cancelled(`Plugin "${user.id}" has stopped.`));
    const id = this.#nextId++;
    this.#post({ kind: 'request', id, plugin, port, payload: copyPayload(plugin, port, payload) });
    return new Promise((resolve, reject) => this.#pending.set(id, { user, plugin, port, resolve, reject }));
  }
}
