import { GableError, messageOf } from '../errors.ts';
import type { GableMap } from '../map/map.ts';
import { type Conflict, findConflict } from '../plugin/conflicts.ts';
import type { Configured, Contract } from '../plugin/contract.ts';
import { type Values, defaultsOf, parseOptions } from '../plugin/options.ts';

/** One option's value, as the map or a change while running gives it. */
interface Setting {
  readonly plugin: string;
  readonly name: string;
  readonly value: unknown;
  readonly where: 'running' | 'map';
}

/**
 * The layers of each plugin's options. Later ones win: defaults, the config, the map, changes made while running.
 * The values in force always pass every plugin's `checkOptions`.
 */
export class OptionLayers {
  readonly #configured: readonly Configured[];
  /** What lies over the config. Of two settings of one option, the later wins. */
  #settings: readonly Setting[] = [];

  constructor(plugins: readonly Configured[]) {
    this.#configured = plugins;
  }

  valuesOf(id: string): Values {
    const plugin = this.#configured.find(({ contract }) => contract.id === id)!;
    const { contract, options } = applied(plugin, this.#settings);
    return { ...defaultsOf(contract.options), ...options };
  }

  /** The values that the defaults and the config give. */
  configuredOf(id: string): Values {
    const { contract, options } = this.#configured.find((plugin) => plugin.contract.id === id)!;
    return { ...defaultsOf(contract.options), ...options };
  }

  /** Changes all of these options or, if any plugin refuses the result, none. Returns them as parsed. */
  set(contract: Contract, values: Values, where: 'running' | 'map'): Values {
    const { id } = contract;
    const parsed = parseOptions(contract, values);
    const added = settingsOf(id, parsed, where);
    const isReplaced = (old: Setting) => includesOption(added, old) && (where === 'map' || old.where === 'running');
    const settings = [...this.#settings.filter((old) => !isReplaced(old)), ...added];
    this.#adopt(settings, id, Object.keys(parsed));
    return parsed;
  }

  /** Forgets the map's values for all of these options or, if any plugin refuses the result, for none. */
  drop(id: string, names: readonly string[]): void {
    const isDropped = ({ plugin, name, where }: Setting) => where === 'map' && plugin === id && names.includes(name);
    const settings = this.#settings.filter((setting) => !isDropped(setting));
    this.#adopt(settings, id, names);
  }

  #adopt(settings: readonly Setting[], id: string, changed: readonly string[]): void {
    const conflict = this.#conflictIn(settings);
    if (conflict?.plugin === id) throw new GableError(conflict.message);
    if (conflict) {
      const names = changed.map((name) => `${id}.${name}`).join(' and ');
      throw new GableError(`Cannot change ${names}, because "${conflict.plugin}" depends on it: ${conflict.message}`);
    }
    this.#settings = settings;
  }

  /** Takes on a map's overrides, and returns what is wrong with those that it had to leave out. */
  open(options: GableMap['options']): string[] {
    const problems: string[] = [];
    const fromMap: Setting[] = [];
    for (const [id, values] of Object.entries(options)) {
      const plugin = this.#configured.find(({ contract }) => contract.id === id);
      if (!plugin) continue;
      for (const [name, value] of Object.entries(values)) {
        try {
          fromMap.push(...settingsOf(id, parseOptions(plugin.contract, { [name]: value }), 'map'));
        } catch (error) {
          problems.push(messageOf(error));
        }
      }
    }

    let settings = [...this.#settings.filter(({ where }) => where === 'running'), ...fromMap];
    for (let conflict = this.#conflictIn(settings); conflict; conflict = this.#conflictIn(settings)) {
      const culprits = this.#culpritsOf(conflict, settings);
      if (culprits.length === 0) break;
      settings = settings.filter((setting) => !culprits.includes(setting));
      const names = culprits.map(({ plugin, name }) => `${plugin}.${name}`).join(' and ');
      problems.push(`${names} cannot be kept: ${conflict.message}`);
    }

    const keptOfMap = settings.filter(({ where }) => where === 'map');
    this.#settings = settings.filter((setting) => setting.where === 'map' || !includesOption(keptOfMap, setting));
    return problems;
  }

  /**
   * Returns what brings back the settings as they are now. What is changed while running between the two calls stays
   * changed, unless a plugin refuses the mix.
   */
  remember(): () => void {
    const before = this.#settings;
    return () => {
      const since = this.#settings.filter((setting) => setting.where === 'running' && !before.includes(setting));
      const kept = before.filter((setting) => setting.where === 'map' || !includesOption(since, setting));
      const mixed = [...kept, ...since];
      this.#settings = this.#conflictIn(mixed) ? before : mixed;
    };
  }

  #conflictIn(settings: readonly Setting[], only?: string): Conflict | undefined {
    const plugins = this.#configured.map((plugin) => applied(plugin, settings));
    return findConflict(plugins, only);
  }

  /** The settings to leave out for a conflict: a single one if that is enough, and the refusing plugin's own first. */
  #culpritsOf({ plugin }: Conflict, settings: readonly Setting[]): readonly Setting[] {
    const own = settings.filter((setting) => setting.plugin === plugin);
    const others = settings.filter((setting) => setting.plugin !== plugin);
    for (const suspect of [...own, ...others]) {
      const rest = settings.filter((setting) => setting !== suspect);
      if (!this.#conflictIn(rest, plugin)) return [suspect];
    }
    return own.length > 0 ? own : others;
  }
}

function settingsOf(plugin: string, values: Values, where: Setting['where']): Setting[] {
  return Object.entries(values).map(([name, value]) => ({ plugin, name, value, where }));
}

function includesOption(settings: readonly Setting[], { plugin, name }: Setting): boolean {
  return settings.some((other) => other.plugin === plugin && other.name === name);
}

/** A plugin with its settings laid over the config's options. */
function applied({ contract, options }: Configured, settings: readonly Setting[]): Configured {
  const values = { ...options };
  for (const { plugin, name, value } of settings) if (plugin === contract.id) values[name] = value;
  return { contract, options: values };
}
