import { createHash } from 'node:crypto';
import { dirname, join, relative, resolve } from 'node:path';
import { GableError } from '@gable/core';
import type { Change } from './change.ts';
import { dependenciesOf, installedFolder, readManifest } from './manifest.ts';
import type { Source } from './sources.ts';
import { type EngineTarballs, type Tarball, withEnginePeers } from './tarballs.ts';

/** How `package.json` names a tarball in the project. */
export const addressOf = (root: string, file: string): string => `file:${relative(root, file).replaceAll('\\', '/')}`;

/**
 * Where a project keeps a stranger's tarball. Package managers cache a tarball by its path, so the name has a hash:
 * a plugin that is packed again is then installed again, even under the same version.
 */
function placeOf(root: string, { name, version, bytes }: Tarball): string {
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 8);
  const stem = `${name.replace(/^@/, '')}-${version}`.replace(/[^\w.-]/g, '-');
  return join(root, 'vendor', 'plugins', `${stem}-${hash}.tgz`);
}

/** Installs what the project lacks of these sources, and resolves to the names of those packages. */
export async function installSources(
  change: Change,
  sources: readonly Source[],
  engine: EngineTarballs,
  flags: readonly string[] = [],
): Promise<string[]> {
  const { root } = change;
  const listed = dependenciesOf(readManifest(root));
  const has = (name: string) => Object.hasOwn(listed, name) && installedFolder(root, name) !== undefined;
  /** What to ask the package manager for, by package. */
  const requests = new Map<string, string>();
  const outdated: string[] = [];

  const needs = sources.flatMap((source) => source.needs);
  for (const name of withEnginePeers(needs, engine).filter((one) => !has(one))) {
    const tarball = engine.get(name);
    // In a workspace, the engine may be installed in a folder above the game.
    if (!tarball && installedFolder(root, name)) continue;
    if (!tarball) {
      throw new GableError(
        `It needs ${name}, which is not in ${join(root, 'vendor')}. If a newer engine has it, run "gable upgrade" first.`,
      );
    }
    requests.set(name, `${name}@${addressOf(root, tarball.file)}`);
  }

  for (const { module, tarball, request } of sources) {
    const old = Object.hasOwn(listed, module) ? listed[module] : undefined;
    if (tarball) {
      const file = placeOf(root, tarball);
      if (has(module) && old === addressOf(root, file)) continue;
      change.write(file, tarball.bytes);
      requests.set(module, `${module}@${addressOf(root, file)}`);
      if (old === addressOf(root, file)) continue;
    } else if (request) {
      requests.set(module, request);
    } else {
      if (old !== undefined && !has(module)) requests.set(module, `${module}@${old}`);
      continue;
    }
    if (old?.startsWith('file:')) outdated.push(resolve(root, old.slice('file:'.length)));
  }

  const names = [...requests.keys()];
  if (names.length === 0) return names;
  console.log(`Installing ${names.join(', ')} with ${change.manager.name}`);
  await change.install([...flags, ...requests.values()]);
  for (const file of outdated) if (dirname(file) === join(root, 'vendor', 'plugins')) change.remove(file);
  return names;
}
