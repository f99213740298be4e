import { GableError, messageOf, suggest } from '../errors.ts';
import { Registry } from '../plugin/hooks.ts';
import type { Values } from '../plugin/options.ts';
import type { GableMap } from './map.ts';
import { readMapInSteps } from './read.ts';
import { type Steps, finishGently } from './steps.ts';
import { writeMap } from './write.ts';

/**
 * `ctx.files`: where named files come from and go to. That is the web and downloads in a browser, and the disk in Node.
 */
export interface Files {
  /**
   * Gives a file's bytes, or rejects if there is none. On a page, a relative name is a path in the game's `public`
   * folder.
   */
  read(name: string): Promise<Uint8Array>;
  /** Writes a file. On a page, the browser offers it as a download. */
  write(name: string, contents: string | Uint8Array): Promise<void>;
  /**
   * The paths of the files in the project's `public` folder and of the plugins' assets, sorted, as `read` takes them.
   * On a page it rejects unless some plugin's contract has `listsFiles`.
   */
  list?(): Promise<string[]>;
  /**
   * Writes a `.gable` file at a path inside the project's `public` folder. It is there only on the dev server's page,
   * and only if some plugin's contract has `savesMaps`.
   */
  saveInProject?(path: string, contents: string | Uint8Array): Promise<void>;
}

/** The address, from the page, of the JSON list that `Files.list` reads. */
export const FILE_LIST = 'gable-files.json';

/** The address, from the page, at which the dev server takes what `Files.saveInProject` sends. */
export const SAVE_ADDRESS = '__gable-save';

/** A map as the contents of a file. */
export interface Written {
  /** The text or the bytes to write. */
  readonly contents: string | Uint8Array;
  /** What the format could not carry, in sentences. */
  readonly lost: readonly string[];
}

/**
 * A kind of file that holds a map, for `ctx.map.addFormat`. To refuse a file, throw a `GableError` that says what is
 * wrong. The engine adds the file's name.
 */
export interface MapFormat {
  /** The ending of its files' names, with the dot and in lower case, such as `.vox`. */
  readonly ending: string;
  /** Turns a file into a map. It is a generator that yields the share done, so that the page can keep drawing. */
  read(bytes: Uint8Array, options: Values): Steps<GableMap>;
  /** Turns a map into a file's contents, and lists what the format could not hold. */
  write(map: GableMap): Written;
}

/** A kind of file that is only opened, never written, and takes no options. Its errors are those of a `MapFormat`. */
export interface MapImporter {
  /** The ending of its files' names, with the dot and in lower case, such as `.schem`. */
  readonly ending: string;
  /**
   * Resolves to the steps that turn a file into a map. It may first wait, to fetch its own code or to unpack the file.
   */
  read(bytes: Uint8Array): Promise<Steps<GableMap>>;
}

const endingOf = (name: string) => /\.[^./\\]*$/.exec(name.replace(/\?[^.]*$/, ''))?.[0].toLowerCase() ?? '';

function refuseOptions(kind: string, options: Values): void {
  const given = Object.keys(options).find((name) => options[name] !== undefined);
  if (given) throw new GableError(`${kind} is read as it is, and takes no "${given}".`);
}

export const GABLE_FORMAT: MapFormat = {
  ending: '.gable',
  read(bytes, options) {
    refuseOptions('A Gable map', options);
    return readMapInSteps(bytes);
  },
  write: (map) => ({ contents: writeMap(map), lost: [] }),
};

export class MapFormats {
  readonly added = new Registry<MapFormat>();
  readonly importers = new Registry<MapImporter>();

  get all(): readonly MapFormat[] {
    return [GABLE_FORMAT, ...this.added.items];
  }

  async decode(
    name: string,
    bytes: Uint8Array,
    options: Values,
    progress: (share: number) => void,
    slice?: number,
  ): Promise<GableMap> {
    try {
      const importer = this.#importerOf(name);
      if (importer) refuseOptions(`A ${importer.ending} file`, options);
      const steps = importer ? await importer.read(bytes) : this.#of(name).read(bytes, options);
      return await finishGently(steps, progress, slice);
    } catch (error) {
      throw new GableError(`Cannot open "${name}". ${messageOf(error)}`, { cause: error });
    } finally {
      progress(1);
    }
  }

  encode(name: string, map: GableMap): Written {
    try {
      return this.#of(name).write(map);
    } catch (error) {
      throw new GableError(`Cannot save "${name}". ${messageOf(error)}`, { cause: error });
    }
  }

  /** A format that can also write has the first claim to its ending. */
  #importerOf(name: string): MapImporter | undefined {
    const matches = ({ ending }: { ending: string }) => ending === endingOf(name);
    return this.all.some(matches) ? undefined : this.importers.items.find(matches);
  }

  #of(name: string): MapFormat {
    const ending = endingOf(name);
    const format = this.all.find((one) => one.ending === ending);
    if (format) return format;
    if (this.#importerOf(name)) throw new GableError(`A ${ending} file can be opened, but not written.`);
    const known = [...this.all, ...this.importers.items].map((one) => one.ending);
    throw new GableError(`No plugin in this build knows the ending "${ending}". ${suggest(ending, known)}`);
  }
}
