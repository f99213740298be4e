import { GableError, messageOf } from '../errors.ts';
import type { Files } from '../map/formats.ts';

/** Reads by `fetch`, relative to the page, and writes by download. */
export const browserFiles: Files = {
  async read(name) {
    try {
      const response = await fetch(name);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return new Uint8Array(await response.arrayBuffer());
    } catch (error) {
      throw new GableError(`Cannot read "${name}": ${messageOf(error)}.`);
    }
  },
  async write(name, contents) {
    const href = URL.createObjectURL(new Blob([contents as BlobPart]));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};
