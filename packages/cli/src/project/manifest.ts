import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GableError, check, messageOf } from '@gable/core';

export type Dependencies = Record<string, string>;

/** What is read of a `package.json`. */
export interface Manifest {
  name?: string;
  version?: string;
  dependencies?: Dependencies;
  devDependencies?: Dependencies;
  optionalDependencies?: Dependencies;
  peerDependencies?: Dependencies;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

export const INSTALLED_SECTIONS = ['dependencies', 'devDependencies', 'optionalDependencies'] as const;

export function parseManifest(bytes: Uint8Array, place: string): Manifest {
  try {
    // The decoder drops a byte order mark.
    return check.record('It', JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    throw new GableError(`Cannot read the package.json of ${place}: ${messageOf(error)}`);
  }
}

export const readManifest = (folder: string): Manifest =>
  parseManifest(readFileSync(join(folder, 'package.json')), folder);

/** Keeps the file's indentation and line endings. */
export function writeManifest(folder: string, manifest: Manifest): void {
  const file = join(folder, 'package.json');
  const old = readFileSync(file, 'utf8');
  const indent = /^[ \t]+(?=")/m.exec(old)?.[0] ?? '  ';
  const text = `${JSON.stringify(manifest, null, indent)}\n`;
  writeFileSync(file, old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}

/** A folder and all those above it, the nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/** The nearest folder that has a `package.json`. */
export function projectAround(folder: string): string {
  const root = foldersUpFrom(folder).find((one) => existsSync(join(one, 'package.json')));
  if (root) return root;
  throw new GableError(`There is no package.json in ${folder}. Run this in a game's folder.`);
}

/** The folder in which a project finds a package, if it is installed. */
export function installedFolder(root: string, name: string): string | undefined {
  const candidates = foldersUpFrom(root).map((folder) => join(folder, 'node_modules', name));
  return candidates.find((folder) => existsSync(folder));
}

/** Every package that a project installs, with its version or address. */
export const dependenciesOf = (manifest: Manifest): Dependencies =>
  Object.assign({}, ...INSTALLED_SECTIONS.map((section) => manifest[section]));

/** The packages that a project must install for this one to work. */
export const neededPeersOf = ({ peerDependencies = {}, peerDependenciesMeta = {} }: Manifest): string[] =>
  Object.keys(peerDependencies).filter((name) => !peerDependenciesMeta[name]?.optional);

export const isPluginPackage = (manifest: Manifest): boolean => '@gable/core' in (manifest.peerDependencies ?? {});
