import * as check from '../check.ts';
import { GableError, messageOf, show, suggest } from '../errors.ts';
import type { Vec3 } from '../math.ts';

/** The words that a form shows for an option. */
export interface OptionWords {
  /** By default it is made from the option's name. */
  readonly label?: string;
  /** One or two sentences. */
  readonly help?: string;
}

export interface Option<T = unknown> extends Range, OptionWords {
  readonly default: T;
  /** Returns the value, or throws an error that starts with `name`. */
  readonly parse: (name: string, value: unknown) => T;
  readonly choices?: readonly string[];
  /** Tells a form which control to show. An option without a type is edited as JSON. */
  readonly type?: 'number' | 'integer' | 'vector' | 'boolean' | 'text' | 'colour' | 'choice';
  /** It may be `null`, and this is the value that a form starts from when it is not. */
  readonly unlessNull?: unknown;
}

export type Options = Readonly<Record<string, Option>>;
export type OptionValues<O extends Options> = { readonly [Name in keyof O]: O[Name]['default'] };
export type Values = Readonly<Record<string, unknown>>;

export interface Range {
  readonly min?: number;
  readonly max?: number;
}

/** The part of the Standard Schema interface that Gable calls. Zod, Valibot and ArkType schemas all have it. */
export interface Schema<T> {
  readonly '~standard': {
    readonly validate: (value: unknown) => SchemaResult<T> | Promise<SchemaResult<T>>;
  };
}
type SchemaResult<T> =
  | { readonly value: T; readonly issues?: undefined }
  | { readonly issues: readonly { readonly message: string }[] };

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

/** Options are plain data, so that a config, a map and the console can all set them. */
export const option = {
  number: (initial: number, { min, max }: Range = {}) =>
    typed('number', initial, (name, value) => check.number(name, value, min, max), min, max),
  integer: (initial: number, { min, max }: Range = {}) =>
    typed('integer', initial, (name, value) => check.integer(name, value, min, max), min, max),
  vector: (initial: Vec3, { min, max }: Range = {}) =>
    typed('vector', initial, (name, value) => check.vector(name, value, min, max), min, max),
  boolean: (initial: boolean) => typed('boolean', initial, check.boolean),
  text: (initial: string) => typed('text', initial, check.text),
  colour: (initial: string) => typed('colour', initial, check.colour),
  choice: <const T extends string>(initial: NoInfer<T>, choices: readonly T[]): Option<T> => ({
    ...typed('choice', initial, (name, value) => check.choice(name, value, choices)),
    choices,
  }),
  /** The same option, which may also be `null`, and is by default. */
  orNull: <T>(inner: Option<T>): Option<T | null> => ({
    ...inner,
    default: null,
    unlessNull: inner.default,
    parse: (name, value) => (value === null ? null : inner.parse(`${name}, unless it is null,`, value)),
  }),
  /** The same option, with words for forms. A form for a map's options puts those that have `help` first. */
  described: <T>(inner: Option<T>, words: OptionWords): Option<T> => ({ ...inner, ...words }),
  schema: <T>(initial: NoInfer<T>, schema: Schema<T>) =>
    custom<T>(initial, (name, value) => {
      const result = schema['~standard'].validate(value);
      if (result instanceof Promise) throw new GableError(`${name} has an asynchronous schema. Use a synchronous one.`);
      if (result.issues) throw new GableError(`${name} cannot be ${show(value)}: ${result.issues[0]?.message}`);
      return result.value;
    }),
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
