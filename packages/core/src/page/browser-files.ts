import * as check from '../check.ts';
import { GableError, messageOf } from '../errors.ts';
import { FILE_LIST, type Files } from '../map/formats.ts';

/** Whether a host has answered with a web page where none was asked for, as many do for a file that they lack. */
function isFallbackPage(name: string, response: Response, bytes: Uint8Array): boolean {
  const wantsPage = /(^|\/|\.x?html?)([?#]|$)/i.test(name);
  if (wantsPage) return false;
  const start = new TextDecoder().decode(bytes.subarray(0, 200)).trimStart();
  // Some hosts call every file of an unknown kind HTML, so the type alone proves nothing.
  const isCalledHtml = response.headers.get('content-type')?.startsWith('text/html') ?? false;
  return /^<(!doctype )?html/i.test(start) || (isCalledHtml && start.startsWith('<'));
}

/** Reads by `fetch`, relative to the page, and writes by download. */
export const browserFiles: Files = {
  async read(name) {
    try {
      const response = await fetch(name);
      if (response.status === 404) throw new Error('the file is missing (the server answered 404)');
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      const bytes = new Uint8Array(await response.arrayBuffer());
      if (isFallbackPage(name, response, bytes))
        throw new Error('the file is missing (the server answered with a web page in its place)');
      return bytes;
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
