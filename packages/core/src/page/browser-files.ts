import * as check from '../check.ts';
import { GableError, messageOf } from '../errors.ts';
import { FILE_LIST, type Files } from '../map/formats.ts';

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
  async list() {
    const text = new TextDecoder().decode(await browserFiles.read(FILE_LIST));
    try {
      return check.list('It', JSON.parse(text)).map((path) => check.text('Each entry', path));
    } catch (error) {
      throw new GableError(`"${FILE_LIST}" is no list of files. ${messageOf(error)}`);
    }
  },
};
