/** Decides which plugins are on beside the one that is tried, and builds that game. */
import { realpathSync } from 'node:fs';
import type { Configured, Contract } from '@gable/core';
import { withRequirements } from '@gable/core/host';
import { type Plan, planOf } from '../config/plan.ts';
import type { GableConfig } from '../config/types.ts';
import { bundleForNode } from '../node/bundle.ts';
import type { Folders } from './places.ts';
import { type Project, folderOf } from './project.ts';

/** The command watches for hangs itself, since it can say where they are. So the game's own watchdog must not act first. */
const NO_WATCHDOG = 3_600_000;

export const requires = (contract: Contract, id: string): boolean =>
  withRequirements(contract).some((other) => other.id === id);

/** The plugin, these others and all that they require, in the config's order and with its options. */
export function configFor(project: Project, tried: Configured, others: readonly Configured[]): GableConfig {
  const byId = new Map([[tried.contract.id, tried]]);
  for (const contract of [tried, ...others].flatMap((one) => withRequirements(one.contract))) {
    const known = others.find((one) => one.contract.id === contract.id) ?? project.find(contract.id);
    if (!contract.builtin && !byId.has(contract.id)) byId.set(contract.id, known ?? { contract, options: {} });
  }
  const { plugins: planned = [], game, rapier = 'default' } = project.plan ?? {};
  const ids = new Set([...planned.map(({ contract }) => contract.id), ...byId.keys()]);
  const optionsOf = (id: string) => planned.find(({ contract }) => contract.id === id)?.options ?? {};
  const render: Record<string, unknown> = optionsOf('render');
  const budgeted = Object.entries(game?.budgets.plugins ?? {}).filter(([id]) => byId.has(id));
  return {
    plugins: [...ids].flatMap((id) => byId.get(id) ?? []),
    physics: optionsOf('physics'),
    // What is drawn must not depend on the machine.
    render: render.quality === 'auto' ? { ...render, quality: 'high' } : render,
    budgets: { ...game?.budgets, plugins: Object.fromEntries(budgeted) },
    watchdog: NO_WATCHDOG,
    rapier,
  };
}

/** The same game without the tried plugin, which none of the others requires. */
export function withoutPlugin(config: GableConfig, id: string): GableConfig {
  const plugins = config.plugins.filter((entry) => ('contract' in entry ? entry.contract : entry).id !== id);
  return { ...config, plugins, budgets: {} };
}

export function foldersOf({ plugins }: Plan): Folders {
  const listed = plugins.filter(({ contract }) => !contract.builtin);
  return Object.fromEntries(listed.map(({ contract }) => [contract.id, realpathSync(folderOf(contract))]));
}

export async function bundleOf(config: GableConfig, root: string): Promise<string> {
  const plan = planOf(config);
  const key = ['verify', plan.rapier, plan.game, plan.plugins.map(({ file, options }) => [file, options])];
  return realpathSync(await bundleForNode(key, async () => ({ plan, root, files: [], sourcemap: true })));
}
