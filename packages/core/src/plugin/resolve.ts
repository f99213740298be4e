import { GableError } from '../errors.ts';
import { findConflict } from './conflicts.ts';
import type { Configured, Contract } from './contract.ts';
import { parseOptions } from './options.ts';

/** Checks a list of plugins and their options, and puts it in running order. */
export function resolvePlugins<T extends Configured>(plugins: readonly T[]): T[] {
  const ordered = orderPlugins(plugins);
  const conflict = findConflict(ordered);
  if (conflict) throw new GableError(conflict.message);
  return ordered;
}

/**
 * Puts plugins in running order: dependencies first, otherwise as given.
 * It does not check options against each other, so it also suits a list whose options are not known yet.
 */
export function orderPlugins<T extends Configured>(plugins: readonly T[]): T[] {
  const byId = new Map<string, T>();
  const declarers = new Map<string, string>();
  for (const plugin of plugins) {
    const { id, components } = plugin.contract;
    if (byId.has(id)) {
      throw new GableError(`Two plugins have the id "${id}". List it once, or give one of them another id.`);
    }
    byId.set(id, { ...plugin, options: parseOptions(plugin.contract, plugin.options) });
    for (const { name } of components) {
      const other = declarers.get(name);
      if (other)
        throw new GableError(`Plugins "${other}" and "${id}" both define the component "${name}". Rename one.`);
      declarers.set(name, id);
    }
  }

  const required = (id: string) => byId.get(id)?.contract.requires.map((other) => other.id) ?? [];
  const ordered = new Set<T>();

  function reaches(id: string, targets: readonly string[], seen = new Set<string>()): boolean {
    if (targets.includes(id)) return true;
    if (seen.has(id)) return false;
    seen.add(id);
    return required(id).some((next) => reaches(next, targets, seen));
  }

  function visit(plugin: T, waiting: readonly string[]): void {
    const { id, optional } = plugin.contract;
    if (ordered.has(plugin)) return;
    if (waiting.includes(id)) {
      const cycle = [...waiting.slice(waiting.indexOf(id)), id].map((name) => `"${name}"`).join(' requires ');
      throw new GableError(`Plugins require each other in a cycle: ${cycle}. Make one of these optional.`);
    }
    const path = [...waiting, id];
    for (const needed of required(id)) {
      const found = byId.get(needed);
      if (!found) {
        throw new GableError(
          `Plugin "${id}" requires "${needed}", which is not in this build. Add "${needed}", or drop "${id}" too.`,
        );
      }
      visit(found, path);
    }
    for (const wanted of optional) {
      const found = byId.get(wanted);
      if (found && !reaches(wanted, path)) visit(found, path);
    }
    ordered.add(plugin);
  }

  for (const plugin of byId.values()) visit(plugin, []);
  return [...ordered];
}

/** A plugin and all that require it, directly or not. `ordered` is in running order, and so is the result. */
export function withDependents(id: string, ordered: readonly Contract[]): string[] {
  const found = new Set([id]);
  for (const contract of ordered) if (contract.requires.some((other) => found.has(other.id))) found.add(contract.id);
  return [...found];
}

/** A plugin and all that it requires, in running order. */
export function withRequirements(contract: Contract): Contract[] {
  return [...new Set([...contract.requires.flatMap(withRequirements), contract])];
}
