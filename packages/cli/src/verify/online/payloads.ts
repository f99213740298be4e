/** Makes up awkward payloads that a port's schema lets through. */
import { inspect } from 'node:util';

type Schema = (payload: unknown) => unknown;
type Path = readonly string[];

const MOST_TRIES = 6000;
const MOST_PAYLOADS = 60;
const DEEPEST = 3;
/** Of a long list, only so many items are varied. */
const MOST_ITEMS = 3;

const NUMBERS = [0, 1, -1, 0.5, 999_999, 1e12, NaN, Infinity];
const TEXTS = ['', 'stone', '#ff8800', 'constructor', 'x'.repeat(200)];
const LISTS = [[], [0, -1, 0], [0, 0, 0], [999_999, 999_999, 999_999]];
const AWKWARD: readonly unknown[] = [...NUMBERS, ...TEXTS, ...LISTS, {}, true, null, undefined];

const isObject = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || (value !== null && value !== undefined && Object.getPrototypeOf(value) === Object.prototype);

export const shownPayload = (payload: unknown): string =>
  inspect(payload, { depth: DEEPEST, breakLength: Infinity, maxStringLength: 30, maxArrayLength: 8 });

/** A stand-in for the value that notes the paths which are read in it, also those of fields that it lacks. */
function noting(value: unknown, path: Path, paths: Map<string, Path>): unknown {
  paths.set(path.join('.'), path);
  if (!isObject(value) || path.length === DEEPEST) return value;
  return new Proxy(value, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof key === 'symbol') return member;
      const isItem = Number(key) < MOST_ITEMS;
      const isField = Array.isArray(target) ? isItem : !(key in Object.prototype);
      return isField ? noting(member, [...path, key], paths) : member;
    },
  });
}

/** The paths that the schema reads, and those that the payload has and that it may hand on unread. */
function pathsIn(payload: unknown, schema: Schema): Path[] {
  const paths = new Map<string, Path>();
  const noted = noting(structuredClone(payload), [], paths);
  const readAll = (value: unknown, depth: number): unknown =>
    isObject(value) && depth < DEEPEST && Object.values(value).map((part) => readAll(part, depth + 1));
  readAll(noted, 0);
  attempt(schema, noted);
  return [...paths.values()];
}

function withValue(whole: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined || !isObject(whole)) return value;
  const copy = Array.isArray(whole) ? [...whole] : { ...whole };
  return Object.assign(copy, { [key]: withValue(whole[key], rest, value) });
}

/** A refusal is known by the line that made it and by what it names first. The rest of its text tends to show the value. */
function attempt(schema: Schema, payload: unknown): { value: unknown } | { refusal: string; message: string } {
  try {
    return { value: schema(payload) };
  } catch (error) {
    const { message = '', stack = '' } = Object(error) as Partial<Error>;
    const frames = stack.split('\n    at ').slice(1, 6);
    return { refusal: `${message.split(' ')[0]} ${frames.join()}`, message };
  }
}

/** The words that a refusal of `check.choice` offers. */
function choicesIn(message: string): string[] {
  const [, listed, guessed] = /The choices are (.+)\.$|Did you mean "(.+)"\?/.exec(message) ?? [];
  return (listed ?? guessed)?.split(', ') ?? [];
}

/**
 * Gives what the schema makes of the payloads that it takes. Each is one of `examples`, or one part away from a payload
 * that was taken or was refused in a new way, so the search feels its way through the schema's checks. `near` are values
 * that mean something in this world, such as the sender's entity.
 */
export function payloadsFor(schema: Schema, examples: readonly unknown[], near: readonly unknown[]): unknown[] {
  const taken = new Map<string, unknown>();
  const refusals = new Set<string>();
  const leads: unknown[] = [];
  const choices = new Set<string>();
  let tries = 0;

  function consider(payload: unknown, isLead = false): void {
    tries++;
    const result = attempt(schema, structuredClone(payload));
    const isNew = 'value' in result ? taken.size === 0 : !refusals.has(result.refusal);
    if ('value' in result) taken.set(shownPayload(result.value), result.value);
    else refusals.add(result.refusal);
    if (isNew && 'message' in result) for (const choice of choicesIn(result.message)) choices.add(choice);
    if (isNew || isLead) leads.push(payload);
  }

  for (const example of [{}, ...examples.slice(0, 2)]) consider(example, true);
  while (leads.length > 0 && tries < MOST_TRIES) {
    // The latest lead is the one that got furthest.
    const lead = leads.pop();
    for (const path of pathsIn(lead, schema)) {
      for (const value of [...near, ...choices, ...AWKWARD]) consider(withValue(lead, path, value));
    }
  }
  const all = [...taken.values()];
  const stride = Math.max(1, all.length / MOST_PAYLOADS);
  return Array.from({ length: Math.min(all.length, MOST_PAYLOADS) }, (_, index) => all[Math.floor(index * stride)]);
}
