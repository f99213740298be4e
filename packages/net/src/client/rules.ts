import { type Contract, GableError, type Values } from '@gable/core';
import { type Supervisor, sameData } from '@gable/core/host';
import type { Rules } from '../protocol.ts';

const NO_RULES: Rules = { plugins: [], running: {}, overrides: {} };

/** Keeps a page's options and switches in step with the server's, and leaves each player their personal ones. */
export class RuleFollower {
  readonly #supervisor: Supervisor;
  readonly #simulated: ReadonlySet<string>;
  #rules = NO_RULES;
  /** What puts the switches back as they were before the page joined. */
  #restoreSwitches: (() => void) | undefined;

  /** `simulated` holds the ids of the plugins that have a worker half on the server. */
  constructor(supervisor: Supervisor, simulated: ReadonlySet<string>) {
    this.#supervisor = supervisor;
    this.#simulated = simulated;
  }

  /** Whether the server decides if this plugin is on. */
  isShared(plugin: string): boolean {
    return this.#simulated.has(plugin);
  }

  /** Splits options into those that a player sets for their own page, and those that are the server's. */
  split(contract: Contract, values: Values): { personal: Values; shared: Values } {
    const entries = Object.entries(values);
    return {
      personal: Object.fromEntries(entries.filter(([name]) => this.isPersonal(contract, name))),
      shared: Object.fromEntries(entries.filter(([name]) => !this.isPersonal(contract, name))),
    };
  }

  /** Call it before the first world of a visit is opened. */
  begin(): void {
    this.#restoreSwitches ??= this.#supervisor.switches.remember();
  }

  /** Call it after a welcome's map has been opened, which has brought its own overrides. */
  welcome(rules: Rules): void {
    this.#rules = { ...this.#rules, overrides: rules.overrides };
    this.follow(rules);
  }

  follow(rules: Rules): void {
    const before = this.#rules;
    this.#rules = rules;
    for (const contract of this.#supervisor.contracts) {
      this.#followOverrides(contract, before.overrides[contract.id] ?? {});
    }
    this.#followOptions();
    for (const { id, state } of rules.plugins) {
      const hasChanged = before.plugins.find((plugin) => plugin.id === id)?.state !== state;
      // A plugin that has failed on this page alone stays off until the server changes its mind.
      if (hasChanged && this.isShared(id)) this.#switch(id, state === 'on');
    }
  }

  /** Takes back what this page changed ahead of a server that then refused it. */
  insist(): void {
    const rules = this.#rules;
    this.#rules = { ...rules, plugins: [], overrides: this.#supervisor.worlds.checkpoint.options };
    this.follow(rules);
  }

  /** The page has left the server's world. Call it before another is opened, which must not start by these rules. */
  end(): void {
    this.#rules = NO_RULES;
    this.#followOptions();
    this.#restoreSwitches?.();
    this.#restoreSwitches = undefined;
  }

  isPersonal({ id, personal = [] }: Contract, name: string): boolean {
    return !this.isShared(id) || personal === true || personal.includes(name);
  }

  #switch(id: string, on: boolean): void {
    const { switches } = this.#supervisor;
    if (switches.isOn(id) !== on) switches.set(id, on);
  }

  #followOverrides({ id }: Contract, before: Values): void {
    const now = this.#rules.overrides[id] ?? {};
    const dropped = Object.keys(before).filter((name) => !Object.hasOwn(now, name));
    const changed = differing(now, before);
    if (dropped.length > 0) unlessRefused(() => this.#supervisor.dropOverrides(id, dropped));
    if (changed) unlessRefused(() => this.#supervisor.setOptions(id, changed, 'map'));
  }

  /** Options may depend on another plugin's, so those that are refused are tried again once the rest have changed. */
  #followOptions(): void {
    const refused = this.#supervisor.contracts.filter((contract) => !this.#followOptionsOf(contract));
    for (const contract of refused) this.#followOptionsOf(contract);
  }

  #followOptionsOf(contract: Contract): boolean {
    const supervisor = this.#supervisor;
    const { id } = contract;
    const { overrides, running } = this.#rules;
    const wanted = { ...supervisor.configuredOptionsOf(id), ...overrides[id], ...running[id] };
    const changed = differing(this.split(contract, wanted).shared, supervisor.optionsOf(id));
    return !changed || unlessRefused(() => supervisor.setOptions(id, changed, 'running'));
  }
}

/** Those of `values` that are not as in `others`, if there are any. */
function differing(values: Values, others: Values): Values | undefined {
  const entries = Object.entries(values).filter(([name, value]) => !sameData(value, others[name]));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A map may override an option with what this build refuses. The server leaves that out too. */
function unlessRefused(change: () => void): boolean {
  try {
    change();
    return true;
  } catch (error) {
    if (error instanceof GableError) return false;
    throw error;
  }
}
