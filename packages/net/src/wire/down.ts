/** The packets that the server sends. */
import type { Down } from '../protocol.ts';
import { BitReader, BitWriter, malformed } from './bits.ts';
import { pooledBytes } from './pool.ts';
import { readValue, writeValue } from './values.ts';

const SNAPSHOT = 1;
const OTHER = 2;

export function encodeDown(down: Down): Uint8Array {
  if (down.kind === 'snapshot') {
    const packet = pooledBytes(down.bytes.length + 1);
    packet[0] = SNAPSHOT;
    packet.set(down.bytes, 1);
    return packet;
  }
  const writer = new BitWriter();
  writer.bits(OTHER, 8);
  writeValue(writer, down, down.kind === 'welcome' ? 'lasting' : 'shared');
  return writer.take();
}

/** A snapshot's bytes are a copy, so they can go to a worker without the socket's buffer. */
export function decodeDown(bytes: Uint8Array): Down {
  const reader = new BitReader(bytes);
  const kind = reader.bits(8);
  if (kind === SNAPSHOT) return { kind: 'snapshot', bytes: new Uint8Array(bytes.subarray(1)) };
  if (kind !== OTHER) throw malformed('It is of no known kind.');
  return readValue(reader) as Down;
}
