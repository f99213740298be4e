/** The chunks of a MagicaVoxel file as plain data. Nothing is allocated for a count before the bytes for it are seen. */
import { GableError, LARGEST_FILE, type Vec3 } from '@gable/core';

export type Attributes = ReadonlyMap<string, string>;

export interface Model {
  readonly size: Vec3;
  /** x, y, z and a colour for each voxel. */
  readonly voxels: Uint8Array;
}

export type SceneNode = { readonly attributes: Attributes } & (
  | {
      readonly kind: 'transform';
      readonly child: number;
      readonly layer: number;
      readonly frames: readonly Attributes[];
    }
  | { readonly kind: 'group'; readonly children: readonly number[] }
  | { readonly kind: 'shape'; readonly models: readonly (readonly [model: number, attributes: Attributes])[] }
);

export interface VoxFile {
  readonly version: number;
  readonly models: Model[];
  readonly nodes: Map<number, SceneNode>;
  readonly hiddenLayers: Set<number>;
  /** Four bytes for each colour, from colour 1. */
  palette: Uint8Array | undefined;
}

export const MOST_NODES = 1_000_000;
const LARGEST_MODEL = 2048;
const decoder = new TextDecoder();

class Reader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #what: string;
  #at = 0;

  constructor(bytes: Uint8Array, what: string) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.#what = what;
  }

  get left(): number {
    return this.#bytes.length - this.#at;
  }

  take(count: number): Uint8Array {
    return this.#bytes.subarray(this.#skip(count), this.#at);
  }

  int = (): number => this.#view.getInt32(this.#skip(4), true);
  text = (): string => decoder.decode(this.take(this.int()));
  attributes = (): Attributes => new Map(this.list(8, () => [this.text(), this.text()]));

  /** A count, and that many things of at least `least` bytes each. */
  list<T>(least: number, read: () => T): T[] {
    const count = this.int();
    this.#need(count * least);
    if (count > MOST_NODES)
      throw new GableError(`${this.#what} lists ${count} things, and the limit is ${MOST_NODES}.`);
    return Array.from({ length: count }, read);
  }

  #need(count: number): void {
    if (count < 0 || count > this.left)
      throw new GableError(`It is damaged or cut off: ${this.#what} needs ${count} more bytes, and has ${this.left}.`);
  }

  #skip(count: number): number {
    this.#need(count);
    const from = this.#at;
    this.#at += count;
    return from;
  }
}

export function parseVox(bytes: Uint8Array): VoxFile {
  if (bytes.length > LARGEST_FILE) throw new GableError(`It is larger than the limit of ${LARGEST_FILE >> 20} MiB.`);
  if (bytes.length === 0) throw new GableError('It is empty.');
  if (decoder.decode(bytes.subarray(0, 4)) !== 'VOX ')
    throw new GableError('It is not a MagicaVoxel file: it does not begin with "VOX ".');
  const whole = new Reader(bytes.subarray(4), 'the file');
  const file: VoxFile = {
    version: whole.int(),
    models: [],
    nodes: new Map(),
    hiddenLayers: new Set(),
    palette: undefined,
  };
  if (decoder.decode(whole.take(4)) !== 'MAIN') throw new GableError('It is damaged: its first chunk is not MAIN.');
  const ownBytes = whole.int();
  const childBytes = whole.int();
  whole.take(ownBytes);
  // Some writers leave MAIN's length at 0.
  const chunks = new Reader(whole.take(childBytes || whole.left), 'its last chunk');

  let size: Vec3 | undefined;
  for (let count = 0; chunks.left > 0; count++) {
    if (count > MOST_NODES * 2) throw new GableError(`It has more than ${MOST_NODES * 2} chunks, which is the limit.`);
    const id = decoder.decode(chunks.take(4));
    const length = chunks.int();
    chunks.int();
    const chunk = new Reader(chunks.take(length), `a chunk ${JSON.stringify(id)}`);
    if (id === 'SIZE') size = [chunk.int(), chunk.int(), chunk.int()];
    else if (id === 'XYZI') file.models.push(modelOf(size, chunk));
    else if (id === 'RGBA') file.palette = chunk.take(255 * 4);
    else if (id === 'LAYR') {
      const layer = chunk.int();
      if (chunk.attributes().get('_hidden') === '1') file.hiddenLayers.add(layer);
    } else if (id === 'nTRN' || id === 'nGRP' || id === 'nSHP') file.nodes.set(chunk.int(), nodeOf(id, chunk));
  }
  if (file.models.length === 0 && file.nodes.size === 0) throw new GableError('It holds no model.');
  return file;
}

function modelOf(size: Vec3 | undefined, chunk: Reader): Model {
  if (!size) throw new GableError('It is damaged: it has voxels with no size before them.');
  if (size.some((side) => side < 0 || side > LARGEST_MODEL))
    throw new GableError(`It has a model of ${size.join(' × ')}, and the limit is ${LARGEST_MODEL} a side.`);
  return { size, voxels: chunk.take(chunk.int() * 4) };
}

function nodeOf(id: string, chunk: Reader): SceneNode {
  const attributes = chunk.attributes();
  if (id === 'nGRP') return { kind: 'group', attributes, children: chunk.list(4, chunk.int) };
  if (id === 'nSHP')
    return { kind: 'shape', attributes, models: chunk.list(8, () => [chunk.int(), chunk.attributes()]) };
  const child = chunk.int();
  // The format reserves this number.
  chunk.int();
  const layer = chunk.int();
  return { kind: 'transform', attributes, child, layer, frames: chunk.list(4, chunk.attributes) };
}
