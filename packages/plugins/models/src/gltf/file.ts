/**
 * A glTF file's JSON, and the data that it refers to. glTF Transform could unpack these too, but it fetches every
 * image, and refuses a whole file for one that is broken.
 */
import { GableError } from '@gable/core';
import { BufferUtils, type GLTF } from '@gltf-transform/core';
import { decoded } from '../addresses.ts';

/** Gives the bytes of a file that a model refers to, by the address that the model has for it. */
export type ReadLinked = (uri: string) => Promise<Uint8Array>;

/** The letters "glTF", with which a `.glb` begins. */
const GLB_MAGIC = 0x46_54_6c_67;
/** In bytes. A chunk's header is its length and its type. */
const GLB_HEADER = 12;
const CHUNK_HEADER = 8;

const isInline = (uri: string) => uri.startsWith('data:');
const wrongVersion = (version: string | number) => new GableError(`It is glTF ${version}, and no glTF 2 file.`);

/** The JSON, and then the binary chunk if there is one. */
function chunksOf(bytes: Uint8Array): Uint8Array[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isGlb = bytes.length >= GLB_HEADER && view.getUint32(0, true) === GLB_MAGIC;
  if (!isGlb) return [bytes];
  const version = view.getUint32(4, true);
  if (version !== 2) throw wrongVersion(version);

  const chunks: Uint8Array[] = [];
  let start = GLB_HEADER + CHUNK_HEADER;
  while (chunks.length < 2 && start < bytes.length) {
    const end = start + view.getUint32(start - CHUNK_HEADER, true);
    if (end > bytes.length) throw new Error('it is cut short');
    chunks.push(bytes.subarray(start, end));
    start = end + CHUNK_HEADER;
  }
  return chunks;
}

export class GltfFile {
  readonly json: GLTF.IGLTF;
  readonly #binary: Uint8Array | undefined;
  readonly #read: ReadLinked;
  readonly #buffers = new Map<number, Promise<Uint8Array>>();

  constructor(bytes: Uint8Array, read: ReadLinked) {
    const [text, binary] = chunksOf(bytes);
    this.json = JSON.parse(new TextDecoder().decode(text)) as GLTF.IGLTF;
    this.#binary = binary;
    this.#read = read;
    const { version } = this.json.asset;
    if (parseInt(version) !== 2) throw wrongVersion(version);
  }

  /** Each is fetched only once. */
  buffer(index: number): Promise<Uint8Array> {
    if (!this.#buffers.has(index)) this.#buffers.set(index, this.#loadBuffer(index));
    return this.#buffers.get(index)!;
  }

  /** It rejects if the file does not have the image. */
  async image(index: number): Promise<Uint8Array> {
    const { uri, bufferView } = this.json.images![index]!;
    if (uri) return this.#bytesAt(uri);
    const { buffer, byteOffset = 0, byteLength } = this.json.bufferViews![bufferView!]!;
    const data = await this.buffer(buffer);
    return data.subarray(byteOffset, byteOffset + byteLength);
  }

  /** What a warning calls an image or a buffer: its file, or else its name, or else its number. */
  nameOf(list: 'images' | 'buffers', index: number): string {
    const { uri, name } = this.json[list]?.[index] ?? {};
    if (uri && !isInline(uri)) return decoded(uri);
    return name || String(index);
  }

  async #loadBuffer(index: number): Promise<Uint8Array> {
    const uri = this.json.buffers?.[index]?.uri;
    if (uri) return this.#bytesAt(uri);
    if (!this.#binary) throw new GableError('It is damaged (its binary part is missing).');
    return this.#binary;
  }

  async #bytesAt(uri: string): Promise<Uint8Array> {
    return isInline(uri) ? BufferUtils.createBufferFromDataURI(uri) : this.#read(uri);
  }
}
