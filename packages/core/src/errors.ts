import { distance } from 'fastest-levenshtein';

/**
 * A refusal: the input was bad, and the message gives the cause and the fix.
 * Thrown from a request handler or a console command it only rejects that call; any other error stops the plugin.
 */
export class GableError extends Error {
  override name = 'GableError';
}

/** A request that ended unanswered because a plugin stopped or the world was replaced. Nobody is at fault. */
export class Cancelled extends GableError {
  override name = 'Cancelled';
}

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

/** The sentence that follows "there is no such name": the likely spelling, or else the choices. */
export function suggest(name: string, known: Iterable<string>): string {
  const names = [...known];
  if (names.length === 0) return 'There are none.';
  const gap = (other: string) => distance(name.toLowerCase(), other.toLowerCase());
  const nearest = names.reduce((best, other) => (gap(other) < gap(best) ? other : best));
  if (gap(nearest) <= Math.max(2, name.length / 3)) return `Did you mean "${nearest}"?`;
  return `The choices are ${names.slice(0, 16).join(', ')}${names.length > 16 ? ' and more' : ''}.`;
}
