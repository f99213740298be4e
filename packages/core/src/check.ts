/**
 * Checks for values that come from outside, such as a port's payload or a custom option. Each takes a name and a value.
 * It returns the value with its type, or throws a `GableError` that starts with the name.
 *
 * @example
 * ```ts
 * const parseLives = (value: unknown) => check.integer('lives', value, 1, 9);
 * ```
 *
 * @module
 */

import { GableError, show, suggest } from './errors.ts';
import { DEEPEST_JSON, WORLD_LIMIT } from './limits.ts';
import { AXES, type Box, type Quat, type Ray, type Vec3, length, normalize } from './math.ts';
import { normalizeQuat, quatLength } from './rotation.ts';

export { WORLD_LIMIT };

/** Throws a `GableError` that reads "NAME must be EXPECTED, not VALUE." */
export function refuse(name: string, expected: string, value: unknown): never {
  throw new GableError(`${name} must be ${expected}, not ${show(value)}.`);
}

/** Accepts a number from `min` to `max`, which are ±1,000,000 by default. It refuses `NaN`. */
export function number(name: string, value: unknown, min = -WORLD_LIMIT, max = WORLD_LIMIT): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  return refuse(name, `a number from ${min} to ${max}`, value);
}

/** Accepts a whole number from `min` to `max`, which are ±1,000,000 by default. */
export function integer(name: string, value: unknown, min = -WORLD_LIMIT, max = WORLD_LIMIT): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return value as number;
  return refuse(name, `a whole number from ${min} to ${max}`, value);
}

/** Accepts only `true` and `false`. */
export const boolean = (name: string, value: unknown): boolean =>
  typeof value === 'boolean' ? value : refuse(name, 'true or false', value);

/** Accepts any string. */
export const text = (name: string, value: unknown): string =>
  typeof value === 'string' ? value : refuse(name, 'text', value);

/** Accepts an array of at most `most` entries, or of any length by default. It does not check the entries. */
export const list = (name: string, value: unknown, most = Infinity): unknown[] => {
  if (!Array.isArray(value)) refuse(name, 'a list', value);
  if (value.length > most) throw new GableError(`${name} has ${value.length} entries; the limit is ${most}.`);
  return value;
};

/** Accepts an object that is not an array or `null`. It does not check the fields. */
export function record(name: string, value: unknown): Record<string, unknown> {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  return refuse(name, 'an object', value);
}

/** Refuses a key that is not among the known ones, which is nearly always a typing slip. */
export function keys(name: string, value: object, known: readonly string[]): void {
  for (const key in value) {
    if (!known.includes(key)) throw new GableError(`${name} has no field "${key}". ${suggest(key, known)}`);
  }
}

/** Accepts one of `choices`. The error suggests the nearest of them. */
export function choice<const T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw new GableError(`${name} cannot be ${show(value)}. ${suggest(String(value), choices)}`);
}

/** Accepts a colour written as `#rrggbb`, and returns it in lower case. */
export function colour(name: string, value: unknown): string {
  if (typeof value === 'string' && /^#[\da-f]{6}$/i.test(value)) return value.toLowerCase();
  return refuse(name, 'a colour such as "#e8a33d"', value);
}

/** Accepts three numbers, each from `min` to `max` (±1,000,000 by default), and returns a copy. */
export function vector(name: string, value: unknown, min = -WORLD_LIMIT, max = WORLD_LIMIT): Vec3 {
  if (Array.isArray(value) && value.length === 3) {
    const [x, y, z] = value as number[];
    if (within(x, min, max) && within(y, min, max) && within(z, min, max)) return [x, y, z];
  }
  return refuse(name, `three numbers from ${min} to ${max}`, value);
}

const within = (value: unknown, min: number, max: number): value is number =>
  typeof value === 'number' && value >= min && value <= max;

/** Accepts three whole numbers within the world's limit, and returns a copy. */
export function cell(name: string, value: unknown): Vec3 {
  const point = vector(name, value);
  return point.every(Number.isInteger) ? point : refuse(name, 'three whole numbers', value);
}

/**
 * Accepts `{ min, max }` where `max` is nowhere below `min`. Pass {@link cell} as `corner` to ask for whole numbers.
 */
export function box(name: string, value: unknown, corner = vector): Box {
  const given = record(name, value);
  const min = corner(`${name}.min`, given.min);
  const max = corner(`${name}.max`, given.max);
  if (AXES.some((axis) => min[axis] > max[axis])) refuse(`${name}.max`, `at least ${show(min)} on each axis`, max);
  return { min, max };
}

/** Accepts three numbers that are not all zero, and returns them scaled to unit length. */
export function direction(name: string, value: unknown): Vec3 {
  const given = vector(name, value, -1e12, 1e12);
  return length(given) > 1e-12 ? normalize(given) : refuse(name, 'longer than zero', value);
}

/** Accepts a ray, and returns it with a direction of unit length. */
export const ray = (value: Ray): Ray => ({
  origin: vector('origin', record('the ray', value).origin),
  direction: direction('direction', value.direction),
});

/** Accepts a quaternion `[x, y, z, w]` that is not all zero, and returns it at unit length. */
export function rotation(name: string, value: unknown): Quat {
  if (Array.isArray(value) && value.length === 4 && value.every((part) => within(part, -1e6, 1e6))) {
    const given = value as unknown as Quat;
    if (quatLength(given) > 1e-6) return normalizeQuat(given);
  }
  return refuse(name, 'a quaternion [x, y, z, w] that is not all zero', value);
}

/**
 * Accepts plain data that a save keeps unchanged: `null`, booleans, finite numbers, strings, and arrays and plain
 * objects of those, nested at most 64 deep.
 */
export function json<T>(name: string, value: T, depth = 0): T {
  if (depth > DEEPEST_JSON) throw new GableError(`${name} is nested more than ${DEEPEST_JSON} deep.`);
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value;
  if (Array.isArray(value)) {
    for (const part of value) json(name, part, depth + 1);
    return value;
  }
  if (!isPlainObject(value)) refuse(name, 'plain JSON data throughout', value);
  for (const part of Object.values(value)) {
    if (part !== undefined) json(name, part, depth + 1);
  }
  return value;
}

function isPlainObject(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}
