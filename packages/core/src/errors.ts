import { distance } from 'fastest-levenshtein';

/**
 * An error for bad input, whose message gives the cause and the fix. Thrown from a request handler or a console
 * command, it rejects only that call. Any other error there, and any error elsewhere, stops the plugin.
 *
 * @example
 * ```ts
 * throw new GableError('There is no door here. Stand in front of one first.');
 * ```
 */
export class GableError extends Error {
  /** It is `GableError`, except in a subclass. */
  override name = 'GableError';
}

/**
 * What a request rejects with when it can no longer be answered, because a plugin stopped or the world was replaced. It
 * need not be caught: no plugin is stopped for it.
 */
export class Cancelled extends GableError {
  /** It is always `Cancelled`. */
  override name = 'Cancelled';
}

/** Gives the message of whatever was thrown. What is not an `Error` is turned into text. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A value as an error message shows it: short, and with strings quoted. */
export function show(value: unknown): string {
  const text = Array.isArray(value) ? `[${value.slice(0, 7).map(showFlat).join(', ')}]` : showFlat(value);
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}

function showFlat(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  return typeof value === 'object' && value !== null ? (Array.isArray(value) ? '[...]' : 'an object') : String(value);
}

/**
 * Gives a sentence to follow "There is no such name" in an error: the likely spelling, or else the choices.
 *
 * @example
 * ```ts
 * suggest('stoen', ['stone', 'grass']); // 'Did you mean "stone"?'
 * ```
 */
export function suggest(name: string, known: Iterable<string>): string {
  const names = [...known];
  if (names.length === 0) return 'There are none.';
  const gap = (other: string) => distance(name.toLowerCase(), other.toLowerCase());
  const nearest = names.reduce((best, other) => (gap(other) < gap(best) ? other : best));
  if (gap(nearest) <= Math.max(2, name.length / 3)) return `Did you mean "${nearest}"?`;
  return `The choices are ${names.slice(0, 16).join(', ')}${names.length > 16 ? ' and more' : ''}.`;
}
