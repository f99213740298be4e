import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { GableError } from '@gable/core';
import semver from 'semver';
import { findConfig } from '../config/load.ts';
import { type Change, changeProject } from '../project/change.ts';
import { inspect } from '../project/inspect.ts';
import { addressOf } from '../project/install.ts';
import {
  INSTALLED_SECTIONS,
  type Manifest,
  dependenciesOf,
  installedFolder,
  readManifest,
  writeManifest,
} from '../project/manifest.ts';
import {
  type EngineTarballs,
  type Tarball,
  engineTarballFiles,
  engineTarballs,
  isInstalled,
  withEnginePeers,
} from '../project/tarballs.ts';
import type { Packed } from './create.ts';

const CORE = '@gable/core';

/** Moves a game or a plugin's project to this engine. If anything fails, the project is left as it was. */
export async function upgrade(folder: string, packed: Packed): Promise<number> {
  const root = projectIn(folder);
  const engine = await newEngine(root, packed);
  const { version } = engine.get(CORE)!;
  const old = engineTarballFiles(join(root, 'vendor'));
  const newer = old.find((tarball) => semver.gt(tarball.version, version));
  if (newer) throw new GableError(`The project has Gable ${newer.version}, which is newer than this one, ${version}.`);

  const names = withEnginePeers(Object.keys(dependenciesOf(readManifest(root))), engine);
  const lost = names.find((name) => !engine.has(name));
  if (lost) throw new GableError(`The project uses ${lost}, which Gable ${version} does not have.`);
  const used = names.map((name) => engine.get(name)!);

  const isVendored = ({ bytes }: Tarball) => old.some((tarball) => tarball.bytes.equals(bytes));
  if ([...engine.values()].every(isVendored) && used.every((tarball) => isInstalled(root, tarball))) {
    console.log(`The project has this build of Gable ${version} already.`);
    return 0;
  }

  const notes = await changeProject(root, async (change) => {
    const worked = (await problemOf(change)) === undefined;
    for (const { file } of old) change.remove(file);
    for (const tarball of engine.values()) change.write(placeOf(root, tarball), tarball.bytes);
    await install(change, used, version);
    const changed = raiseContractRange(change, version);
    const problem = await problemOf(change);
    if (problem === undefined) return changed;
    if (worked) throw new GableError(`The game does not build with Gable ${version}. ${problem}`);
    return [...changed, `The config has a problem. ${problem}`];
  });
  console.log([`Moved ${root} to Gable ${version}. Run its tests, and commit the changes.`, ...notes].join('\n'));
  return 0;
}

const placeOf = (root: string, { file }: Tarball) => join(root, 'vendor', basename(file));

function projectIn(folder: string): string {
  const manifest = existsSync(join(folder, 'package.json')) ? readManifest(folder) : {};
  if (dependenciesOf(manifest)[CORE]?.startsWith('file:')) return realpathSync(folder);
  throw new GableError(
    `${resolve(folder)} is not a project that "gable create" or "gable create-plugin" wrote. Name its folder: gable upgrade ../my-game`,
  );
}

/** A game's own `gable` command has no tarballs but the game's, with which it can upgrade other projects. */
async function newEngine(root: string, packed: Packed): Promise<EngineTarballs> {
  const engine = engineTarballs(packed ? await packed() : resolve('vendor'));
  if (engine.has(CORE) && (packed || realpathSync('.') !== root)) return engine;
  throw new GableError(
    "This is a project's own engine. Run the newer engine's command instead: npx --package PATH/gable-VERSION.tgz gable upgrade",
  );
}

/** Why the game cannot be built, if it cannot. A plugin's project has no config to try. */
async function problemOf({ root, signal }: Change): Promise<string | undefined> {
  const config = findConfig(undefined, root);
  if (!config) return undefined;
  if (!installedFolder(root, CORE)) return 'Its packages are not installed.';
  const { problem } = await inspect({ config, modules: [] }, signal);
  return problem;
}

async function install(change: Change, used: readonly Tarball[], version: string): Promise<void> {
  const { root, manager } = change;
  const manifest = readManifest(root);
  const addresses = new Map(used.map((tarball) => [tarball.name, addressOf(root, placeOf(root, tarball))]));
  pointAt(manifest, addresses, version);
  writeManifest(root, manifest);

  const requests = [...addresses].map(([name, address]) => `${name}@${address}`);
  console.log(`Installing Gable ${version} with ${manager.name}`);
  // A plain install would trust the lockfile, and keep an older build that has the same version.
  await change.install(requests);
  await manager.reread(requests, change.signal);
  const stale = used.find((tarball) => !isInstalled(root, tarball));
  if (stale)
    throw new GableError(`${manager.name} kept its old copy of ${stale.name}. Clear its cache, and try again.`);
}

/** Gives each of the engine's packages its new address, and lets a plugin's peers take the new version. */
function pointAt(manifest: Manifest, addresses: ReadonlyMap<string, string>, version: string): void {
  const sections = INSTALLED_SECTIONS.map((section) => manifest[section] ?? {});
  const sectionOf = (name: string) => sections.find((section) => Object.hasOwn(section, name));
  const peers = manifest.peerDependencies ?? {};
  for (const [name, address] of addresses) {
    const section = sectionOf(name) ?? sectionOf(CORE)!;
    section[name] = address;
  }
  for (const [name, range] of Object.entries(peers)) {
    if (name.startsWith('@gable/') && !allows(range, version)) peers[name] = `^${version}`;
  }
}

const allows = (range: string, version: string) => semver.satisfies(version, range, { includePrerelease: true });

/** The contract that `create-plugin` wrote names the engines that it supports. Returns a sentence if that changed. */
function raiseContractRange(change: Change, version: string): string[] {
  const file = join(change.root, 'src', 'contract.ts');
  // This encoding gives back every byte as it was.
  const text = existsSync(file) ? readFileSync(file, 'latin1') : '';
  const declared = /(?<=\bengine:\s*['"])[^'"]+/;
  const [range] = declared.exec(text) ?? [];
  if (range === undefined || !semver.validRange(range) || allows(range, version)) return [];
  change.write(file, Buffer.from(text.replace(declared, `^${version}`), 'latin1'));
  return [`src/contract.ts now says engine: '^${version}'.`];
}
