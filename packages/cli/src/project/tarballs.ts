import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { GableError, LARGEST_FILE, messageOf } from '@gable/core';
import { parseTar } from 'nanotar';
import { type Manifest, installedFolder, neededPeersOf, parseManifest } from './manifest.ts';

/** A packed npm package. */
export interface Tarball {
  readonly file: string;
  readonly bytes: Buffer;
  readonly name: string;
  readonly version: string;
  readonly manifest: Manifest;
  /** The files in it, by their paths within the package. */
  readonly contents: ReadonlyMap<string, Uint8Array>;
}

/** The engine's packages, by name. */
export type EngineTarballs = ReadonlyMap<string, Tarball>;

export function readTarball(file: string): Tarball {
  const contents = new Map<string, Uint8Array>();
  const bytes = readFileSync(file);
  try {
    for (const { name, type, data } of parseTar(gunzipSync(bytes, { maxOutputLength: 4 * LARGEST_FILE }))) {
      // All of a package lies in one folder, whose name does not matter.
      if (type === 'file' && data) contents.set(name.replace(/^(\.\/)?[^/]+\//, ''), data);
    }
  } catch (error) {
    throw new GableError(`"${file}" is not a tarball that "npm pack" wrote: ${messageOf(error)}.`);
  }
  const listed = contents.get('package.json');
  const manifest = listed && parseManifest(listed, file);
  if (typeof manifest?.name !== 'string' || typeof manifest.version !== 'string')
    throw new GableError(`"${file}" has no package.json with a name and a version. Make it with "npm pack".`);
  return { file, bytes, name: manifest.name, version: manifest.version, manifest, contents };
}

/** The tarballs in a folder that are the engine's. A stranger's plugin may have a file name of the same form. */
export function engineTarballFiles(folder: string): Tarball[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^gable-.*\.tgz$/.test(name)) : [];
  const tarballs = names.sort().map((name) => readTarball(join(folder, name)));
  return tarballs.filter(({ name }) => name.startsWith('@gable/'));
}

export const engineTarballs = (folder: string): EngineTarballs =>
  new Map(engineTarballFiles(folder).map((tarball) => [tarball.name, tarball]));

/**
 * These of the engine's packages, and all that they need. They must be installed together, or a package manager would
 * look for the missing ones in its registry.
 */
export function withEnginePeers(names: readonly string[], engine: EngineTarballs): string[] {
  const found = new Set(names.filter((name) => name.startsWith('@gable/')));
  for (const name of found) {
    const peers = neededPeersOf(engine.get(name)?.manifest ?? {});
    for (const peer of peers) if (peer.startsWith('@gable/')) found.add(peer);
  }
  return [...found];
}

/** Whether a project has this very code installed. The version cannot tell, since two builds may share one. */
export function isInstalled(root: string, { name, contents }: Tarball): boolean {
  const folder = installedFolder(root, name);
  if (!folder) return false;
  const scripts = [...contents].filter(([path]) => path.startsWith('dist/'));
  return scripts.every(
    ([path, data]) => existsSync(join(folder, path)) && readFileSync(join(folder, path)).equals(data),
  );
}
