import { Cancelled } from '../errors.ts';
import { copyPayload } from '../exchange/copy.ts';
import type { PlayerId } from '../exchange/players.ts';
import type { PortOutput } from '../exchange/protocol.ts';
import type { Contract } from '../plugin/contract.ts';
import { NamedHooks } from '../plugin/hooks.ts';
import type { Listener, MainPorts, Ports } from '../plugin/ports.ts';
import type { Scope } from '../plugin/scope.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';

/** The values of input or state ports, by `plugin.port`. A port that is not there has its first value. */
type PortValues = Map<string, { payload: unknown }>;

/** It is a class because `value` is read many times a frame, and getters that are made one by one share no optimised code. */
class Latest {
  readonly #values: PortValues;
  readonly #key: string;
  readonly #initial: unknown;

  constructor(values: PortValues, key: string, initial: unknown) {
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
  readonly #supervisor: Pick<Supervisor, 'post' | 'requests'>;
  readonly #hooks = new NamedHooks<[unknown]>('port');
  readonly #states: PortValues = new Map();
  /** By sender. The host's are under `undefined`. */
  readonly #inputs = new Map<PlayerId | undefined, PortValues>();

  constructor(supervisor: Pick<Supervisor, 'post' | 'requests'>) {
    this.#supervisor = supervisor;
  }

  /** `from` is the guest who sends through them, or nothing for the host. */
  portsFor(user: Scope, { id: plugin, ports }: Contract, from?: PlayerId): MainPorts<Ports> {
    const { post, requests } = this.#supervisor;
    const inputs = this.#inputsOf(from);
    const ends = Object.entries(ports).map(([port, { kind, initial }]) => {
      const key = `${plugin}.${port}`;
      const address = from === undefined ? { plugin, port } : { plugin, port, from };
      const on = (listener: Listener<unknown>) => this.#hooks.of(key).add(user, listener);

      function set(value: unknown): void {
        if (user.stopped) return;
        const message = { kind: 'input', ...address, payload: copyPayload(plugin, port, value) } as const;
        inputs.set(key, message);
        post(message);
      }
      function send(payload: unknown): void {
        if (!user.stopped) post({ kind: 'command', ...address, payload: copyPayload(plugin, port, payload) });
      }
      function request(payload: unknown): Promise<unknown> {
        if (user.stopped) return Promise.reject(new Cancelled(`Plugin "${user.id}" has stopped.`));
        return requests.ask({ ...address, payload: copyPayload(plugin, port, payload) }, user);
      }

      const end = {
        input: () => Object.assign(new Latest(inputs, key, initial), { set }),
        command: () => ({ send }),
        request: () => ({ request }),
        state: () => Object.assign(new Latest(this.#states, key, initial), { on }),
        event: () => ({ on }),
      }[kind]();
      return [port, end];
    });
    return Object.fromEntries(ends);
  }

  receive(output: PortOutput): void {
    const key = `${output.plugin}.${output.port}`;
    if (output.kind === 'state') this.#states.set(key, output);
    this.#hooks.of(key).call(output.payload);
  }

  /** A plugin's state ports go back to their first values, because its worker half has ended. */
  resetStates({ id, ports }: Contract): void {
    for (const [port, { initial }] of Object.entries(ports)) {
      const wasSet = this.#states.delete(`${id}.${port}`);
      if (wasSet) this.#hooks.of(`${id}.${port}`).call(initial);
    }
  }

  /** A plugin has stopped, so all its ports go back to their first values. */
  reset(contract: Contract): void {
    for (const inputs of this.#inputs.values()) {
      for (const port in contract.ports) inputs.delete(`${contract.id}.${port}`);
    }
    this.resetStates(contract);
  }

  forgetSender(from: PlayerId): void {
    this.#inputs.delete(from);
  }

  #inputsOf(from: PlayerId | undefined): PortValues {
    if (!this.#inputs.has(from)) this.#inputs.set(from, new Map());
    return this.#inputs.get(from)!;
  }
}
