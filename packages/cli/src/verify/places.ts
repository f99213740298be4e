/** Turns stacks from a bundle into files and lines, and says whose code each is. */
import { existsSync, readFileSync } from 'node:fs';
import { SourceMap, type SourceMapping } from 'node:module';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { engineFile } from '../config/plugin-files.ts';

export interface Place {
  /** The plugin in whose folder the code lies. */
  readonly plugin: string;
  /** Like `src/worker.ts:12`, from the current folder. */
  readonly text: string;
}

/** A variable of a plugin's, by its name in the bundle. */
export interface Declaration extends Place {
  readonly name: string;
  readonly isTopLevel: boolean;
}

/** The folder of each plugin's contract, by its id. */
export type Folders = Readonly<Record<string, string>>;

/** Lines and columns count from 0. */
interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

const FRAME = /((?:file|http):\/\/\S+?):(\d+):(\d+)/g;
const DECLARATION = /^(\s*)(?:let|const|var|class) ([\w$]+|\{[^}]*\}|\[[^\]]*\])/;
/** In `{ a, b: c }` the variables are `a` and `c`. */
const VARIABLE = /(?<![\w$])[A-Za-z_$][\w$]*(?![\w$:])/g;
const COMMENT = /^\s*(\/\/|\/\*(?! @__)|\*)/;
const ENGINE = ['@gable/core', '@gable/physics-worker', '@gable/render', '@gable/ui'];

const holds = (folder: string, file: string) =>
  file.startsWith(folder + sep) && !file.includes(`${sep}node_modules${sep}`, folder.length);

export class Places {
  readonly #bundle: string;
  /** Deepest first, since one plugin's folder may lie in another's. */
  readonly #folders: readonly (readonly [plugin: string, folder: string])[];
  readonly #engine = ENGINE.map((name) => dirname(engineFile(name)));
  readonly #maps = new Map<string, SourceMap | undefined>();

  /** `bundle` is the folder of the built files, which is also the root of a site. */
  constructor(bundle: string, folders: Folders) {
    this.#bundle = bundle;
    this.#folders = Object.entries(folders).sort(([, a], [, b]) => b.length - a.length);
  }

  /** The frames of a stack that lie in plugins' code, innermost first. */
  inPlugins(stack = ''): Place[] {
    return this.#sourcesOf(stack).flatMap((position) => this.#placeOf(position) ?? []);
  }

  /** The innermost frame in this plugin's code. */
  within(plugin: string, stack: string | undefined): string | undefined {
    return this.inPlugins(stack).find((place) => place.plugin === plugin)?.text;
  }

  /** The plugin that made a call itself, or through a library. A call that the engine made for it is not its own. */
  callerOf(stack: string): Place | undefined {
    for (const position of this.#sourcesOf(stack)) {
      if (this.#engine.some((folder) => holds(folder, position.file))) return undefined;
      const place = this.#placeOf(position);
      if (place) return place;
    }
    return undefined;
  }

  /** The variables that plugins declare in one of the bundle's files. The bundler starts a line with each. */
  declarationsIn(name: string): Declaration[] {
    const file = join(this.#bundle, name);
    const lines = readFileSync(file, 'utf8').split('\n');
    return lines.flatMap((text, line) => {
      const [start, indent, pattern = ''] = DECLARATION.exec(text) ?? [];
      const source = start === undefined ? undefined : this.#sourceOf({ file, line, column: start.length - 1 }, true);
      const place = source && this.#placeOf(source);
      const names = pattern.match(VARIABLE) ?? [];
      return place ? names.map((variable) => ({ ...place, name: variable, isTopLevel: indent === '' })) : [];
    });
  }

  /** The lines of plugins' code in one of the bundle's files that have this pattern, other than comments. */
  matchesIn(name: string, pattern: RegExp): (Place & { readonly matched: string })[] {
    const file = join(this.#bundle, name);
    const lines = readFileSync(file, 'utf8').split('\n');
    return lines.flatMap((text, line) => {
      const found = COMMENT.test(text) ? null : pattern.exec(text);
      const source = found && this.#sourceOf({ file, line, column: found.index + found[0].length - 1 }, true);
      const place = source && this.#placeOf(source);
      return place ? [{ ...place, matched: found[0] }] : [];
    });
  }

  #sourcesOf(stack: string): Position[] {
    return Array.from(stack.matchAll(FRAME)).flatMap(([, address, line, column]) => {
      const url = new URL(address!);
      const file = url.protocol === 'file:' ? fileURLToPath(url) : join(this.#bundle, url.pathname);
      const position = { file, line: Number(line) - 1, column: Number(column) - 1 };
      // Node runs the engine's main thread and this command from their own files.
      return file.startsWith(this.#bundle) ? (this.#sourceOf(position) ?? []) : position;
    });
  }

  #placeOf(position: Position): Place | undefined {
    const [plugin] = this.#folders.find(([, folder]) => holds(folder, position.file)) ?? [];
    if (plugin === undefined) return undefined;
    // A plugin that was compiled may have a map of its own, to its TypeScript.
    const written = this.#sourceOf(position);
    const { file, line } = written && existsSync(written.file) ? written : position;
    return { plugin, text: `${relative(process.cwd(), file).replaceAll(sep, '/')}:${line + 1}` };
  }

  /** With `exactly`, a line that the bundler wrote itself has no source. Otherwise it counts as the line before. */
  #sourceOf({ file, line, column }: Position, exactly = false): Position | undefined {
    if (!this.#maps.has(file)) this.#maps.set(file, mapOf(file));
    const found: Partial<SourceMapping> = this.#maps.get(file)?.findEntry(line, column) ?? {};
    if (found.originalSource === undefined || (exactly && found.generatedLine !== line)) return undefined;
    const source = resolve(dirname(file), found.originalSource);
    return { file: source, line: found.originalLine!, column: found.originalColumn! };
  }
}

function mapOf(file: string): SourceMap | undefined {
  try {
    return new SourceMap(JSON.parse(readFileSync(`${file}.map`, 'utf8')));
  } catch {
    // Without a map that can be read, the file's own lines are reported.
    return undefined;
  }
}
