import { messageOf } from '../errors.ts';
import type { Configured, Contract, OptionsLookup } from './contract.ts';
import { defaultsOf } from './options.ts';

/** A plugin's refusal of options that are each valid alone. */
export interface Conflict {
  readonly plugin: string;
  readonly message: string;
}

/** Runs each plugin's `checkOptions`, or only that of the plugin named, and returns the first refusal. */
export function findConflict(plugins: readonly Configured[], only?: string): Conflict | undefined {
  const valuesOf = ({ contract, options }: Configured) => ({ ...defaultsOf(contract.options), ...options });

  function optionsOf(other: Contract | string) {
    const id = typeof other === 'string' ? other : other.id;
    const found = plugins.find(({ contract }) => contract.id === id);
    if (found) return valuesOf(found);
    return typeof other === 'string' ? undefined : defaultsOf(other.options);
  }

  for (const plugin of plugins) {
    const { contract } = plugin;
    if (only !== undefined && contract.id !== only) continue;
    try {
      contract.checkOptions?.(valuesOf(plugin), optionsOf as OptionsLookup);
    } catch (error) {
      return { plugin: contract.id, message: messageOf(error) };
    }
  }
  return undefined;
}
