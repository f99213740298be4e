/** Finds a model's files. A page fetches addresses, in which `%`, `#` and `?` have a meaning. A disk takes paths as they are. */
import type { Files } from '@gable/core';

/** Undoes the escapes of an address. A `%` that begins none stays as it is. */
export function decoded(address: string): string {
  return address.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

const withSlashes = (path: string) => path.replaceAll('\\', '/');
const escaped = (path: string) => path.replace(/[%#?]/g, encodeURIComponent);
const withoutQuery = (address: string) => address.replace(/\?.*/, '');

const WEB_ADDRESS = /^(https?|blob):|^\/\//i;
/** A drive, a network share or a file address. It names a place on the machine that the model was exported on. */
const EXPORTERS_PATH = /^([a-z]:[\\/]|\\\\|file:)/i;

/** The paths, from the model's folder, that an address within a model may mean. The likeliest comes first. */
function pathsFor(uri: string): string[] {
  const path = withSlashes(decoded(uri));
  if (EXPORTERS_PATH.test(decoded(uri))) {
    const parts = path.split('/');
    return [parts.slice(-1).join('/'), parts.slice(-2).join('/')];
  }
  // Some exporters escape nothing, so the file may really be called "a%20b.png".
  return [path, withSlashes(uri), withSlashes(decoded(withoutQuery(uri)))];
}

const WITHOUT = '#without=';

/** Splits a source such as `knight.glb#without=Helmet,Cape` into its file and the nodes that are left out. */
export function parseSource(source: string): { file: string; without: string[] } {
  const at = source.indexOf(WITHOUT);
  if (at < 0) return { file: source, without: [] };
  const names = source.slice(at + WITHOUT.length).split(',');
  return {
    file: source.slice(0, at),
    without: names.map((name) => decoded(name.trim())).filter((name) => name !== ''),
  };
}

/** A model's own file, and those that it refers to. */
export class ModelFiles {
  readonly #files: Files;
  readonly #onPage: boolean;
  readonly #source: string;
  #folder = '';

  constructor(files: Files, onPage: boolean, source: string) {
    this.#files = files;
    this.#onPage = onPage;
    this.#source = withSlashes(source);
  }

  async readModel(): Promise<Uint8Array> {
    const source = this.#source;
    // A `%` that begins no escape, and a `#` before the file's ending, can only be a part of its name.
    const address = source.replace(/%(?![\da-f]{2})|#(?=.*\.\w+($|\?))/gi, encodeURIComponent);
    const names = this.#onPage ? [address] : [source, decoded(withoutQuery(source))];
    const { name, bytes } = await this.#readFirst(names);
    const path = this.#onPage ? withoutQuery(name) : name;
    this.#folder = path.slice(0, path.lastIndexOf('/') + 1);
    return bytes;
  }

  /** Call it once `readModel` has answered. */
  readLinked = async (uri: string): Promise<Uint8Array> => {
    if (WEB_ADDRESS.test(uri)) return this.#files.read(uri);
    const names = pathsFor(uri).flatMap((path) => {
      const folder = path.startsWith('/') ? '' : this.#folder;
      // A plugin's own assets go by addresses in a headless game too.
      const spellings = this.#onPage ? [escaped(path)] : [path, escaped(path)];
      return spellings.map((spelling) => folder + spelling);
    });
    const { bytes } = await this.#readFirst(names);
    return bytes;
  };

  /** If none of them can be read, it fails as the first did. */
  async #readFirst(names: readonly string[]): Promise<{ name: string; bytes: Uint8Array }> {
    const errors: unknown[] = [];
    for (const name of new Set(names)) {
      try {
        return { name, bytes: await this.#files.read(name) };
      } catch (error) {
        errors.push(error);
      }
    }
    throw errors[0];
  }
}
