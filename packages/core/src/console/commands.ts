import { GableError, suggest } from '../errors.ts';
import type { Dispose } from '../plugin/ports.ts';
import type { Scope } from '../plugin/scope.ts';
import type { Arg } from './args.ts';

/** The types of the parsed values of a command's arguments, in order. */
type ValuesOf<Args extends readonly Arg<unknown>[]> = {
  -readonly [I in keyof Args]: Args[I] extends Arg<infer T> ? T : never;
};

/** A console command, for `ctx.command`. */
export interface Command<Args extends readonly Arg<unknown>[] = readonly Arg<unknown>[]> {
  /** One line that says what it does, which `help` shows. */
  readonly help: string;
  /** Its arguments in order, each made with {@link arg}. By default it takes none. */
  readonly args?: Args;
  /** Gives way to another plugin's command of the same name, so that adding it to a released plugin breaks no game. */
  readonly yields?: boolean;
  /**
   * Does the work, given the parsed arguments. What it returns or resolves to is the answer. Throw a `GableError` to
   * refuse.
   */
  run(...values: ValuesOf<Args>): unknown;
  /** Says what it did, for a person at the console. It is given the answer and the arguments. Without it, the answer is shown. */
  say?(answer: unknown, ...values: ValuesOf<Args>): string | undefined;
}

/** A command's answer, and what it did in words if it can say. */
export interface Outcome {
  /** What the command's `run` returned, or `null` if it returned nothing. */
  readonly answer: unknown;
  /** What the command's `say` returned, if it has one. */
  readonly words: string | undefined;
}

/** Describes a console command, as `ctx.commands()` lists it. */
export interface CommandInfo {
  /** The word that runs it. */
  readonly name: string;
  /** Its name and its arguments, with optional ones in square brackets. */
  readonly usage: string;
  /** One line that says what it does. */
  readonly help: string;
  /** The id of the plugin that added it. */
  readonly plugin: string;
}

interface Entry extends CommandInfo {
  readonly args: readonly Arg<unknown>[];
  readonly run: (...values: unknown[]) => unknown;
  readonly say: (answer: unknown, values: unknown[]) => string | undefined;
}

export const isBlankOrComment = (line: string): boolean => /^\s*(#|$)/.test(line);

/** Splits at spaces. A word that starts with a double quote runs to the next one; `\"` is a quote inside it. */
export function splitWords(line: string): string[] {
  const words: string[] = [];
  for (const [whole, quoted] of line.matchAll(/"((?:\\"|[^"])*)"(?=\s|$)|\S+/g)) {
    if (quoted === undefined && whole.startsWith('"')) throw new GableError(`The quote at ${whole} is never closed.`);
    if (quoted === undefined && whole === '#') break;
    words.push(quoted?.replaceAll('\\"', '"') ?? whole);
  }
  return words;
}

export class Commands {
  readonly #firm = new Map<string, Entry>();
  readonly #yielding = new Map<string, Entry>();

  get #entries(): Map<string, Entry> {
    return new Map([...this.#yielding, ...this.#firm]);
  }

  add(scope: Scope, name: string, command: Command): Dispose {
    const peers = command.yields ? this.#yielding : this.#firm;
    const other = peers.get(name)?.plugin;
    if (other)
      throw new GableError(`Plugins "${other}" and "${scope.id}" both define the command "${name}". Rename one.`);
    const { args = [], help } = command;
    const usage = [name, ...args.map((one) => one.usage)].join(' ');
    const run = scope.answering(`command ${name}`, (...values: unknown[]) => command.run(...values));
    const say = scope.guard(`command ${name}`, (answer: unknown, values: unknown[]) =>
      command.say?.(answer, ...values),
    );
    peers.set(name, { name, usage, help, plugin: scope.id, args, run, say });
    return scope.onDispose(() => peers.delete(name));
  }

  list(): CommandInfo[] {
    const entries = [...this.#entries.values()].sort((a, b) => a.name.localeCompare(b.name));
    return entries.map(({ name, usage, help, plugin }) => ({ name, usage, help, plugin }));
  }

  async run(line: string): Promise<unknown> {
    if (isBlankOrComment(line)) return null;
    const { entry, values } = this.#parse(line);
    return (await entry.run(...values)) ?? null;
  }

  async runInWords(line: string): Promise<Outcome> {
    if (isBlankOrComment(line)) return { answer: null, words: undefined };
    const { entry, values } = this.#parse(line);
    const answer = (await entry.run(...values)) ?? null;
    return { answer, words: entry.say(answer, values) };
  }

  #parse(line: string): { entry: Entry; values: unknown[] } {
    const [name, ...words] = splitWords(line) as [string, ...string[]];
    const entry = this.#firm.get(name) ?? this.#yielding.get(name);
    if (!entry)
      throw new GableError(`There is no command "${name}". ${suggest(name, this.#entries.keys())} "help" lists them.`);

    const values = entry.args.map(({ usage, words: wanted, optional, parse }) => {
      if (words.length === 0 && optional) return undefined;
      if (words.length < (wanted === Infinity ? 1 : wanted))
        throw new GableError(`${usage} is missing. Write: ${entry.usage}`);
      return parse(words.splice(0, wanted));
    });
    if (words.length > 0) throw new GableError(`"${words.join(' ')}" is too much. Write: ${entry.usage}`);
    return { entry, values };
  }
}
