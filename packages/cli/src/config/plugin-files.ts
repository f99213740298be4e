import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Contract, GableError, physics } from '@gable/core';
import satisfies from 'semver/functions/satisfies.js';

export interface PluginFiles {
  /** The contract's file. Absent for `physics`, which is a part of core. */
  readonly file: string | undefined;
  readonly main: string | undefined;
  readonly worker: string | undefined;
  /** The npm package that it comes from, unless it is the game's own code. */
  readonly packageName: string | undefined;
}

const ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs'];

/** The file of one of the engine's entry points, as this package sees it. */
export const engineFile = (specifier: string): string =>
  realpathSync(createRequire(import.meta.url).resolve(specifier));

/** Whether `@gable/net` is installed, which a game that is only played alone does without. */
export function hasNet(): boolean {
  try {
    engineFile('@gable/net');
    return true;
  } catch {
    return false;
  }
}

export function packageOf(file: string): { name?: string; version?: string } {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'package.json'))) return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  }
  return {};
}

export const engineVersion = (): string => packageOf(engineFile('@gable/core')).version!;

/** Finds a plugin's halves beside its contract, and checks that it fits this engine. */
export function filesOf({ id, source, engine }: Contract): PluginFiles {
  if (id === physics.id) return { file: undefined, main: undefined, worker: undefined, packageName: '@gable/core' };
  const file = source.startsWith('file:') ? fileURLToPath(source) : source;
  if (!existsSync(file))
    throw new GableError(`The source of plugin "${id}" is no file: ${source}. Write "source: import.meta.url".`);
  if (!satisfies(engineVersion(), engine, { includePrerelease: true })) {
    throw new GableError(
      `Plugin "${id}" supports Gable ${engine}, and this is ${engineVersion()}. Update one of the two.`,
    );
  }
  const theirs = coreSeenFrom(file);
  if (theirs && theirs !== engineFile('@gable/core')) {
    throw new GableError(
      `There are two copies of @gable/core: plugin "${id}" uses ${theirs}, and the game ${engineFile('@gable/core')}. ` +
        'The plugin should list it under "peerDependencies"; then install again.',
    );
  }
  const half = (name: string) =>
    ENDINGS.map((ending) => join(dirname(file), name + ending)).find((one) => existsSync(one));
  const installed = /[\\/]node_modules[\\/]/.test(file);
  return {
    file,
    main: half('main'),
    worker: half('worker'),
    packageName: installed ? packageOf(file).name : undefined,
  };
}

function coreSeenFrom(file: string): string | undefined {
  try {
    return realpathSync(createRequire(file).resolve('@gable/core'));
  } catch {
    // A linked plugin may have none of its own, and then gets the game's.
    return undefined;
  }
}
