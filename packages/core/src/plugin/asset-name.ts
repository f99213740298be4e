import * as check from '../check.ts';
import { GableError } from '../errors.ts';

/** A page reads a name as an address, in which these characters would not stand for themselves. */
const SPECIAL_IN_ADDRESSES = /[%#?]/g;

/** The name under which a game reads the file at `path` in a plugin's folder of assets. */
export function assetName(id: string, path: string): string {
  const parts = check.text("An asset's path", path).split(/[\\/]/);
  const steps = parts.filter((part) => part !== '' && part !== '.');
  if (steps.length === 0 || steps.includes('..')) {
    throw new GableError(
      `"${path}" is not a path within the assets of plugin "${id}". Write one like "sounds/ding.wav".`,
    );
  }
  return `plugins/${id}/${steps.join('/').replace(SPECIAL_IN_ADDRESSES, encodeURIComponent)}`;
}
