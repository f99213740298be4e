import { GableError, messageOf, suggest } from '../errors.ts';
import { Registry } from '../plugin/hooks.ts';
import type { Values } from '../plugin/options.ts';
import type { GableMap } from './map.ts';
import { readMapInSteps } from './read.ts';
import { type Steps, finishGently } from './steps.ts';
import { writeMap } from './write.ts';

/** Where named files come from and go to: the disk in Node; the web and downloads in a browser. */
export interface Files {
  read(name: string): Promise<Uint8Array>;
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

export interface Written {
  readonly contents: string | Uint8Array;
  /** What the format could not carry, in sentences. */
  readonly lost: readonly string[];
}

/** A kind of file that holds a map. Throw a `GableError` that says what is wrong; the file's name is added to it. */
export interface MapFormat {
  /** With its dot, in lower case. */
  readonly ending: string;
  read(bytes: Uint8Array, options: Values): Steps<GableMap>;
  write(map: GableMap): Written;
}

/** A kind of file that is only opened, never written, and takes no options. Its errors are those of a `MapFormat`. */
export interface MapImporter {
  /** With its dot, in lower case. */
  readonly ending: string;
  /** It may wait before its steps begin, to fetch its own code or to unpack the file. */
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
