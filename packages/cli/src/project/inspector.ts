/** The process that `inspect` starts. */
import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type Contract, GableError, messageOf } from '@gable/core';
import { withRequirements } from '@gable/core/host';
import * as vite from 'vite';
import { loadConfig } from '../config/load.ts';
import type { GableConfig, PluginEntry } from '../config/types.ts';
import type gable from '../vite/plugin.ts';
import type { Answer, NewPlugin, Question } from './inspect.ts';
import { dependenciesOf, projectAround, readManifest } from './manifest.ts';

const question = JSON.parse(process.argv[2]!) as Question;
const folder = dirname(question.config);
const root = realpathSync(projectAround(folder));

const contractOf = (entry: PluginEntry) => ('contract' in entry ? entry.contract : entry);
const fileOf = ({ source }: Contract) => realpathSync(source.startsWith('file:') ? fileURLToPath(source) : source);

/** Checks every build with the project's own engine, which need not be the one that runs this. */
async function checkBuilds(config: GableConfig): Promise<void> {
  const entry = createRequire(question.config).resolve('@gable/cli/vite');
  const plugin = (await import(pathToFileURL(entry).href)).default as typeof gable;
  const names = Object.keys(config.builds ?? {});
  for (const build of names.length > 0 ? names : [undefined]) {
    const plugins = [plugin({ config, build })];
    await vite.resolveConfig({ root: folder, configFile: false, logLevel: 'silent', plugins }, 'build');
  }
}

async function loadContract(module: string): Promise<Contract> {
  let exported: Partial<Contract> | undefined;
  try {
    const loaded = await vite.runnerImport<{ default?: Contract }>(module, { root: folder, logLevel: 'silent' });
    exported = loaded.module.default;
  } catch (error) {
    throw new GableError(`Cannot load ${module}: ${messageOf(error)}`);
  }
  if (typeof exported?.id === 'string' && typeof exported.with === 'function') return exported as Contract;
  throw new GableError(`${module} is not a Gable plugin. Its default export must be what definePlugin returns.`);
}

/** What a config would import a required plugin by. */
async function moduleOf(required: Contract, by: Contract): Promise<string> {
  const file = fileOf(required);
  const home = projectAround(dirname(file));
  if (home === root) return file;
  const { name = home } = readManifest(home);
  const isListed = Object.hasOwn(dependenciesOf(readManifest(root)), name);
  if (isListed && (await loadContract(name)).id === required.id) return name;
  throw new GableError(`Plugin "${by.id}" requires "${required.id}", from ${name}. Add that one first.`);
}

/** The config's builds, each with the ids that it drops. */
function dropsOf({ builds = {} }: GableConfig): [string, string[]][] {
  const idOf = (dropped: Contract | string) => (typeof dropped === 'string' ? dropped : dropped.id);
  return Object.entries(builds).map(([name, { drop = [] }]) => [name, drop.map(idOf)]);
}

async function loadChecked(): Promise<{ config: GableConfig; problem?: string }> {
  try {
    const { config } = await loadConfig(question.config);
    await checkBuilds(config);
    return { config };
  } catch (error) {
    return { config: { plugins: [] }, problem: messageOf(error) };
  }
}

async function answer(): Promise<Answer> {
  const { config, problem } = await loadChecked();
  const listed = config.plugins.map(contractOf);
  const builds = Object.entries(config.builds ?? {});
  const asked = new Map<string, Contract>();
  for (const module of question.modules) asked.set(module, await loadContract(module));

  const present: Answer['present'][number][] = [];
  const missing = new Map<Contract, NewPlugin>();
  for (const [module, contract] of asked) {
    const { id } = contract;
    if (contract.builtin) throw new GableError(`${module} is a part of the engine, and is always on.`);
    const isSame = (entry: PluginEntry) => fileOf(contractOf(entry)) === fileOf(contract);
    const namesake = [...listed, ...asked.values()].find((other) => other.id === id && !isSame(other));
    if (namesake) throw new GableError(`Another plugin has the id "${id}" already: ${fileOf(namesake)}`);
    const adder = builds.find(([, { add = [] }]) => add.some(isSame))?.[0];
    if (listed.some(isSame) || adder !== undefined) {
      present.push({ id, build: listed.some(isSame) ? undefined : adder });
      continue;
    }
    for (const one of withRequirements(contract)) {
      if (one.builtin || [...listed, ...missing.keys()].some((other) => other.id === one.id)) continue;
      const needed = withRequirements(one).map((other) => other.id);
      const dropping = dropsOf(config).filter(([, ids]) => ids.some((dropped) => needed.includes(dropped)));
      missing.set(one, {
        id: one.id,
        module: one === contract ? module : await moduleOf(one, contract),
        requiredBy: one === contract ? undefined : id,
        droppedIn: dropping.map(([name]) => name),
      });
    }
  }

  if (missing.size > 0) await checkBuilds(withPlugins(config, missing));
  return { problem, listed: listed.map(({ id }) => id), missing: [...missing.values()], present };
}

/** The config as it would be with the new plugins. */
function withPlugins(config: GableConfig, added: ReadonlyMap<Contract, NewPlugin>): GableConfig {
  const builds = Object.entries(config.builds ?? {}).map(([name, build]) => {
    const dropped = [...added.values()].filter(({ droppedIn }) => droppedIn.includes(name)).map(({ id }) => id);
    return [name, { ...build, drop: [...(build.drop ?? []), ...dropped] }] as const;
  });
  return { ...config, plugins: [...config.plugins, ...added.keys()], builds: Object.fromEntries(builds) };
}

const reply = await answer().catch((error: unknown) => ({ refusal: messageOf(error) }));
// A timer that a config has started must not keep this process alive.
process.send!(reply, () => process.exit(0));
