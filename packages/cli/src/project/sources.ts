/** Works out what a name given to `gable add` means, before anything in the project changes. */
import { existsSync, mkdtempSync, readFileSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { GableError, messageOf, suggest } from '@gable/core';
import { Manager, runQuietly } from './manager.ts';
import { dependenciesOf, installedFolder, isPluginPackage, neededPeersOf, readManifest } from './manifest.ts';
import { type EngineTarballs, type Tarball, readTarball } from './tarballs.ts';

export interface Source {
  /** What a config imports it by: a package's name, or the full path of a contract's file. */
  readonly module: string;
  /** The packages that the project must have for it. Those of the engine are installed from `vendor`. */
  readonly needs: readonly string[];
  /** A tarball to keep in the project and install from there. */
  readonly tarball?: Tarball;
  /** What to ask the package manager for, such as `name@2`. */
  readonly request?: string;
  /** A package of the engine's that is no plugin to list, such as `@gable/ui`. It is only installed. */
  readonly isLibrary?: boolean;
}

/** By convention, the name of a plugin's package ends in its id, whoever wrote it. */
const idInName = (name: string) => /^(?:@gable\/|(?:@[^/]+\/)?gable-)plugin-(.+)$/.exec(name)?.[1];

const CONTRACT_FILE = /^contract\.m?[jt]sx?$/;
/** It has a tarball's ending, starts as a path does, or has a slash that belongs to no scope and no URL. */
const LOOKS_LIKE_PATH = /^[^:]*\.(tgz|tar\.gz)$|^[.~/\\]|^[a-z]:[\\/]|^[^@:]+[\\/]/i;

export async function sourceOf(given: string, root: string, engine: EngineTarballs): Promise<Source> {
  const listed = dependenciesOf(readManifest(root));
  const plugins = [...new Set([...engine.keys(), ...Object.keys(listed)])].filter((name) => idInName(name));
  const known = plugins.find((name) => name === given || idInName(name) === given);
  if (known?.startsWith('@gable/')) return { module: known, needs: [known] };

  const library = [given, `@gable/${given}`].find((name) => engine.has(name) && !idInName(name));
  if (library) return { module: library, needs: [library], isLibrary: true };

  const path = given.replace(/^file:(?!\/\/)/, '');
  if (Object.hasOwn(listed, given) && !given.startsWith('@gable/')) return installedSource(given, root);
  if (path !== '' && existsSync(path)) return localSource(resolve(path), root, engine);
  if (known) return installedSource(known, root);
  if (LOOKS_LIKE_PATH.test(path)) throw new GableError(`There is no file or folder "${path}".`);

  const ids = plugins.filter((name) => name.startsWith('@gable/')).map((name) => idInName(name)!);
  return registrySource(given, root, ids.sort());
}

/** Left to itself, a package manager would fetch a required plugin from its registry, from whoever has that name there. */
export function checkRequiredPlugins(sources: readonly Source[], root: string): void {
  const isAtHand = (name: string) => sources.some(({ module }) => module === name) || installedFolder(root, name);
  for (const { module, needs } of sources) {
    const missing = needs.find((name) => idInName(name) && !name.startsWith('@gable/') && !isAtHand(name));
    if (missing) throw new GableError(`${module} requires ${missing}. Add that one first, or name both.`);
  }
}

function installedSource(name: string, root: string): Source {
  const folder = installedFolder(root, name);
  return { module: name, needs: folder ? neededPeersOf(readManifest(folder)) : [] };
}

async function localSource(path: string, root: string, engine: EngineTarballs): Promise<Source> {
  if (statSync(path).isDirectory()) {
    if (!existsSync(join(path, 'package.json'))) return folderSource(path, root);
    if (!isPluginPackage(readManifest(path))) throw notAPlugin(path);
    // A link to the folder would bring the folder's own copy of the engine into the game.
    console.log(`Packing ${path}`);
    const { name } = await Manager.of(path);
    return packageSource(await packed(name === 'pnpm' ? name : 'npm', [], path));
  }
  if (CONTRACT_FILE.test(basename(path))) return folderSource(dirname(path), root);
  const tarball = readTarball(path);
  if (!engine.has(tarball.name)) return packageSource(tarball);
  return { module: tarball.name, needs: [tarball.name], isLibrary: !idInName(tarball.name) };
}

/** A plugin that is a part of the game. It has no `package.json`, so its code tells which bundled plugins it needs. */
function folderSource(folder: string, root: string): Source {
  const contract = readdirSync(folder).find((name) => CONTRACT_FILE.test(name));
  if (!contract) throw new GableError(`${folder} is not a plugin. It has neither a contract.ts nor a package.json.`);
  if (!join(realpathSync(folder), sep).startsWith(join(realpathSync(root), sep)))
    throw new GableError(`${folder} is outside the game, and has no package.json. Copy it into the game first.`);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.m?[jt]sx?$/.test(name));
  const code = files.map((name) => readFileSync(join(folder, name), 'utf8')).join('\n');
  const needs = code.match(/(?<=from\s*['"])@gable\/[\w-]+/g) ?? [];
  return { module: join(realpathSync(folder), contract), needs };
}

async function registrySource(request: string, root: string, bundledIds: readonly string[]): Promise<Source> {
  const choices = `The bundled plugins are ${bundledIds.join(', ') || 'in "vendor", which this project lacks'}.`;
  const hint = suggest(request.replace(/^(@gable\/)?(plugin-)?/, ''), bundledIds);
  const isTypo = hint.startsWith('Did you mean');
  // A slip of the finger must not install a stranger's package.
  if (request.startsWith('@gable/') || request.trim() === '')
    throw new GableError(`There is no bundled plugin "${request}". ${isTypo ? hint : choices}`);
  if (isTypo && !request.includes('@')) {
    throw new GableError(
      `There is no bundled plugin "${request}". ${hint} For a package of that name, write ${request}@latest.`,
    );
  }
  console.log(`Fetching ${request}`);
  const tarball = await packed('npm', [request], root).catch((error: unknown) => {
    throw new GableError(`Cannot get the package "${request}". ${messageOf(error)}\n${choices}`);
  });
  const { module, needs } = packageSource(tarball);
  return { module, needs, request };
}

function packageSource(tarball: Tarball): Source {
  if (!isPluginPackage(tarball.manifest)) throw notAPlugin(`The package ${tarball.name}`);
  return { module: tarball.name, needs: neededPeersOf(tarball.manifest), tarball };
}

const notAPlugin = (what: string) =>
  new GableError(`${what} is not a Gable plugin. A plugin lists @gable/core under "peerDependencies".`);

/** Gets a package as a tarball without installing it, so that it can be looked at first. */
async function packed(program: string, requests: string[], cwd: string): Promise<Tarball> {
  const folder = mkdtempSync(join(tmpdir(), 'gable-add-'));
  try {
    await runQuietly(program, ['pack', ...requests, '--pack-destination', folder], cwd);
    return readTarball(join(folder, readdirSync(folder)[0]!));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
