import { GableError } from '../errors.ts';
import { Hooks } from '../plugin/hooks.ts';
import type { Fault, Half } from '../plugin/host.ts';
import type { Values } from '../plugin/options.ts';
import { withDependents, withRequirements } from '../plugin/resolve.ts';
import type { PluginStatus } from './context.ts';
import type { Engine } from './engine.ts';

/** Decides which plugins are on. The main thread has the say, and the worker follows. */
export class Plugins {
  readonly faultHooks = new Hooks<[Fault]>('fault');
  readonly #engine: Engine;
  readonly #failed = new Set<string>();
  /** Switched off by name, as opposed to for want of something they require. */
  readonly #unwanted = new Set<string>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  list(): PluginStatus[] {
    const { host } = this.#engine;
    const stateOf = (id: string) => (host.isOn(id) ? 'on' : this.#failed.has(id) ? 'failed' : 'off');
    return host.contracts.filter(({ builtin }) => !builtin).map(({ id }) => ({ id, state: stateOf(id) }));
  }

  active(): string[] {
    const { host } = this.#engine;
    return host.contracts.map(({ id }) => id).filter(host.isOn);
  }

  switch(id: string, on: boolean): void {
    const { host } = this.#engine;
    const contract = host.contract(id);
    if (contract.builtin) throw new GableError(`"${id}" is a part of the engine, and is always on.`);
    if (!on) {
      this.#unwanted.add(id);
      return host.stop(id);
    }
    const needed = withRequirements(contract).map((other) => other.id);
    for (const other of needed) {
      this.#unwanted.delete(other);
      this.#failed.delete(other);
    }
    const returning = new Set([...needed, ...withDependents(id, host.contracts)]);
    for (const { id: other, requires } of host.contracts) {
      if (!returning.has(other) || host.isOn(other) || this.#unwanted.has(other) || this.#failed.has(other)) continue;
      if (!requires.every((required) => host.isOn(required.id))) continue;
      this.#engine.post({ kind: 'switch', plugin: other, on: true });
      host.start(other);
    }
  }

  /** Restarts a plugin with new code for its main half. Its saved state and entities come back with it. */
  reload(half: Half): void {
    const { host } = this.#engine;
    const { id } = half.contract;
    host.replaceHalf(half);
    if (this.#unwanted.has(id)) return;
    host.stop(id);
    this.switch(id, true);
  }

  retryFailed(): void {
    for (const id of [...this.#failed]) this.switch(id, true);
  }

  setOptions(id: string, values: Values, where: 'running' | 'map'): void {
    const { host, settings, worlds } = this.#engine;
    settings.set(host.contract(id), values, where);
    if (where === 'map') worlds.revision++;
    this.#engine.post({ kind: 'options', plugin: id, values: settings.valuesOf(id) });
    host.setOptions(id, settings.valuesOf(id));
  }

  report(fault: Fault): void {
    const { host } = this.#engine;
    const { plugin, thread, phase, tick, message, stack } = fault;
    const stoppable = host.has(plugin) && !host.contract(plugin).builtin;
    const dependents = withDependents(plugin, host.contracts).slice(1);
    if (stoppable) {
      this.#failed.add(plugin);
      host.stop(plugin);
    }
    const outcome =
      dependents.length > 0 ? `It is off, and so is what needs it: ${dependents.join(', ')}.` : 'It is off.';
    const where = `in ${phase} on the ${thread} thread at tick ${tick}`;
    const text = `${stoppable ? 'Plugin ' : ''}"${plugin}" failed ${where}: ${message.replace(/(?<![.?!])$/, '.')} ${stoppable ? outcome : ''}`;
    this.#engine.notify({ level: 'error', text: text.trim() }, stack);
    this.faultHooks.call(fault);
  }
}
