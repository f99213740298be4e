import { basename, dirname, resolve } from 'node:path';
import { GableError } from '@gable/core';

const PREFIXES = /^(gable-plugin(-|$)|plugin-)+/;
const ENGINE_PARTS = ['physics', 'render', 'ui'];

/** `JumpPad`, `jump_pad` and `Jump Pad` all become `jump-pad`. Accents are dropped. */
function hyphenated(name: string): string {
  const unaccented = name.normalize('NFKD').replace(/\p{Mark}/gu, '');
  const spaced = unaccented.replace(/([a-z])([A-Z])/g, '$1 $2');
  const words = spaced.toLowerCase().match(/[\p{Letter}\d]+/gu) ?? [];
  return words.join('-');
}

/** The id and the package's name for a new plugin in that folder. A parent folder such as `@me` is its npm scope. */
export function pluginNames(folder: string): { id: string; packageName: string } {
  const path = resolve(folder);
  const id = hyphenated(basename(path)).replace(PREFIXES, '');
  if (!/^[a-z][a-z\d-]*$/.test(id)) {
    throw new GableError(
      `"${basename(path)}" cannot be a plugin's id. Use Latin letters and digits, and start with a letter, like "jump-pad".`,
    );
  }
  if (ENGINE_PARTS.includes(id)) throw new GableError(`"${id}" is a part of the engine. Choose another name.`);

  const parent = basename(dirname(path)).toLowerCase();
  if (parent === '@gable') throw new GableError("The scope @gable is the engine's. Use your own, or none.");
  const scope = /^@[a-z\d][\w.-]*$/.test(parent) ? `${parent}/` : '';
  return { id, packageName: `${scope}gable-plugin-${id}` };
}
