/** Unpacks a file's NBT, and reads fields of it with errors that name them. */
import { type Tag, decode } from '@enginehub/nbt-ts';
import { GableError } from '@gable/core';
import { Buffer } from 'buffer';

export type Compound = ReadonlyMap<string, Tag>;

const LARGEST_UNPACKED = 128 * 2 ** 20;
/** Each tag becomes an object, so a small file of very many could use up the memory. Arrays of cells do not count. */
const MOST_READS = 10_000_000;
const COUNTED_READS = ['readInt8', 'readUInt8', 'readInt16BE', 'readUInt16BE', 'readInt32BE', 'readFloatBE'] as const;

export const damaged = (cause: string) => new GableError(`It is damaged: ${cause}.`);

async function unpack(bytes: Uint8Array): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  let size = 0;
  function write(part: Uint8Array): void {
    size += part.length;
    if (size > LARGEST_UNPACKED)
      throw new GableError(`It unpacks to more than ${LARGEST_UNPACKED >> 20} MiB, which is the limit.`);
    parts.push(part);
  }
  const packed = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
  await packed.pipeThrough(new DecompressionStream('gzip')).pipeTo(new WritableStream({ write }));
  return Buffer.concat(parts);
}

function limitReads(buffer: Buffer): void {
  let reads = 0;
  for (const name of COUNTED_READS) {
    const read = buffer[name].bind(buffer);
    buffer[name] = (offset: number) => {
      reads++;
      if (reads > MOST_READS) throw new GableError('It holds too much besides its blocks. Save it without entities.');
      return read(offset);
    };
  }
}

export async function readNbt(bytes: Uint8Array): Promise<Compound> {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  if (!isGzip) throw new GableError('It is not a Minecraft build, which is a gzip file.');
  try {
    const buffer = await unpack(bytes);
    limitReads(buffer);
    return asCompound(decode(buffer, { useMaps: true }).value, 'root');
  } catch (error) {
    if (error instanceof GableError) throw error;
    throw new GableError('It is cut off or damaged.', { cause: error });
  }
}

export function asCompound(tag: unknown, name: string): Compound {
  if (tag instanceof Map) return tag;
  throw damaged(`its ${name} is missing or is not a compound`);
}

export const compoundIn = (parent: Compound, name: string): Compound => asCompound(parent.get(name), name);

export function integerIn(parent: Compound, name: string): number {
  const value = parent.get(name)?.valueOf();
  if (typeof value === 'number' && Number.isInteger(value)) return value;
  throw damaged(`its ${name} is missing or is not a whole number`);
}
