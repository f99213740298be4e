import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { GableError, messageOf } from '@gable/core';
import type { GableConfig } from './types.ts';

const NAMES = ['gable.config.ts', 'gable.config.mts', 'gable.config.js', 'gable.config.mjs'];

export interface LoadedConfig {
  readonly config: GableConfig;
  /** The folder that it is in. */
  readonly root: string;
  /** The files that it was made from. */
  readonly files: readonly string[];
}

/** The config that was asked for, which must exist, or else the one in the folder, if there is one. */
export function findConfig(given: string | undefined, folder = process.cwd()): string | undefined {
  if (given === undefined) return NAMES.map((name) => resolve(folder, name)).find((file) => existsSync(file));
  if (existsSync(resolve(folder, given))) return resolve(folder, given);
  throw new GableError(`There is no config file "${given}" in ${folder}.`);
}

export function requireConfig(given: string | undefined, folder = process.cwd()): string {
  const file = findConfig(given, folder);
  if (file) return file;
  throw new GableError(`There is no ${NAMES[0]} in ${folder}. Run this in a game's folder, or name one with --config.`);
}

export async function loadConfig(file: string): Promise<LoadedConfig> {
  const { loadConfigFromFile } = await import('vite');
  try {
    const loaded = (await loadConfigFromFile({ command: 'build', mode: 'production' }, file, dirname(file), 'silent'))!;
    const files = [file, ...loaded.dependencies.map((dependency) => resolve(dependency))];
    return { config: loaded.config as unknown as GableConfig, root: dirname(file), files };
  } catch (error) {
    throw new GableError(`Cannot load ${file}: ${messageOf(error)}`, { cause: error });
  }
}

/** A game's module for the server lies beside its config. */
export const SERVER_MODULES = ['ts', 'mts', 'js', 'mjs'].map((ending) => `gable.server.${ending}`);

export const isServerModule = (file: string): boolean => SERVER_MODULES.includes(basename(file));

export const findServerModule = (root: string): string | undefined =>
  SERVER_MODULES.map((name) => join(root, name)).find((file) => existsSync(file));
