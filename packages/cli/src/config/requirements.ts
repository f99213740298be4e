import { withRequirements } from '@gable/core/host';
import type { PluginEntry } from './types.ts';

/** The list, after the plugins that it requires and lacks. */
export function withMissingRequirements(plugins: readonly PluginEntry[]): PluginEntry[] {
  const contracts = plugins.map((entry) => ('contract' in entry ? entry.contract : entry));
  const missing = [...new Set(contracts.flatMap(withRequirements))].filter(
    ({ id, builtin }) => !builtin && !contracts.some((one) => one.id === id),
  );
  return [...missing, ...plugins];
}
