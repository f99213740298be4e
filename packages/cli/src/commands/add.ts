import { isUtf8 } from 'node:buffer';
import { readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { GableError } from '@gable/core';
import { findConfig, requireConfig } from '../config/load.ts';
import { type Change, changeProject } from '../project/change.ts';
import { withPluginsListed } from '../project/config-text.ts';
import { type Answer, type NewPlugin, inspect } from '../project/inspect.ts';
import { installSources } from '../project/install.ts';
import { isPluginPackage, projectAround, readManifest, writeManifest } from '../project/manifest.ts';
import { type Source, checkRequiredPlugins, sourceOf } from '../project/sources.ts';
import { type EngineTarballs, engineTarballs } from '../project/tarballs.ts';

/** Installs plugins, and lists them in the config. If anything fails, the project is left as it was. */
export async function add(names: readonly string[], givenConfig: string | undefined): Promise<number> {
  const found = findConfig(givenConfig);
  const root = realpathSync(projectAround(found ? dirname(found) : process.cwd()));
  const isPluginProject = !found && isPluginPackage(readManifest(root));
  const config = isPluginProject ? undefined : realpathSync(requireConfig(givenConfig));
  const engine = engineTarballs(join(root, 'vendor'));
  const sources: Source[] = [];
  for (const name of names) sources.push(await sourceOf(name, root, engine));
  checkRequiredPlugins(sources, root);

  const report = await changeProject(root, (change) =>
    config ? addToGame(change, sources, engine, config) : addToPlugin(change, sources, engine),
  );
  console.log(report.join('\n'));
  return 0;
}

async function addToGame(change: Change, sources: Source[], engine: EngineTarballs, config: string): Promise<string[]> {
  await installSources(change, sources, engine);
  const libraries = sources.filter(({ isLibrary }) => isLibrary);
  const modules = sources.filter(({ isLibrary }) => !isLibrary).map(({ module }) => module);
  const before = await inspect({ config, modules }, change.signal);
  const shown = relative('.', config);
  const report = before.present.map(({ id, build }) =>
    build === undefined
      ? `"${id}" is in ${shown} already.`
      : `"${id}" is in ${shown} already, in the build "${build}".`,
  );
  for (const { module } of libraries) report.push(`${module} is installed. It needs no line in ${shown}.`);
  if (before.missing.length === 0) return report;

  const original = readFileSync(config);
  const { text, instructions } = withPluginsListed(config, original.toString(), before.missing);
  // Text in another encoding would lose its accents on the way back.
  if (text !== undefined && before.problem === undefined && isUtf8(original)) {
    if (await tryConfig(change, config, text, before))
      return [...report, ...before.missing.flatMap((plugin) => describe(plugin, shown))];
    change.write(config, original);
  }
  const cause = before.problem === undefined ? 'could not be edited safely.' : `has a problem. ${before.problem}\n`;
  return [
    ...report,
    `It is installed, but ${shown} ${cause}\nAdd what it lacks of these lines yourself.\n\n${instructions}`,
  ];
}

/** A config is a program, so only running the new text shows that it lists what it did before and the new plugins. */
async function tryConfig(change: Change, config: string, text: string, before: Answer): Promise<boolean> {
  change.write(config, text);
  const after = await inspect({ config, modules: [] }, change.signal);
  const expected = [...before.listed, ...before.missing.map(({ id }) => id)];
  return after.problem === undefined && after.listed.toSorted().join() === expected.toSorted().join();
}

function describe({ id, requiredBy, droppedIn }: NewPlugin, config: string): string[] {
  const reason = requiredBy === undefined ? '' : `, because "${requiredBy}" requires it`;
  const drops = droppedIn.map(
    (build) => `The build "${build}" drops "${id}", because it drops a plugin that "${id}" requires.`,
  );
  return [`Added "${id}" to ${config}${reason}.`, ...drops];
}

/** A plugin's project has no config. It installs a bundled plugin for its tests, and asks the game for it as a peer. */
async function addToPlugin(change: Change, sources: Source[], engine: EngineTarballs): Promise<string[]> {
  const { root, manager } = change;
  const manifest = readManifest(root);
  const peers = { ...manifest.peerDependencies };
  for (const { module } of sources) {
    if (!module.startsWith('@gable/')) {
      throw new GableError(
        `In a plugin's project, this adds only the engine's packages. Install ${module} with ${manager.name}, and list it under "peerDependencies".`,
      );
    }
    peers[module] ??= peers['@gable/core']!;
  }
  writeManifest(root, { ...manifest, peerDependencies: peers });
  await installSources(change, sources, engine, ['-D']);
  return sources.map(({ module, isLibrary }) => {
    const next = isLibrary ? '' : ' Import it in the contract, and list it under "requires".';
    return `${module} is a peer dependency.${next}`;
  });
}
