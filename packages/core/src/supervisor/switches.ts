import { GableError, suggest } from '../errors.ts';
import type { Contract } from '../plugin/contract.ts';
import type { Fault } from '../plugin/host.ts';
import { withDependents, withRequirements } from '../plugin/resolve.ts';

/** Whether a plugin is running, as `ctx.plugins.list()` gives it. */
export interface PluginStatus {
  /** The id in its contract. */
  readonly id: string;
  /** `failed` means that it was stopped for an error. It can be switched on again. */
  readonly state: 'on' | 'off' | 'failed';
}

/** Decides which plugins are on. The worker's halves follow it, and so do the owner's. All are on at first. */
export class Switches {
  readonly #contracts: readonly Contract[];
  readonly #changed: (id: string, on: boolean) => void;
  readonly #on: Set<string>;
  readonly #failed = new Set<string>();
  /** Switched off by name, as opposed to for want of something they require. */
  readonly #unwanted = new Set<string>();

  /** `contracts` must be in running order. `changed` hears of plugins in that order going on, and in reverse going off. */
  constructor(contracts: readonly Contract[], changed: (id: string, on: boolean) => void) {
    this.#contracts = contracts;
    this.#changed = changed;
    this.#on = new Set(contracts.map(({ id }) => id));
  }

  isOn = (id: string): boolean => this.#on.has(id);

  contract(id: string): Contract {
    const contract = this.#contracts.find((one) => one.id === id);
    if (contract) return contract;
    const known = this.#contracts.map((one) => one.id);
    throw new GableError(`There is no plugin "${id}" in this build. ${suggest(id, known)}`);
  }

  /** Whether it is a plugin of this build, and not a part of the engine. */
  canSwitch(id: string): boolean {
    return this.#contracts.some((contract) => contract.id === id && !contract.builtin);
  }

  list(): PluginStatus[] {
    return this.#contracts.filter(({ builtin }) => !builtin).map(({ id }) => ({ id, state: this.#stateOf(id) }));
  }

  /** The ids of those that are on, in running order. */
  active(): string[] {
    return this.#contracts.map(({ id }) => id).filter(this.isOn);
  }

  /** Switching off takes the plugin's dependents with it. Switching on brings them back, and what it requires. */
  set(id: string, on: boolean): void {
    const contract = this.contract(id);
    if (contract.builtin) throw new GableError(`"${id}" is a part of the engine, and is always on.`);
    if (on) return this.#start(contract);
    this.#unwanted.add(id);
    this.#stop(id);
  }

  /** Stops and starts a plugin, unless it was switched off by name. Its saved state and entities come back with it. */
  restart(id: string): void {
    if (this.#unwanted.has(id)) return;
    this.#stop(id);
    this.set(id, true);
  }

  /** Returns what puts every plugin back into the state that it has now. */
  remember(): () => void {
    const on = new Set(this.#on);
    const failed = [...this.#failed];
    const unwanted = [...this.#unwanted];
    return () => {
      for (const id of this.active()) if (!on.has(id)) this.#stop(id);
      refill(this.#failed, failed);
      refill(this.#unwanted, unwanted);
      for (const contract of this.#contracts) if (on.has(contract.id)) this.#startAlone(contract);
    };
  }

  retryFailed(): void {
    for (const id of [...this.#failed]) this.set(id, true);
  }

  /** Stops the plugin that is at fault, and returns what to tell the player. */
  fail({ plugin, thread, phase, tick, message }: Fault): string {
    const cause = /[.?!]$/.test(message) ? message : `${message}.`;
    const failure = `"${plugin}" failed in ${phase} on the ${thread} thread at tick ${tick}: ${cause}`;
    if (!this.canSwitch(plugin)) return failure;

    this.#failed.add(plugin);
    this.#stop(plugin);
    const dependents = withDependents(plugin, this.#contracts).slice(1);
    if (dependents.length === 0) return `Plugin ${failure} It is off.`;
    return `Plugin ${failure} It is off, and so is what needs it: ${dependents.join(', ')}.`;
  }

  #stateOf(id: string): PluginStatus['state'] {
    if (this.isOn(id)) return 'on';
    return this.#failed.has(id) ? 'failed' : 'off';
  }

  #start(contract: Contract): void {
    const needed = withRequirements(contract).map(({ id }) => id);
    for (const id of needed) {
      this.#unwanted.delete(id);
      this.#failed.delete(id);
    }
    const returning = new Set([...needed, ...withDependents(contract.id, this.#contracts)]);
    for (const other of this.#contracts) if (returning.has(other.id)) this.#startAlone(other);
  }

  #startAlone({ id, requires }: Contract): void {
    if (this.isOn(id) || this.#unwanted.has(id) || this.#failed.has(id)) return;
    // One that it requires may have failed just now, in its setup.
    if (!requires.every((required) => this.isOn(required.id))) return;
    this.#on.add(id);
    this.#changed(id, true);
  }

  #stop(id: string): void {
    for (const other of withDependents(id, this.#contracts).reverse()) {
      if (!this.isOn(other)) continue;
      this.#on.delete(other);
      this.#changed(other, false);
    }
  }
}

function refill(set: Set<string>, ids: readonly string[]): void {
  set.clear();
  for (const id of ids) set.add(id);
}
