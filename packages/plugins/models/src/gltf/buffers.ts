/** Fetches a file's buffers for glTF Transform. One that holds only clips or images may be missing. */
import { GableError, messageOf } from '@gable/core';
import type { GLTF, JSONDocument } from '@gltf-transform/core';
import type { GltfFile } from './file.ts';

export const MESHOPT = 'EXT_meshopt_compression';

/** A buffer that is always there, for the views of those that are not. */
const EMPTY_BUFFER = 'empty';

/** A compressed view names two buffers. The other is a fallback for readers without the decoder, and is never fetched. */
function bufferOf(view: GLTF.IBufferView): number {
  const compressed = view.extensions?.[MESHOPT] as { buffer: number } | undefined;
  return (compressed ?? view).buffer;
}

/** The views that hold images or the keys of clips, and nothing else. */
function dispensableViews({ accessors = [], animations = [], images = [] }: GLTF.IGLTF): Set<number | undefined> {
  const samplers = animations.flatMap((animation) => animation.samplers);
  const keys = new Set(samplers.flatMap(({ input, output }) => [input, output]));
  const views = new Set([...images, ...accessors].map(({ bufferView }) => bufferView));
  for (const [index, { bufferView }] of accessors.entries()) {
    if (!keys.has(index)) views.delete(bufferView);
  }
  return views;
}

/** The file's JSON with its buffers at hand. The accessors of a missing buffer are empty, and `omitted` gets its name. */
export async function withBuffers(file: GltfFile, omitted: Set<string>): Promise<JSONDocument> {
  const { json } = file;
  const { buffers = [], bufferViews = [], accessors = [] } = json;
  const dispensable = dispensableViews(json);
  const resources: JSONDocument['resources'] = { [EMPTY_BUFFER]: new Uint8Array(0) };
  const lost = new Set<number | undefined>();

  async function fetchView(view: GLTF.IBufferView, index: number): Promise<GLTF.IBufferView> {
    const buffer = bufferOf(view);
    try {
      resources[buffer] = (await file.buffer(buffer)) as Uint8Array<ArrayBuffer>;
      return view;
    } catch (error) {
      if (!dispensable.has(index)) throw new GableError(messageOf(error));
      omitted.add(`the buffer "${file.nameOf('buffers', buffer)}" (it is missing)`);
      lost.add(index);
      return { buffer: buffers.length, byteLength: 0 };
    }
  }

  const views = await Promise.all(bufferViews.map(fetchView));
  const emptied = ({ type, componentType }: GLTF.IAccessor) => ({ type, componentType, count: 0 });
  return {
    resources,
    json: {
      ...json,
      buffers: [
        ...buffers.map((buffer, index) => ({ ...buffer, uri: String(index) })),
        { uri: EMPTY_BUFFER, byteLength: 0 },
      ],
      bufferViews: views,
      accessors: accessors.map((accessor) => (lost.has(accessor.bufferView) ? emptied(accessor) : accessor)),
    },
  };
}
