import type { Values } from '@gable/core';
import { type Supervisor, sameData } from '@gable/core/host';
import type { Rules } from '../protocol.ts';

/** How a world's plugins stand. An option counts as changed while running if neither the config nor the map explains it. */
export function rulesOf(supervisor: Supervisor): Rules {
  const overrides = supervisor.worlds.checkpoint.options;
  const running: Record<string, Values> = {};
  for (const { id } of supervisor.contracts) {
    const expected: Values = { ...supervisor.configuredOptionsOf(id), ...overrides[id] };
    const changed = Object.entries(supervisor.optionsOf(id)).filter(
      ([name, value]) => !sameData(value, expected[name]),
    );
    if (changed.length > 0) running[id] = Object.fromEntries(changed);
  }
  return { plugins: supervisor.switches.list(), running, overrides };
}
