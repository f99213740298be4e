import * as check from '../check.ts';
import type { Vec3 } from '../math.ts';
import type { Range } from '../plugin/options.ts';

/** One argument of a console command. Make one with {@link arg}. */
export interface Arg<T> {
  /** How `help` and error messages write it, such as `X Y Z`. */
  readonly usage: string;
  /** How many words it takes. */
  readonly words: number;
  /** Whether it may be left out at the end of the line. False by default. */
  readonly optional?: boolean;
  /** Turns its words into the value that `run` is given, or throws a `GableError`. */
  parse(words: readonly string[]): T;
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const numeric = (word: string | undefined) => (DECIMAL.test(word ?? '') ? Number(word) : word);

const single = <T>(usage: string, parse: (word: string) => T): Arg<T> => ({
  usage,
  words: 1,
  parse: ([word]) => parse(word!),
});

function triple(usage: string, part: (name: string, value: unknown) => number): Arg<Vec3> {
  const names = usage.split(' ');
  const parse = (words: readonly string[]) => words.map((word, axis) => part(names[axis] ?? usage, numeric(word)));
  return { usage, words: 3, parse: (words) => parse(words) as unknown as Vec3 };
}

/**
 * Makes the `args` of a console command. Each function takes the name that `help` and error messages show.
 *
 * @example
 * ```ts
 * ctx.command('drop', {
 *   help: 'Drops a ball',
 *   args: [arg.vector('X Y Z'), arg.optional(arg.number('RADIUS', { min: 0.1, max: 4 }))],
 *   run: (position, radius = 0.5) => ctx.physics.spawn({ kind: 'dynamic', shape: { type: 'ball', radius }, position }),
 * });
 * ```
 */
export const arg = {
  /** One word, or several in double quotes. */
  text: (name: string) => single(name, (word) => word),
  /** A number, within ±1,000,000 unless a range is given. */
  number: (name: string, { min, max }: Range = {}) =>
    single(name, (word) => check.number(name, numeric(word), min, max)),
  /** A whole number, within ±1,000,000 unless a range is given. */
  integer: (name: string, { min, max }: Range = {}) =>
    single(name, (word) => check.integer(name, numeric(word), min, max)),
  /** One word out of a list. */
  choice: <const T extends string>(name: string, choices: readonly T[]) =>
    single(choices.join('|'), (word) => check.choice(name, word, choices)),
  /** Three numbers, with names like `'X Y Z'`. */
  vector: (names: string, { min, max }: Range = {}) =>
    triple(names, (name, value) => check.number(name, value, min, max)),
  /** Three whole numbers, with names like `'X Y Z'`. */
  cell: (names: string) => triple(names, check.integer),
  /** All the words that are left. There must be at least one. */
  rest: (name: string): Arg<readonly string[]> => ({ usage: name, words: Infinity, parse: (words) => words }),
  /** Lets an argument be left out, and then gives `undefined`. Put optional arguments last. */
  optional: <T>(inner: Arg<T>): Arg<T | undefined> => ({ ...inner, usage: `[${inner.usage}]`, optional: true }),
};

/** A value typed as words: JSON where it is JSON, several numbers as a list, and otherwise text. */
export function valueOf(words: readonly string[]): unknown {
  if (words.every((word) => DECIMAL.test(word))) return words.length > 1 ? words.map(Number) : Number(words[0]);
  try {
    return JSON.parse(words.join(' '));
  } catch {
    return words.join(' ');
  }
}
