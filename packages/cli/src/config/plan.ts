import { type Budgets, type Configured, type Contract, GableError, check, physics, suggest } from '@gable/core';
import { resolvePlugins, withRequirements } from '@gable/core/host';
import render from '@gable/render/contract';
import ui from '@gable/ui/contract';
import { assetFolderOf } from './assets.ts';
import { type PluginFiles, filesOf } from './plugin-files.ts';
import type { BuildConfig, GableConfig, PluginEntry, RapierFlavour, Settings } from './types.ts';

/** Chooses which variant of a config to run or build. */
export interface Selection {
  /** The name of one of the config's builds. */
  readonly build?: string | undefined;
  /** Ids of more plugins to leave out. */
  readonly without?: readonly string[] | undefined;
}

export type PlannedPlugin = Configured & PluginFiles;

/** All that one build is made from, checked. */
export interface Plan {
  readonly name: string;
  /** In running order, the engine's own parts first. */
  readonly plugins: readonly PlannedPlugin[];
  /** The folder of each plugin that ships assets, by its id. */
  readonly assets: Readonly<Record<string, string>>;
  readonly rapier: RapierFlavour;
  readonly game: {
    readonly map: string | undefined;
    readonly budgets: Partial<Budgets>;
    readonly watchdog: number | undefined;
  };
}

const SETTINGS = ['map', 'physics', 'render', 'budgets', 'watchdog', 'rapier'];

export function planOf(config: GableConfig, { build: asked, without = [] }: Selection = {}): Plan {
  check.keys('The config', check.record('The config', config), [...SETTINGS, 'plugins', 'builds']);
  const builds = check.record('builds', config.builds ?? {}) as Record<string, BuildConfig>;
  const name = asked ?? Object.keys(builds)[0];
  if (name !== undefined && !Object.hasOwn(builds, name)) {
    throw new GableError(`The config has no build "${name}". ${suggest(name, Object.keys(builds))}`);
  }
  const build = name === undefined ? {} : builds[name]!;
  check.keys(`The build "${name}"`, check.record(`The build "${name}"`, build), [...SETTINGS, 'add', 'drop']);

  let listed = entriesOf('plugins', config.plugins);
  for (const added of entriesOf('add', build.add ?? [])) {
    const index = listed.findIndex(({ contract }) => contract.source === added.contract.source);
    if (index < 0) listed.push(added);
    else listed[index] = { ...added, options: { ...listed[index]!.options, ...added.options } };
  }
  const ids = listed.map(({ contract }) => contract.id);
  for (const dropped of [...(check.list('drop', build.drop ?? []) as (Contract | string)[]), ...without]) {
    const id = typeof dropped === 'string' ? dropped : dropped.id;
    if (!ids.includes(id))
      throw new GableError(`Cannot leave out "${id}", which is not in the config. ${suggest(id, ids)}`);
    listed = listed.filter(({ contract }) => contract.id !== id);
  }

  const merged = <Key extends 'physics' | 'render' | 'budgets'>(key: Key) =>
    ({ ...check.record(key, config[key] ?? {}), ...check.record(key, build[key] ?? {}) }) as NonNullable<Settings[Key]>;
  const always = [physics.with(merged('physics')), render.with(merged('render')), ui.with({})];
  const plugins = resolvePlugins([...always, ...enginePartsFor(listed, always), ...listed]);
  const { map, watchdog, rapier = 'default' } = { ...config, ...build };
  const planned = plugins.map((plugin) => ({ ...plugin, ...filesOf(plugin.contract) }));
  const shipping = planned.filter(({ contract }) => contract.assets);
  return {
    name: name ?? 'default',
    plugins: planned,
    assets: Object.fromEntries(shipping.map((plugin) => [plugin.contract.id, assetFolderOf(plugin.contract, plugin)])),
    rapier: check.choice('rapier', rapier, ['default', 'simd']),
    game: {
      map: map === undefined ? undefined : check.text('map', map),
      watchdog: watchdog === undefined ? undefined : check.number('watchdog', watchdog, 100, 3_600_000),
      budgets: checkBudgets(merged('budgets'), [...ids, ...plugins.map(({ contract }) => contract.id), ...ENGINE_ROWS]),
    },
  };
}

/** The parts of the engine that a build holds only if one of its plugins requires them. */
function enginePartsFor(listed: readonly Configured[], always: readonly Configured[]): Configured[] {
  const present = [...always, ...listed].map(({ contract }) => contract.id);
  const required = new Set(listed.flatMap(({ contract }) => withRequirements(contract)));
  const missing = [...required].filter(({ id, builtin }) => builtin && !present.includes(id));
  return missing.map((contract) => contract.with({}));
}

/** Rows of the profile that are no plugin's. */
export const ENGINE_ROWS = ['rapier', 'colliders', 'exchange', 'engine'];

function entriesOf(name: string, value: unknown): Configured[] {
  return (check.list(name, value) as Partial<Contract & Configured>[]).map((entry, index) => {
    if (typeof entry?.contract?.id === 'string') return entry as Configured;
    if (typeof entry?.id === 'string' && typeof entry.source === 'string')
      return { contract: entry as PluginEntry as Contract, options: {} };
    throw new GableError(
      `${name}[${index}] is not a plugin. List the default export of a plugin's package, or of its contract file.`,
    );
  });
}

function checkBudgets(budgets: Partial<Budgets>, ids: readonly string[]): Partial<Budgets> {
  check.keys('budgets', budgets, ['tick', 'frame', 'jobs', 'plugins']);
  const { plugins = {}, ...lanes } = budgets;
  check.keys('budgets.plugins', check.record('budgets.plugins', plugins), ids);
  for (const [name, ms] of Object.entries(lanes)) check.number(`budgets.${name}`, ms, 0.1, 1000);
  for (const [name, ms] of Object.entries(plugins)) check.number(`budgets.plugins.${name}`, ms, 0, 1000);
  return budgets;
}

/** Whether a plugin requires the network, so that the game can be played on a server. */
export const hasNetwork = (plan: Plan): boolean =>
  plan.plugins.some(({ contract }) => contract.builtin && contract.id === 'net');

/** Whether the dev server is to let its page write maps into the project. */
export const savesMaps = (plan: Plan): boolean => plan.plugins.some(({ contract }) => contract.savesMaps);
