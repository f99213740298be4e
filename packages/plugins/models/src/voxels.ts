import {
  type Block,
  type GableMap,
  GableError,
  MapBuilder,
  type Steps,
  type Vec3,
  cellIndex,
  chunkKey,
  eachPacked,
  unpackChunk,
} from '@gable/core';
import { linear } from '@gable/render';
import { type Asset, CORNER, rigid } from './asset.ts';

const MOST_FACES = 500_000;
/** How much light reaches a corner that none, one, two or three neighbours shade. */
const OPENNESS = [1, 0.8, 0.66, 0.55];

/** A map's cells as a model: each one a cube of `size`, with the whole standing on the origin. */
export function* meshVoxels({ chunks, palette }: GableMap, size: number): Steps<Asset> {
  const cells = new Map([...chunks].map(([key, packed]) => [key, unpackChunk(packed)]));
  const filled = ([x, y, z]: readonly number[]) =>
    +!!cells.get(chunkKey(x! >> 5, y! >> 5, z! >> 5))?.[cellIndex(x!, y!, z!)];
  const drafts = new Map<number, { corners: number[]; indexes: number[] }>();
  const [low, high] = [Infinity, -Infinity].map((far) => [far, far, far]) as [number[], number[]];
  let faces = 0;

  function addFace(cell: Vec3, axis: number, sign: number, { colour, glow }: Block): void {
    const moved = (along: number, u: number, v: number) =>
      cell.map((part, other) => part + [along, u, v][(other - axis + 3) % 3]!);
    if (filled(moved(sign, 0, 0))) return;
    if (++faces > MOST_FACES)
      throw new GableError(`It has more than ${MOST_FACES} faces, which is the limit of a voxel model.`);
    if (!drafts.has(glow)) drafts.set(glow, { corners: [], indexes: [] });
    const { corners, indexes } = drafts.get(glow)!;
    const first = corners.length / CORNER;
    const normal = [0, 1, 2].map((other) => (other === axis ? sign : 0));
    for (const [u, v] of [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ] as const) {
      const open = OPENNESS[filled(moved(sign, u, 0)) + filled(moved(sign, 0, v)) + filled(moved(sign, u, v))]!;
      corners.push(
        ...moved(+(sign > 0), +(u > 0), +(v > 0)),
        ...normal,
        0,
        0,
        ...linear(colour).map((part) => part * open),
        1,
        0,
        0,
        0,
        0,
        1,
        0,
        0,
        0,
      );
    }
    for (const corner of sign > 0 ? [0, 1, 2, 0, 2, 3] : [0, 2, 1, 0, 3, 2]) indexes.push(first + corner);
  }

  let done = 0;
  for (const [key, packed] of chunks) {
    const listed: [Vec3, number][] = [];
    eachPacked(key, packed, (x, y, z, block) => listed.push([[x, y, z], block]));
    for (const [index, [cell, block]] of listed.entries()) {
      for (let face = 0; face < 6; face++) addFace(cell, face >> 1, face & 1 ? 1 : -1, palette[block]!);
      cell.forEach(
        (part, axis) => ([low[axis], high[axis]] = [Math.min(low[axis]!, part), Math.max(high[axis]!, part + 1)]),
      );
      if (index % 64 === 0) yield done / chunks.size;
    }
    done++;
  }
  if (faces === 0) throw new GableError('It has no voxels.');

  const foot = [(low[0]! + high[0]!) / 2, low[1]!, (low[2]! + high[2]!) / 2];
  return rigid(
    [...drafts].map(([glow, { corners, indexes }]) => ({
      corners: Float32Array.from(corners, (value, at) =>
        at % CORNER < 3 ? (value - foot[at % CORNER]!) * size : value,
      ),
      indexes: Uint32Array.from(indexes),
      ...{ texture: null, blends: false, cutoff: 0, glow },
    })),
  );
}

/** A chequered cube that nobody could take for art. */
export function placeholder(): Steps<Asset> {
  const map = new MapBuilder([]);
  for (let cell = 0; cell < 8; cell++)
    map.set(cell & 1, (cell >> 1) & 1, cell >> 2, (cell ^ (cell >> 1) ^ (cell >> 2)) & 1 ? '#222222' : '#ff00ff');
  return meshVoxels(map.build(), 0.5);
}
