import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GableError } from '@gable/core';
import { engineVersion } from '../config/plugin-files.ts';
import { pluginNames } from '../project/plugin-names.ts';

/** Gives the folder that holds a tarball of each of the engine's packages. */
export type Packed = (() => Promise<string>) | undefined;

const templates = fileURLToPath(new URL('../../templates', import.meta.url));

/** The folders that each kind of game is made of. */
const GAMES = new Map([
  ['island', ['page', 'game']],
  ['sandbox', ['page', 'sandbox']],
]);

/** Copies a folder of templates. Each `__word__` in a text is filled in, and other files are copied as they are. */
function copy(part: string, folder: string, words: Record<string, string>): void {
  for (const file of readdirSync(join(templates, part), { recursive: true, encoding: 'utf8' })) {
    const source = join(templates, part, file);
    if (statSync(source).isDirectory()) continue;
    // Packing would leave out or obey some files under their own names, so all texts carry an ending.
    const target = join(folder, file.replace(/\.txt$/, '').replace(/^gitignore$/, '.gitignore'));
    mkdirSync(dirname(target), { recursive: true });
    if (!file.endsWith('.txt')) {
      writeFileSync(target, readFileSync(source));
      continue;
    }
    let text = readFileSync(source, 'utf8').replaceAll('__version__', engineVersion());
    for (const [word, value] of Object.entries(words)) text = text.replaceAll(`__${word}__`, value);
    writeFileSync(target, text);
  }
}

/** Writes a project from its parts, with the engine's tarballs beside it in `vendor`. */
async function write(parts: string[], folder: string, words: Record<string, string>, packed: Packed): Promise<void> {
  if (
    existsSync(folder) &&
    (!statSync(folder).isDirectory() || readdirSync(folder).some((entry) => entry !== '.git'))
  ) {
    throw new GableError(`"${folder}" is there already, and is not an empty folder. Choose another name.`);
  }
  const tarballs = packed ? await packed() : resolve('vendor');
  if (!existsSync(join(tarballs, `gable-core-${engineVersion()}.tgz`))) {
    throw new GableError(
      "The engine's tarballs are not here. Run this in the folder of a game that `gable create` wrote.",
    );
  }
  for (const part of parts) copy(part, folder, words);
  for (const file of readdirSync(tarballs).filter((one) => /^gable-.*\.tgz$/.test(one)))
    cpSync(join(tarballs, file), join(folder, 'vendor', file));
}

export async function createGame(folder: string, packed: Packed, template = 'island'): Promise<number> {
  const parts = GAMES.get(template);
  if (!parts)
    throw new GableError(`There is no template "${template}". The templates are ${[...GAMES.keys()].join(' and ')}.`);
  const name =
    basename(resolve(folder))
      .toLowerCase()
      .replace(/[^a-z\d]+/g, '-')
      .replace(/^-|-$/g, '') || 'game';
  await write(parts, folder, { name }, packed);
  console.log(`Wrote a game to ${folder}. In that folder:\n\n  npm install\n  npm run dev\n`);
  return 0;
}

export async function createPlugin(folder: string, packed: Packed): Promise<number> {
  const { id, packageName } = pluginNames(folder);
  await write(['plugin'], folder, { name: id, package: packageName }, packed);
  console.log(
    `Wrote the plugin "${id}" to ${folder}, as the package ${packageName}. In that folder:\n\n  npm install\n  npm test\n  npm pack\n`,
  );
  return 0;
}
