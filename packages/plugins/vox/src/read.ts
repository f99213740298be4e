import {
  CHUNK_CELLS,
  type GableMap,
  MapBuilder,
  type Steps,
  type Vec3,
  cellIndex,
  check,
  chunkKey,
  dot,
  vec,
} from '@gable/core';
import { parseVox } from './parse.ts';
import { type Placement, placementsOf } from './scene.ts';

/** Voxels between two pauses. */
const STRIDE = 20_000;

/** The colours of a file with no palette of its own, from colour 1: a cube of six levels without black, then four ramps. */
function defaultColours(): string[] {
  const levels = ['ff', 'cc', '99', '66', '33', '00'];
  const ramp = ['ee', 'dd', 'bb', 'aa', '88', '77', '55', '44', '22', '11'];
  const cube = levels.flatMap((red) => levels.flatMap((green) => levels.map((blue) => red + green + blue)));
  return [
    ...cube.slice(0, -1),
    ...['x0000', '00x00', '0000x', 'xxx'].flatMap((form) => ramp.map((level) => form.replaceAll('x', level))),
  ];
}

/** A placement as an origin and a step for each of the model's axes, in Gable's axes. It is cell centres that turn. */
function frameOf({ model, rotation, translation }: Placement) {
  const corner = vec((axis) => 0.5 - Math.floor(model.size[axis] / 2));
  const [x, y, z] = vec((axis) => Math.floor(dot(rotation[axis], corner) + translation[axis]));
  const stepOf = (axis: 0 | 1 | 2): Vec3 => [rotation[0][axis], rotation[2][axis], -rotation[1][axis]];
  return { origin: [x, z, -y - 1] as Vec3, steps: [stepOf(0), stepOf(1), stepOf(2)] as const };
}

/**
 * Reads a MagicaVoxel file as a map. With `shrink`, each cube of that many voxels a side becomes one cell if it holds
 * any, so that thin walls stay closed, and takes the colour that most of them have.
 */
export function* readVox(bytes: Uint8Array, shrink = 1): Steps<GableMap> {
  check.integer('shrink', shrink, 1, 256);
  const file = parseVox(bytes);
  // Where models overlap, the later one wins in version 150, and the earlier from 200.
  const placements = file.version >= 200 ? placementsOf(file).reverse() : placementsOf(file);
  const total = placements.reduce((sum, { model }) => sum + model.voxels.length / 4, 0);
  const { palette } = file;
  const hex = (colour: number) =>
    Array.from(palette!.subarray(colour * 4, colour * 4 + 3), (part) => part.toString(16).padStart(2, '0')).join('');
  const colours = palette ? Array.from({ length: 255 }, (_, colour) => hex(colour)) : defaultColours();

  // Most files have no scene, and stand round the origin. They are put on y = 0, as the editor shows them.
  const lift = file.nodes.size === 0 ? Math.floor(file.models[0]!.size[2] / 2) : 0;
  const map = new MapBuilder();
  const blocks = new Uint16Array(256);
  const votes = shrink > 1 ? new Votes(map) : undefined;
  let done = 0;
  for (const placement of placements) {
    const { voxels } = placement.model;
    const {
      origin,
      steps: [ex, ey, ez],
    } = frameOf(placement);
    for (let at = 0; at < voxels.length; at += 4) {
      const i = voxels[at]!,
        j = voxels[at + 1]!,
        k = voxels[at + 2]!,
        colour = voxels[at + 3]!;
      if (++done % STRIDE === 0) yield done / total;
      if (colour === 0) continue;
      const x = origin[0] + ex[0] * i + ey[0] * j + ez[0] * k;
      const y = origin[1] + ex[1] * i + ey[1] * j + ez[1] * k + lift;
      const z = origin[2] + ex[2] * i + ey[2] * j + ez[2] * k;
      const block = (blocks[colour] ||= map.palette.resolve(`#${colours[colour - 1]}`));
      if (votes) votes.cast(Math.floor(x / shrink), Math.floor(y / shrink), Math.floor(z / shrink), block);
      else map.set(x, y, z, block);
    }
  }
  return yield* map.buildInSteps();
}

/** Finds each cell's majority block in one pass, with one count a cell: a vote for another block takes one off the lead. */
class Votes {
  readonly #map: MapBuilder;
  readonly #leads = new Map<number, Uint16Array>();

  constructor(map: MapBuilder) {
    this.#map = map;
  }

  cast(x: number, y: number, z: number, block: number): void {
    const key = chunkKey(x >> 5, y >> 5, z >> 5);
    const index = cellIndex(x, y, z);
    if (!this.#leads.get(key)?.[index]) this.#map.set(x, y, z, block);
    if (!this.#leads.has(key)) this.#leads.set(key, new Uint16Array(CHUNK_CELLS));
    const leads = this.#leads.get(key)!;
    leads[index] = Math.min(0xffff, leads[index]! + (this.#map.get(x, y, z) === block ? 1 : -1));
  }
}
