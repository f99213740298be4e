import * as check from '../check.ts';
import { GableError, messageOf, show, suggest } from '../errors.ts';
import type { Vec3 } from '../math.ts';

/** The words that a form shows for an option. */
export interface OptionWords {
  /** The option's title. By default it is made from the option's name. */
  readonly label?: string;
  /** One or two sentences that explain the option. */
  readonly help?: string;
}

/** The definition of one of a plugin's settings. Make one with {@link option}. */
export interface Option<T = unknown> extends Range, OptionWords {
  /** The value that it has unless a config, a map or a running game sets another. */
  readonly default: T;
  /** Checks a value and returns it, or throws an error whose message starts with `name`. */
  readonly parse: (name: string, value: unknown) => T;
  /** The allowed values, for an option of the type `choice`. */
  readonly choices?: readonly string[];
  /** Tells a form which control to show. An option without a type is edited as JSON. */
  readonly type?: 'number' | 'integer' | 'vector' | 'boolean' | 'text' | 'colour' | 'choice';
  /** This is set only on an option that may be `null`. A form starts from this value when the user turns it on. */
  readonly unlessNull?: unknown;
}

/** A plugin's option definitions, by name. */
export type Options = Readonly<Record<string, Option>>;
/** The type of the values of some option definitions, by name. */
export type OptionValues<O extends Options> = { readonly [Name in keyof O]: O[Name]['default'] };
/** Option values by name, where their types are not known. */
export type Values = Readonly<Record<string, unknown>>;

/** The limits of a number. Both ends are allowed. */
export interface Range {
  /** The least value. It is -1,000,000 by default. */
  readonly min?: number;
  /** The greatest value. It is 1,000,000 by default. */
  readonly max?: number;
}

/** The part of the Standard Schema interface that Gable calls. Zod, Valibot and ArkType schemas all have it. */
export interface Schema<T> {
  /** The property by which a library declares that it follows Standard Schema. */
  readonly '~standard': {
    /** Checks a value. Gable refuses a schema that answers with a promise. */
    readonly validate: (value: unknown) => SchemaResult<T> | Promise<SchemaResult<T>>;
  };
}
/** What a schema says of a value: that it is good, or what is wrong with it. */
type SchemaResult<T> =
  | {
      /** The accepted value, which the schema may have converted. */
      readonly value: T;
      /** It is absent when the value is good. */
      readonly issues?: undefined;
    }
  | {
      /** What is wrong. Gable reports the first. */
      readonly issues: readonly {
        /** The fault, in words. */
        readonly message: string;
      }[];
    };

/** Makes an option from its default and the function that checks its values. */
const custom = <T>(initial: T, parse: Option<T>['parse']): Option<T> => ({ default: initial, parse });

function typed<T>(
  type: NonNullable<Option['type']>,
  initial: T,
  parse: Option<T>['parse'],
  min?: number,
  max?: number,
): Option<T> {
  return { default: initial, parse, type, ...(min !== undefined && { min }), ...(max !== undefined && { max }) };
}

/**
 * Makes the entries of a contract's `options`. Each function takes the default first. Values are plain JSON data, so
 * that a config, a map and the console can all set them, and each is checked when it is set.
 *
 * @example
 * ```ts
 * const options = {
 *   speed: option.number(6, { min: 0, max: 50 }),
 *   mode: option.choice('easy', ['easy', 'hard']),
 *   tint: option.described(option.colour('#e8a33d'), { help: 'The colour of the trail.' }),
 * };
 * ```
 */
export const option = {
  /** A number, within ±1,000,000 unless a range is given. */
  number: (initial: number, { min, max }: Range = {}) =>
    typed('number', initial, (name, value) => check.number(name, value, min, max), min, max),
  /** A whole number, within ±1,000,000 unless a range is given. */
  integer: (initial: number, { min, max }: Range = {}) =>
    typed('integer', initial, (name, value) => check.integer(name, value, min, max), min, max),
  /** Three numbers. The range applies to each of them. */
  vector: (initial: Vec3, { min, max }: Range = {}) =>
    typed('vector', initial, (name, value) => check.vector(name, value, min, max), min, max),
  /** `true` or `false`. */
  boolean: (initial: boolean) => typed('boolean', initial, check.boolean),
  /** Any string. */
  text: (initial: string) => typed('text', initial, check.text),
  /** An sRGB colour, written as `#rrggbb`. */
  colour: (initial: string) => typed('colour', initial, check.colour),
  /** One of a list of strings. */
  choice: <const T extends string>(initial: NoInfer<T>, choices: readonly T[]): Option<T> => ({
    ...typed('choice', initial, (name, value) => check.choice(name, value, choices)),
    choices,
  }),
  /** Lets an option also be `null`, which becomes its default. */
  orNull: <T>(inner: Option<T>): Option<T | null> => ({
    ...inner,
    default: null,
    unlessNull: inner.default,
    parse: (name, value) => (value === null ? null : inner.parse(`${name}, unless it is null,`, value)),
  }),
  /** Adds a label or help text, which forms show. A form for a map's options puts those that have `help` first. */
  described: <T>(inner: Option<T>, words: OptionWords): Option<T> => ({ ...inner, ...words }),
  /** Any JSON value that a synchronous Standard Schema accepts, such as one from Zod, Valibot or ArkType. */
  schema: <T>(initial: NoInfer<T>, schema: Schema<T>) =>
    custom<T>(initial, (name, value) => {
      const result = schema['~standard'].validate(value);
      if (result instanceof Promise) throw new GableError(`${name} has an asynchronous schema. Use a synchronous one.`);
      if (result.issues) throw new GableError(`${name} cannot be ${show(value)}: ${result.issues[0]?.message}`);
      return result.value;
    }),
  /**
   * Any JSON value that your own function accepts. `parse` returns the value, or throws an error that starts with
   * `name`, as the functions of {@link check} do.
   */
  custom,
};

export const defaultsOf = <O extends Options>(options: O): OptionValues<O> =>
  Object.fromEntries(Object.entries(options).map(([name, spec]) => [name, spec.default])) as OptionValues<O>;

/** Checks some of a plugin's options. */
export function parseOptions({ id, options }: { id: string; options: Options }, given: Values): Values {
  const parsed: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(check.record(`The options of "${id}"`, given))) {
    if (!Object.hasOwn(options, name)) {
      throw new GableError(`Plugin "${id}" has no option "${name}". ${suggest(name, Object.keys(options))}`);
    }
    if (value === undefined) continue;
    try {
      parsed[name] = check.json(`${id}.${name}`, options[name]!.parse(`${id}.${name}`, value));
    } catch (error) {
      throw new GableError(`Option ${messageOf(error)}`);
    }
  }
  return parsed;
}
