import {
  CHUNK,
  CHUNK_CELLS,
  type CellVisitor,
  GableError,
  type GableMap,
  MapBuilder,
  type Steps,
  type Vec3,
  add,
  applyMat3,
  cellAt,
  cellIndex,
  check,
  chunkKey,
  vec,
} from '@gable/core';
import { parseVox } from './parse.ts';
import { type Placement, placementsOf } from './scene.ts';

/** Voxels between two pauses. */
const STRIDE = 20_000;
/** A voxel's place in its model is a byte on each axis, whatever size the model claims. */
const MOST_SIDE = 256;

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
  const [x, y, z] = cellAt(add(applyMat3(rotation, corner), translation));
  const stepOf = (axis: 0 | 1 | 2): Vec3 => [rotation[0][axis], rotation[2][axis], -rotation[1][axis]];
  return { origin: [x, z, -y - 1] as Vec3, steps: [stepOf(0), stepOf(1), stepOf(2)] as const };
}

/** Visits the cell and the colour of every placed voxel. */
function* eachVoxel(placements: readonly Placement[], lift: number, shrink: number, visit: CellVisitor): Steps<void> {
  const total = placements.reduce((sum, { model }) => sum + model.voxels.length / 4, 0);
  let done = 0;
  for (const placement of placements) {
    const { voxels } = placement.model;
    const frame = frameOf(placement);
    for (let at = 0; at < voxels.length; at += STRIDE * 4) {
      const some = voxels.subarray(at, at + STRIDE * 4);
      place(some, frame, lift, shrink, visit);
      done += some.length / 4;
      yield done / total;
    }
  }
}

function place(
  voxels: Uint8Array,
  { origin, steps }: ReturnType<typeof frameOf>,
  lift: number,
  shrink: number,
  visit: CellVisitor,
): void {
  const [ex, ey, ez] = steps;
  for (let at = 0; at < voxels.length; at += 4) {
    if (voxels[at + 3] === 0) continue;
    const i = voxels[at]!;
    const j = voxels[at + 1]!;
    const k = voxels[at + 2]!;
    const x = origin[0] + ex[0] * i + ey[0] * j + ez[0] * k;
    const y = origin[1] + ex[1] * i + ey[1] * j + ez[1] * k + lift;
    const z = origin[2] + ex[2] * i + ey[2] * j + ez[2] * k;
    visit(Math.floor(x / shrink), Math.floor(y / shrink), Math.floor(z / shrink), voxels[at + 3]!);
  }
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
  const { palette } = file;
  const hex = (colour: number) =>
    Array.from(palette!.subarray(colour * 4, colour * 4 + 3), (part) => part.toString(16).padStart(2, '0')).join('');
  const colours = palette ? Array.from({ length: 255 }, (_, colour) => hex(colour)) : defaultColours();

  // Most files have no scene, and stand round the origin. They are put on y = 0, as the editor shows them.
  const lift = file.nodes.size === 0 ? Math.floor(file.models[0]!.size[2] / 2) : 0;
  const eachCell = (visit: CellVisitor) => eachVoxel(placements, lift, shrink, visit);

  // Only a scene that might be spread too thin is walked twice, and it is refused before any chunk is made.
  const spread = ({ model }: Placement) =>
    Math.min(model.voxels.length / 4, (Math.ceil(MOST_SIDE / shrink / CHUNK) + 1) ** 3);
  if (placements.reduce((sum, placement) => sum + spread(placement), 0) > MapBuilder.MOST_CHUNKS) {
    const keys = new Set<number>();
    let last = -1;
    yield* eachCell((x, y, z) => {
      const key = chunkKey(x >> 5, y >> 5, z >> 5);
      if (key === last) return;
      last = key;
      keys.add(key);
      if (keys.size <= MapBuilder.MOST_CHUNKS) return;
      throw new GableError(
        `Its voxels are spread over more than ${MapBuilder.MOST_CHUNKS} chunks, which is the limit. Try shrinking it.`,
      );
    });
  }

  const map = new MapBuilder();
  const blocks = new Uint16Array(256);
  const votes = shrink > 1 ? new Votes(map) : undefined;
  yield* eachCell((x, y, z, colour) => {
    blocks[colour] ||= map.palette.resolve(`#${colours[colour - 1]}`);
    const block = blocks[colour];
    if (votes) votes.cast(x, y, z, block);
    else map.set(x, y, z, block);
  });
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
