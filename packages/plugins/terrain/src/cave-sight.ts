/**
 * Decides which caves can be seen, by portal culling. A line of sight gets into a cave from open air or starts in it,
 * and goes on to other caves only through doors. Every region is a bound, so no cave that shows is ever left out.
 */
import { CHUNK, type Vec3, cellAt, chunkKey } from '@gable/core';
import { EXTENT, MOUTH, doorAt } from './cave-table.ts';
import type { Placed } from './quad-store.ts';
import { FACES } from './quads.ts';
import type { Cave } from './tiles.ts';

/** A lowest corner and a highest. Every line of sight that is being followed passes through it. */
type Window = ArrayLike<number>;

/** After this many doors, all caves are drawn. A world that is one great hall would otherwise take too long. */
const MOST_DOORS = 3000;
/** Chunks over the camera that are searched for the surface. */
const MOST_ABOVE = 32;
/** Cells round the eye within which the camera's near plane may cut a wall open. */
const NEAR = 1;
const BOTTOM = 2;
const TOP = 3;

type Chunks = ReadonlyMap<number, Placed>;

/** Those of the caves that can be seen from `eye`. `chunks` are all the meshes, by key. */
export function cavesInSight(caves: readonly Cave[], chunks: Chunks, eye: Vec3): Iterable<Cave> {
  // From inside the ground, every cave shows.
  if (caves.length === 0 || isBuried(chunks, eye)) return caves;
  const search = new Search(chunks, eye);
  for (const cave of caves) search.enter(cave);
  return search.doors > MOST_DOORS ? caves : search.seen;
}

class Search {
  readonly seen = new Set<Cave>();
  doors = 0;
  readonly #chunks: Chunks;
  readonly #eye: Vec3;
  readonly #aroundEye: Window;

  constructor(chunks: Chunks, eye: Vec3) {
    this.#chunks = chunks;
    this.#eye = eye;
    this.#aroundEye = [...eye.map((part) => part - NEAR), ...eye.map((part) => part + NEAR)];
  }

  /** Follows the lines of sight that start in a cave, or that come into it from open air. */
  enter(cave: Cave): void {
    const { row } = cave;
    if (overlap(this.#aroundEye, row, EXTENT)) {
      this.#follow(cave, this.#aroundEye);
      return;
    }
    if (!isEmpty(row, MOUTH)) this.#follow(cave, regionAt(row, MOUTH));
    for (let face = 0; face < 6; face++) {
      if (isEmpty(row, doorAt(face)) || this.#distanceTo(row, face) > 0) continue;
      const door = regionAt(row, doorAt(face));
      // A chunk with no caves has only open air.
      const beside = this.#beside(cave, face)?.table;
      const open = beside ? overlap(door, beside, doorAt(face ^ 1)) : door;
      if (open) this.#follow(cave, open);
    }
  }

  #follow(cave: Cave, window: Window): void {
    const { row } = cave;
    this.seen.add(cave);
    for (let face = 0; face < 6 && this.doors <= MOST_DOORS; face++) {
      if (isEmpty(row, doorAt(face))) continue;
      const distance = this.#distanceTo(row, face);
      const beam = distance > 0 && this.#project(window, face, distance);
      const through = beam && overlap(beam, row, doorAt(face));
      if (!through) continue;
      this.doors++;
      for (const next of this.#beside(cave, face)?.caves ?? []) {
        const narrowed = overlap(through, next.row, doorAt(face ^ 1));
        if (narrowed) this.#follow(next, narrowed);
      }
    }
  }

  /** From the eye to the plane of a door. It is negative if the eye is outside that face of the chunk. */
  #distanceTo(row: Int32Array, face: number): number {
    const { axis, sign } = FACES[face]!;
    return (row[doorAt(face) + axis]! - this.#eye[axis]!) * sign;
  }

  /** Where the lines from the eye through a window go on to meet the plane of a door. */
  #project(window: Window, face: number, distance: number): Window | undefined {
    const { axis, sign, u, v } = FACES[face]!;
    const eye = this.#eye;
    const one = (window[axis]! - eye[axis]!) * sign;
    const other = (window[axis + 3]! - eye[axis]!) * sign;
    const furthest = Math.min(Math.max(one, other), distance);
    if (furthest <= 0) return undefined;
    const least = distance / furthest;
    const most = distance / Math.max(Math.min(one, other), 1e-9);
    const beam = [-Infinity, -Infinity, -Infinity, Infinity, Infinity, Infinity];
    for (const across of [u, v]) {
      const low = window[across]! - eye[across]!;
      const high = window[across + 3]! - eye[across]!;
      beam[across] = eye[across]! + low * (low < 0 ? most : least);
      beam[across + 3] = eye[across]! + high * (high > 0 ? most : least);
    }
    return beam;
  }

  #beside({ corner }: Cave, face: number): Placed | undefined {
    const { axis, sign } = FACES[face]!;
    const along = (other: number) => corner[other]! / CHUNK + (other === axis ? sign : 0);
    return this.#chunks.get(chunkKey(along(0), along(1), along(2)));
  }
}

const isEmpty = (row: Int32Array, at: number) => row[at]! > row[at + 3]! || row[at + 1]! > row[at + 4]!;

const regionAt = (row: Int32Array, at: number): Window => row.subarray(at, at + 6);

/** The part of a window that lies in a row's region, if there is any. */
function overlap(window: Window, row: Int32Array, at: number): Window | undefined {
  for (let axis = 0; axis < 3; axis++) {
    if (Math.max(window[axis]!, row[at + axis]!) > Math.min(window[axis + 3]!, row[at + axis + 3]!)) return undefined;
  }
  const low = (axis: number) => Math.max(window[axis]!, row[at + axis]!);
  const high = (axis: number) => Math.min(window[axis + 3]!, row[at + axis + 3]!);
  return [low(0), low(1), low(2), high(0), high(1), high(2)];
}

/** Whether a point is in an opaque cube. It is if the first level face over it faces up. */
function isBuried(chunks: Chunks, point: Vec3): boolean {
  const [x, y, z] = cellAt(point);
  for (let cy = y >> 5; cy < (y >> 5) + MOST_ABOVE; cy++) {
    const mesh = chunks.get(chunkKey(x >> 5, cy, z >> 5));
    if (!mesh) continue;
    const top = lowestFace(mesh, TOP, x & 31, y - cy * CHUNK, z & 31);
    const bottom = lowestFace(mesh, BOTTOM, x & 31, y - cy * CHUNK + 1, z & 31);
    if (top < Infinity || bottom < Infinity) return top < bottom;
  }
  return false;
}

/** The lowest cell of a column, from `y` up, that has this level face. Coordinates are counted from the chunk's corner. */
function lowestFace({ quads, ends }: Placed, face: number, x: number, y: number, z: number): number {
  let lowest = Infinity;
  for (let quad = ends[face - 1]!; quad < ends[face]!; quad++) {
    const place = quads[quad * 2]!;
    const height = (place >> 5) & 31;
    const alongX = x - (place & 31);
    const alongZ = z - ((place >> 10) & 31);
    const isOver = alongX >= 0 && alongX <= ((place >> 19) & 31) && alongZ >= 0 && alongZ <= ((place >> 24) & 31);
    if (isOver && height >= y) lowest = Math.min(lowest, height);
  }
  return lowest;
}
