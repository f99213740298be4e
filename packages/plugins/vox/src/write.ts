import {
  type Block,
  GableError,
  type GableMap,
  LARGEST_FILE,
  MapBuilder,
  type Vec3,
  type Written,
  eachPacked,
  rgb,
  vec,
} from '@gable/core';

/** The largest model that MagicaVoxel takes. */
const SIDE = 256;
const COLOURS = 255;
/** MagicaVoxel's own scene ends this far from the origin. */
const SCENE_REACH = 1000;

const BYTES_A_VOXEL = 4;
const FILE_TOO_LARGE = `it would be larger than ${LARGEST_FILE >> 20} MiB`;

const tooLarge = (cause: string) =>
  new GableError(`As a .vox file it could not be opened again, because ${cause}. Save it as a .gable file.`);

type Part = number | string | Uint8Array;
const encoder = new TextEncoder();

/** Numbers become 32 bits, and text gets its length in front. */
function bytesOf(parts: readonly Part[]): Uint8Array {
  const pieces = parts.flatMap((part) => {
    if (typeof part === 'number') return [Uint8Array.of(part, part >> 8, part >> 16, part >> 24)];
    return typeof part === 'string' ? [bytesOf([part.length]), encoder.encode(part)] : [part];
  });
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

function chunk(id: string, parts: readonly Part[]): Uint8Array {
  const content = bytesOf(parts);
  return bytesOf([encoder.encode(id), content.length, 0, content]);
}

/** Writes a map's voxels as a MagicaVoxel scene, in models of at most 256 a side. */
export function writeVox(map: GableMap): Written {
  const counts = new Float64Array(map.palette.length);
  for (const pairs of map.chunks.values())
    for (let i = 0; i < pairs.length; i += 2) counts[pairs[i + 1]!]! += pairs[i]!;
  if (map.chunks.size > MapBuilder.MOST_CHUNKS)
    throw tooLarge(`its voxels are spread over more than ${MapBuilder.MOST_CHUNKS} chunks`);
  const filled = counts.subarray(1).reduce((sum, count) => sum + count, 0);
  if (map.generator && filled === 0)
    throw new GableError('An endless world has no edge, so it cannot be a .vox file. Export a selection of it.');
  if (filled * BYTES_A_VOXEL > LARGEST_FILE) throw tooLarge(FILE_TOO_LARGE);
  const used = map.palette.filter((_, index) => index > 0 && counts[index]! > 0);
  const { colours, indexes, merged } = paletteOf(map.palette, counts);

  const models = new Map<string, { corner: Vec3; voxels: number[] }>();
  for (const [key, packed] of [...map.chunks].sort(([a], [b]) => a - b)) {
    let model: { corner: Vec3; voxels: number[] } | undefined;
    eachPacked(key, packed, (x, up, z, block) => {
      const y = -z - 1;
      if (!model) {
        const corner: Vec3 = [x & -SIDE, y & -SIDE, up & -SIDE];
        if (!models.has(corner.join())) models.set(corner.join(), { corner, voxels: [] });
        model = models.get(corner.join())!;
      }
      model.voxels.push((x & 255) | ((y & 255) << 8) | ((up & 255) << 16) | (indexes[block]! << 24));
    });
  }
  const placed = (models.size > 0 ? [...models.values()] : [{ corner: [0, 0, 0] as Vec3, voxels: [] }]).map(tighten);

  const body = bytesOf([
    ...placed.flatMap(({ size, voxels }) => [chunk('SIZE', size), chunk('XYZI', [voxels.length / 4, voxels])]),
    chunk('nTRN', [0, 0, 1, -1, -1, 1, 0]),
    chunk('nGRP', [1, 0, placed.length, ...placed.map((_, index) => 2 + index * 2)]),
    ...placed.flatMap(({ middle }, index) => [
      chunk('nTRN', [2 + index * 2, 0, 3 + index * 2, -1, 0, 1, 1, '_t', middle.join(' ')]),
      chunk('nSHP', [3 + index * 2, 0, 1, index, 0]),
    ]),
    chunk('LAYR', [0, 0, -1]),
    chunk(
      'RGBA',
      Array.from({ length: 256 }, (_, index) =>
        Uint8Array.of(colours[index]! >> 16, colours[index]! >> 8, colours[index]!, 255),
      ),
    ),
  ]);

  const losses: [unknown, string][] = [
    [map.generator !== undefined, 'The generated land and the changes to it are left out.'],
    [merged, `A .vox file has ${COLOURS} colours, so ${merged} of the rarest became their nearest.`],
    [used.some(({ shape }) => shape !== 'cube'), 'Slabs, stairs and other shapes became whole cubes.'],
    [
      used.some(({ name }) => !name.startsWith('#')),
      'Blocks kept only their colours: no names, textures, opacity, glow or solidity.',
    ],
    [map.markers.length, 'Markers are left out.'],
    [
      Object.keys(map.sections).length,
      `What these plugins keep in the map is left out: ${Object.keys(map.sections).join(', ')}.`,
    ],
    [Object.keys(map.options).length, "The map's options are left out."],
    [
      placed.some(({ middle }) => middle.some((part) => Math.abs(part) > SCENE_REACH)),
      `Parts lie more than ${SCENE_REACH} from the origin, where MagicaVoxel itself does not show them.`,
    ],
  ];
  const contents = bytesOf([encoder.encode('VOX '), 150, encoder.encode('MAIN'), 0, body.length, body]);
  if (contents.length > LARGEST_FILE) throw tooLarge(FILE_TOO_LARGE);
  return { contents, lost: losses.filter(([applies]) => applies).map(([, text]) => text) };
}

function tighten({ corner, voxels: words }: { corner: Vec3; voxels: readonly number[] }) {
  const part = (word: number, axis: number) => (word >> (axis * 8)) & 255;
  const low = vec((axis) =>
    words.reduce((least, word) => Math.min(least, part(word, axis)), words.length > 0 ? SIDE : 0),
  );
  const size = vec((axis) => words.reduce((most, word) => Math.max(most, part(word, axis) - low[axis]), 0) + 1);
  const voxels = new Uint8Array(words.length * 4).map((_, at) => part(words[at >> 2]!, at & 3) - (low[at & 3] ?? 0));
  return { size, voxels, middle: vec((axis) => corner[axis] + low[axis] + Math.floor(size[axis] / 2)) };
}

/** Keeps the commonest colours, and gives each block the index of its own or of the nearest. */
function paletteOf(blocks: readonly Block[], counts: Float64Array) {
  const weights = new Map<number, number>();
  blocks.forEach(({ colour }, index) => {
    if (index > 0 && counts[index]) weights.set(rgb(colour), (weights.get(rgb(colour)) ?? 0) + counts[index]);
  });
  const colours = [...weights]
    .sort(([, a], [, b]) => b - a)
    .slice(0, COLOURS)
    .map(([colour]) => colour);
  const gap = (a: number, b: number) =>
    [0, 8, 16].reduce((sum, shift) => sum + (((a >> shift) & 255) - ((b >> shift) & 255)) ** 2, 0);
  const nearest = (colour: number) =>
    colours.reduce((best, other, index) => (gap(colour, other) < gap(colour, colours[best]!) ? index : best), 0) + 1;
  return {
    colours,
    indexes: blocks.map(({ colour }, index) => (counts[index] ? nearest(rgb(colour)) : 0)),
    merged: weights.size - colours.length,
  };
}
