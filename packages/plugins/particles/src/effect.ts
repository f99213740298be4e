import { type OptionValues, type Vec3, ZERO, check, option } from '@gable/core';
import { PRESETS, type Preset } from './presets.ts';

/** Seconds. */
export const LONGEST_LIFE = 60;

function checkColours(name: string, value: unknown): string | readonly string[] {
  if (!Array.isArray(value)) return check.colour(name, value);
  if (value.length === 0) check.refuse(name, 'a colour, or a list of at least one', value);
  return check.list(name, value, 64).map((colour) => check.colour(name, colour));
}

function checkBlock(name: string, value: unknown): string | number | null {
  if (value === null || typeof value === 'string') return value;
  if (Number.isInteger(value) && (value as number) >= 0) return value as number;
  return check.refuse(name, "a block's name or its index in the palette", value);
}

function checkPlace(name: string, value: unknown): Vec3 | 'camera' | null {
  if (value === null) return null;
  return typeof value === 'string' ? check.choice(name, value, ['camera']) : check.vector(name, value);
}

/** The fields of an effect, with their defaults and ranges. */
const FIELDS = {
  /** The particles in a burst. */
  count: option.integer(12, { min: 0, max: 100_000 }),
  /** The particles that an emitter makes in a second. */
  rate: option.number(10, { min: 0, max: 100_000 }),
  /** Where an emitter is: a place, `camera` for whatever the camera looks at, or `null` to follow its entity. */
  at: option.custom<Vec3 | 'camera' | null>(null, checkPlace),
  /** Moves the place at which particles are born, in cells. */
  offset: option.vector(ZERO, { min: -256, max: 256 }),
  /** Turns an emitter's `offset` and `velocity` with the entity that it follows, as for an exhaust. */
  turns: option.boolean(false),
  /** The size of the box round that place in which they are born, in cells. */
  area: option.vector(ZERO, { min: 0, max: 256 }),
  /** Leaves out those that would be born under a solid block or a liquid, so that it does not rain in caves. */
  outdoors: option.boolean(false),

  /** The velocity that all begin with, in cells a second. */
  velocity: option.vector(ZERO, { min: -200, max: 200 }),
  /** The most speed that each gets on top of that, in a random direction. */
  spread: option.number(2, { min: 0, max: 200 }),
  /** Pulls them down, in cells a second squared. Below 0 they rise. */
  gravity: option.number(0, { min: -200, max: 200 }),
  /** How quickly the air slows them. At 1, they lose 63% of their speed in a second. */
  drag: option.number(0, { min: 0, max: 50 }),
  /** The velocity of that air, in cells a second. It does nothing without `drag`. */
  wind: option.vector(ZERO, { min: -200, max: 200 }),
  /** What they do at a solid block: `pass` through, `land` on it, or `vanish`, which they do at a liquid too. */
  collide: option.choice('pass', ['pass', 'land', 'vanish']),
  /** How long each lasts at most, in seconds. */
  life: option.number(1, { min: 0.01, max: LONGEST_LIFE }),

  /** A tumbling `cube`, a soft round `puff`, a `square` that faces the camera, or a `streak` along its way. */
  shape: option.choice('cube', ['cube', 'puff', 'square', 'streak']),
  /** The width of each at most, in cells. */
  size: option.number(0.15, { min: 0.001, max: 32 }),
  /** Multiplies its size by the end of its life. */
  grow: option.number(1, { min: 0, max: 100 }),
  /** The share by which each may be smaller than `size` and shorter-lived than `life`. */
  vary: option.number(0.4, { min: 0, max: 1 }),
  /** How fast a cube or a square turns at most, in radians a second. */
  spin: option.number(6, { min: 0, max: 100 }),
  /** A streak is as long as the way that it goes in this many seconds. */
  trail: option.number(0.04, { min: 0, max: 2 }),
  /** A colour as `#rrggbb`, or a list from which each takes one. */
  colour: option.custom<string | readonly string[]>('#ffffff', checkColours),
  /** The colour that each turns to by the end of its life. With `null` it keeps its own. */
  endColour: option.orNull(option.colour('#ffffff')),
  /**
   * A block's name or palette index. The particles then have its colours, or those of its textures, in place of
   * `colour`, and its glow and opacity. Air makes no particles.
   */
  block: option.custom<string | number | null>(null, checkBlock),
  /** From 0 to 1. Below 1, what is behind shows through. */
  opacity: option.number(1, { min: 0, max: 1 }),
  /** How much they shine by themselves. At 0 they are lit like anything else, and at 1 they are as bright by night. */
  glow: option.number(0, { min: 0, max: 1 }),
};

/** An effect with every field filled in. */
export type EffectFields = OptionValues<typeof FIELDS>;

/**
 * How particles are born, move and look. It is plain data. What it leaves out comes from its preset, or else has the
 * default that the manual lists.
 *
 * @example
 * ```ts
 * const magic: Effect = { preset: 'sparks', colour: ['#b48cff', '#6ad4ff'], gravity: -2 };
 * ```
 */
export interface Effect extends Partial<EffectFields> {
  /** The bundled effect that it starts from. By default there is none. */
  readonly preset?: Preset;
}

const NAMES = Object.keys(FIELDS) as (keyof EffectFields)[];
const KEYS = ['preset', ...NAMES];
const PRESET_NAMES = Object.keys(PRESETS) as Preset[];
const DEFAULTS = Object.fromEntries(NAMES.map((name) => [name, FIELDS[name].default])) as EffectFields;

/** Gives a copy that holds only what was given, which is what is saved and sent. */
export function checkEffect(given: unknown): Effect {
  const values = typeof given === 'string' ? { preset: given } : check.record('An effect', given);
  check.keys('An effect', values, KEYS);
  const named = NAMES.filter((name) => values[name] !== undefined);
  const fields = Object.fromEntries(named.map((name) => [name, FIELDS[name].parse(name, values[name])]));
  if (values.preset === undefined) return fields;
  return { preset: check.choice('preset', values.preset, PRESET_NAMES), ...fields };
}

export function checkEffects(given: unknown): Effect[] {
  return Array.isArray(given) ? check.list('The list of effects', given, 16).map(checkEffect) : [checkEffect(given)];
}

export function filledIn({ preset, ...fields }: Effect): EffectFields {
  return { ...DEFAULTS, ...(preset && PRESETS[preset]), ...fields };
}
