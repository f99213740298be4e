/** Writes MagicaVoxel files for tests, with none of the plugin's code. */
const int = (value) => Buffer.from(Int32Array.of(value).buffer);
const text = (value) => Buffer.concat([int(Buffer.byteLength(value)), Buffer.from(value)]);
const dictionary = (entries = {}) =>
  Buffer.concat([int(Object.keys(entries).length), ...Object.entries(entries).flat().map(text)]);

export function chunk(id, ...parts) {
  const content = Buffer.concat(parts.map((part) => (typeof part === 'number' ? int(part) : part)));
  return Buffer.concat([Buffer.from(id), int(content.length), int(0), content]);
}

export const model = (size, voxels) =>
  Buffer.concat([chunk('SIZE', ...size), chunk('XYZI', voxels.length, Buffer.from(voxels.flat()))]);
export const transform = (id, child, frames = [], { layer = 0, ...attributes } = {}) =>
  chunk('nTRN', id, dictionary(attributes), child, -1, layer, frames.length, ...frames.map(dictionary));
export const group = (id, ...children) => chunk('nGRP', id, dictionary(), children.length, ...children);
export const shape = (id, ...models) =>
  chunk(
    'nSHP',
    id,
    dictionary(),
    models.length,
    ...models.flatMap(([number, attributes]) => [number, dictionary(attributes)]),
  );
export const layer = (id, attributes) => chunk('LAYR', id, dictionary(attributes), -1);

export function voxFile(chunks, version = 150) {
  const body = Buffer.concat(chunks);
  return Buffer.concat([Buffer.from('VOX '), int(version), Buffer.from('MAIN'), int(0), int(body.length), body]);
}
