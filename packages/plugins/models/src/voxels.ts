import {
  AXES,
  type Block,
  type GableMap,
  GableError,
  MapBuilder,
  type Steps,
  type Vec3,
  cellIndex,
  chunkKey,
  eachPacked,
  scale,
  unpackChunk,
  vec,
} from '@gable/core';
import { linear } from '@gable/render';
import { type Asset, CORNER, PLAIN_LOOK, type Part, rigid } from './asset.ts';

const MOST_FACES = 500_000;
/** How much light reaches a corner that none, one, two or three neighbours shade. */
const OPENNESS = [1, 0.8, 0.66, 0.55];
/** A face's corners, as steps along its two other axes. */
const FACE_CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
] as const;
/** Its two triangles, for a face that looks up its axis and for one that looks down it. */
const FRONT_TRIANGLES = [0, 1, 2, 0, 2, 3];
const BACK_TRIANGLES = [0, 2, 1, 0, 3, 2];
/** A voxel model has no texture, and all of it follows the first slot. */
const UV = [0, 0];
const SLOTS = [0, 0, 0, 0];
const WEIGHTS = [1, 0, 0, 0];

/** A map's cells as a model: each one a cube of `size`, with the whole standing on the origin. */
export function* meshVoxels({ chunks, palette }: GableMap, size: number): Steps<Asset> {
  const cells = new Map([...chunks].map(([key, packed]) => [key, unpackChunk(packed)]));
  function isFilled([x, y, z]: Vec3): boolean {
    const chunk = cells.get(chunkKey(x >> 5, y >> 5, z >> 5));
    return chunk !== undefined && chunk[cellIndex(x, y, z)] !== 0;
  }
  const drafts = new Map<number, { corners: number[]; indexes: number[] }>();
  const low: [number, number, number] = [Infinity, Infinity, Infinity];
  const high: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  let faces = 0;

  function addFace(cell: Vec3, axis: number, sign: number, { colour, glow }: Block): void {
    /** The cell after steps along the face's axis, and along the next two. */
    function moved(along: number, u: number, v: number): Vec3 {
      const steps = [along, u, v];
      return vec((other) => cell[other] + steps[(other - axis + 3) % 3]!);
    }
    if (isFilled(moved(sign, 0, 0))) return;
    faces++;
    if (faces > MOST_FACES)
      throw new GableError(`It has more than ${MOST_FACES} faces, which is the limit of a voxel model.`);
    if (!drafts.has(glow)) drafts.set(glow, { corners: [], indexes: [] });
    const { corners, indexes } = drafts.get(glow)!;
    const first = corners.length / CORNER;
    const normal = vec((other) => (other === axis ? sign : 0));
    const paint = linear(colour);
    for (const [u, v] of FACE_CORNERS) {
      const neighbours = [moved(sign, u, 0), moved(sign, 0, v), moved(sign, u, v)];
      const open = OPENNESS[neighbours.filter(isFilled).length]!;
      // A cell's coordinates are those of its low corner, so a step of -1 stays there.
      const position = moved(Math.max(sign, 0), Math.max(u, 0), Math.max(v, 0));
      corners.push(...position, ...normal, ...UV, ...scale(paint, open), 1, ...SLOTS, ...WEIGHTS, ...UV);
    }
    const triangles = sign > 0 ? FRONT_TRIANGLES : BACK_TRIANGLES;
    for (const corner of triangles) indexes.push(first + corner);
  }

  let done = 0;
  for (const [key, packed] of chunks) {
    const listed: [Vec3, number][] = [];
    eachPacked(key, packed, (x, y, z, block) => listed.push([[x, y, z], block]));
    for (const [index, [cell, block]] of listed.entries()) {
      for (const axis of AXES) {
        addFace(cell, axis, -1, palette[block]!);
        addFace(cell, axis, 1, palette[block]!);
        low[axis] = Math.min(low[axis], cell[axis]);
        high[axis] = Math.max(high[axis], cell[axis] + 1);
      }
      if (index % 64 === 0) yield done / chunks.size;
    }
    done++;
  }
  if (faces === 0) throw new GableError('It has no voxels.');

  const foot: Vec3 = [(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2];
  const parts = [...drafts].map(([glow, { corners, indexes }]): Part => ({
    corners: placed(corners, foot, size),
    indexes: Uint32Array.from(indexes),
    sides: 1,
    look: { ...PLAIN_LOOK, glow },
    morph: null,
    copies: null,
  }));
  return rigid(parts);
}

/** A copy of some corners with `foot` moved to the origin, and each cell scaled to `size`. */
function placed(corners: readonly number[], foot: Vec3, size: number): Float32Array {
  const result = Float32Array.from(corners);
  for (let at = 0; at < corners.length; at += CORNER) {
    for (const axis of AXES) result[at + axis] = (corners[at + axis]! - foot[axis]) * size;
  }
  return result;
}

/** A chequered cube that nobody could take for art. */
export function placeholder(): Steps<Asset> {
  const map = new MapBuilder([]);
  for (const z of [0, 1]) {
    for (const y of [0, 1]) {
      for (const x of [0, 1]) map.set(x, y, z, (x + y + z) % 2 === 0 ? '#ff00ff' : '#222222');
    }
  }
  return meshVoxels(map.build(), 0.5);
}
