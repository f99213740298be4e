import { messageOf } from '../errors.ts';
import type { GableMap } from '../map/map.ts';
import type { Configured, Contract } from '../plugin/contract.ts';
import { type Values, defaultsOf, parseOptions } from '../plugin/options.ts';

/** The layers of each plugin's options. Later ones win: defaults, the config, the map, changes made while running. */
export class Settings {
  /** As the map has them, also for plugins and options that this build lacks. */
  ofMap: GableMap['options'] = {};
  readonly #configured: Map<string, Configured>;
  readonly #validOfMap = new Map<string, Values>();
  readonly #running = new Map<string, Record<string, unknown>>();

  constructor(plugins: readonly Configured[]) {
    this.#configured = new Map(plugins.map((plugin) => [plugin.contract.id, plugin]));
  }

  valuesOf(id: string): Values {
    const { contract, options } = this.#configured.get(id)!;
    return { ...defaultsOf(contract.options), ...options, ...this.#validOfMap.get(id), ...this.#running.get(id) };
  }

  set(contract: Contract, values: Values, where: 'running' | 'map'): void {
    const { id } = contract;
    const parsed = parseOptions(contract, values);
    if (where === 'running') return void this.#running.set(id, { ...this.#running.get(id), ...parsed });
    this.ofMap = { ...this.ofMap, [id]: { ...this.ofMap[id], ...parsed } };
    this.#override(id, parsed);
  }

  /** Takes on a map's overrides, and returns what is wrong with those that it had to leave out. */
  open(options: GableMap['options']): string[] {
    this.ofMap = options;
    this.#validOfMap.clear();
    const problems: string[] = [];
    for (const [id, values] of Object.entries(options)) {
      const contract = this.#configured.get(id)?.contract;
      for (const [name, value] of contract ? Object.entries(values) : []) {
        try {
          this.#override(id, parseOptions(contract!, { [name]: value }));
        } catch (error) {
          problems.push(messageOf(error));
        }
      }
    }
    return problems;
  }

  #override(id: string, values: Values): void {
    this.#validOfMap.set(id, { ...this.#validOfMap.get(id), ...values });
    for (const name in values) delete this.#running.get(id)?.[name];
  }
}
