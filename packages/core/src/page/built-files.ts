import type { Files } from '../map/formats.ts';
import { browserFiles } from './browser-files.ts';

const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;
const isSame = (path: string, name: string) => name === path || name === `./${path}`;

async function readGzipped(name: string): Promise<Uint8Array> {
  const bytes = await browserFiles.read(`${name}.gz`);
  // Some hosts send such a file with a Content-Encoding, and then the browser has unpacked it already.
  if (!isGzip(bytes)) return bytes;
  const unpacked = new Blob([bytes as BlobPart]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** The files of a built game. Those in `gzipped` have a smaller copy beside them, which is read in their place. */
export function builtFiles(gzipped: readonly string[]): Files {
  function read(name: string): Promise<Uint8Array> {
    const path = gzipped.find((one) => isSame(one, name));
    if (path === undefined) return browserFiles.read(name);
    // A host may refuse the copy's ending, and whoever replaces a map after the build deletes its copy.
    return readGzipped(path).catch(() => browserFiles.read(name));
  }
  return { ...browserFiles, read };
}
