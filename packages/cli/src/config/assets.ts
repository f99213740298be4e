import { statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { type Contract, GableError } from '@gable/core';
import type { PluginFiles } from './plugin-files.ts';

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();

/** Finds the folder that a contract names as its `assets`. */
export function assetFolderOf({ id, assets }: Contract, { file, packageName }: PluginFiles): string {
  const folder = resolve(dirname(file!), assets.replaceAll('\\', '/'));
  if (file!.startsWith(join(folder, sep))) {
    throw new GableError(
      `The assets of plugin "${id}" are "${assets}", which would publish its source too. Give them a folder of their own.`,
    );
  }
  if (isFolder(folder)) return folder;
  const problem = `The assets of plugin "${id}" are "${assets}", but there is no folder ${folder}.`;
  const nearby = ['.', '..'].map((start) => `${start}/${basename(folder)}`);
  const meant = nearby.find((path) => isFolder(resolve(dirname(file!), path)));
  if (meant) throw new GableError(`${problem} The path is taken from the contract's file. Did you mean "${meant}"?`);
  const fix = packageName
    ? `The package ${packageName} must list that folder under "files" in its package.json.`
    : "The path is taken from the contract's file.";
  throw new GableError(`${problem} ${fix}`);
}
