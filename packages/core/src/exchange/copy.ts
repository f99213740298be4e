import { GableError, messageOf } from '../errors.ts';

const NOT_PLAIN = Symbol('not plain');
/** Anything deeper or longer is left to `structuredClone`, which also knows what to do with cycles. */
const DEEPEST = 4;
const LONGEST = 16;

/** Most payloads are a few numbers, for which `structuredClone` takes fifty times as long as this. */
function copySmall(value: unknown, depth: number): unknown {
  if (typeof value !== 'object') return typeof value === 'function' || typeof value === 'symbol' ? NOT_PLAIN : value;
  if (value === null) return value;
  const kind: unknown = Object.getPrototypeOf(value);
  if (depth > DEEPEST || (kind !== Object.prototype && (kind !== Array.prototype || (value as []).length > LONGEST)))
    return NOT_PLAIN;
  const copy = (kind === Array.prototype ? (value as []).slice() : { ...value }) as Record<string, unknown>;
  let fields = 0;
  for (const key in value) {
    fields++;
    if (fields > LONGEST || key === '__proto__') return NOT_PLAIN;
    const part = copySmall((value as typeof copy)[key], depth + 1);
    if (part === NOT_PLAIN) return part;
    copy[key] = part;
  }
  return copy;
}

/**
 * Copies a payload when it is sent. The sender may then reuse it, and one that cannot cross threads fails in its
 * sender's call, instead of taking the whole exchange with it.
 */
export function copyPayload<T>(plugin: string, port: string, payload: T, transfer?: ArrayBufferLike[]): T {
  try {
    const small = transfer ? NOT_PLAIN : copySmall(payload, 0);
    return small === NOT_PLAIN
      ? structuredClone(payload, transfer && { transfer: transfer as ArrayBuffer[] })
      : (small as T);
  } catch (error) {
    throw new GableError(
      `Port "${plugin}.${port}" was given what cannot cross threads. Send plain data. ${messageOf(error)}`,
    );
  }
}
