import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { type Files, GableError, suggest } from '@gable/core';
import { assetName } from '@gable/core/host';
import { diskFiles } from './files.ts';
import { listFiles } from './list-files.ts';

/** The folder of each plugin that ships assets, by its id. */
export type AssetFolders = Readonly<Record<string, string>>;

export interface Asset {
  /** What the game reads it by. It is an address, so a few characters are escaped. */
  readonly name: string;
  /** Where it lies in a build. A file at this path in `public` takes its place. */
  readonly path: string;
  /** Where the plugin has it. */
  readonly file: string;
}

export async function listAssets(folders: AssetFolders): Promise<Asset[]> {
  const assets: Asset[] = [];
  for (const [id, folder] of Object.entries(folders)) {
    for (const path of await listFiles(folder)) {
      const name = assetName(id, path);
      assets.push({ name, path: unescape(name), file: join(folder, path) });
    }
  }
  return assets;
}

/** The assets of the one plugin that a name or an address points into, if it points into any. */
async function assetsBeside(name: string, folders: AssetFolders): Promise<Asset[]> {
  const owners = Object.entries(folders).filter(([id]) => name.startsWith(`plugins/${id}/`));
  return listAssets(Object.fromEntries(owners));
}

/** Finds an asset as a static host would find it in a build. Only listed files match, so no address leaves the folder. */
export async function findAsset(address: string, folders: AssetFolders): Promise<Asset | undefined> {
  const path = unescape(address.replace(/[?#].*/, ''));
  const assets = await assetsBeside(path, folders);
  return assets.find((asset) => asset.path === path);
}

/** Adds the names of the assets to a list of the files in `public`. */
export async function withAssetNames(paths: readonly string[], folders: AssetFolders): Promise<string[]> {
  const assets = await listAssets(folders);
  const replaced = new Set(assets.map(({ path }) => path));
  return [...paths.filter((path) => !replaced.has(path)), ...assets.map(({ name }) => name)].sort();
}

/** Lets a game without a browser read its plugins' assets, whatever its other files come from. */
export function withAssets(files: Files, folders: AssetFolders): Files {
  if (Object.keys(folders).length === 0) return files;

  async function readOther(name: string): Promise<Uint8Array> {
    try {
      return await files.read(name);
    } catch (error) {
      const names = (await assetsBeside(name, folders)).map((asset) => asset.name);
      if (names.length === 0) throw error;
      throw new GableError(`Cannot read "${name}": the plugin has no such asset. ${suggest(name, names)}`);
    }
  }

  return {
    async read(name) {
      const asset = await findAsset(name, folders);
      if (!asset) return readOther(name);
      const replacement = join('public', asset.path);
      return diskFiles.read(existsSync(replacement) ? replacement : asset.file);
    },
    write: (name, contents) => files.write(name, contents),
    list: async () => withAssetNames((await files.list?.()) ?? [], folders),
    ...(files.saveInProject && { saveInProject: files.saveInProject.bind(files) }),
  };
}
