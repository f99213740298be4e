/** Finds the faces that a cut lays bare. Meshes leave them out, since they lie between two opaque cells. */
import { Trait, check } from '@gable/core';
import type { ReadonlyGrid } from '@gable/physics-worker';
import type { Cut } from './contract.ts';
import { FACES } from './quads.ts';

const UP = 3;
/** The faces that look sideways, each with the step from the hidden cell to the cell that has the face. */
const SIDES = [
  [0, 1, 0],
  [1, -1, 0],
  [4, 0, 1],
  [5, 0, -1],
] as const;
/** The side of a cut gets caps for this many cells above its foot. */
const TALLEST = 96;

/** Returns the faces in the form that the port `caps` describes. */
export function capFaces(grid: ReadonlyGrid, { x0, z0, width, depth, heights, top, roofsOnly }: Cut): Int32Array {
  check.integer("The cut's number of columns", width * depth, heights.length, heights.length);
  const words: number[] = [];
  const opaque = (x: number, y: number, z: number) => grid.column(x, y, z, Trait.OPAQUE);
  const cappable = (x: number, y: number, z: number) =>
    opaque(x, y, z) & (roofsOnly ? grid.column(x, y, z, Trait.ROOF) : -1);

  function addFace(x: number, y: number, z: number, face: number): void {
    const { u, v } = FACES[face]!;
    let edges = 0;
    for (let edge = 0; edge < 4; edge++) {
      const beside: [number, number, number] = [x, y, z];
      beside[edge < 2 ? u : v]! += edge & 1 ? 1 : -1;
      if (!grid.is(...beside, Trait.OPAQUE)) edges |= 1 << edge;
    }
    words.push(x, y, z, grid.get(x, y, z) | (face << 16) | (edges << 19));
  }

  function heightAt(x: number, z: number): number {
    const inside = x >= x0 && x < x0 + width && z >= z0 && z < z0 + depth;
    return inside ? heights[(z - z0) * width + x - x0]! : Infinity;
  }

  function addColumn(x: number, z: number, height: number): void {
    if (cappable(x, height - 1, z) & opaque(x, height, z) & 1) addFace(x, height - 1, z, UP);
    for (const [face, dx, dz] of SIDES) {
      const end = Math.min(heightAt(x + dx, z + dz), top, height + TALLEST);
      for (let y = height; y < end; y += 32) {
        const within = -1 >>> (32 - Math.min(32, end - y));
        for (let bits = opaque(x, y, z) & cappable(x + dx, y, z + dz) & within; bits !== 0; bits &= bits - 1)
          addFace(x + dx, y + 31 - Math.clz32(bits & -bits), z + dz, face);
      }
    }
  }

  for (let z = z0; z < z0 + depth; z++) {
    for (let x = x0; x < x0 + width; x++) {
      const height = heightAt(x, z);
      if (Number.isFinite(height) && height < top) addColumn(x, z, height);
    }
  }
  return Int32Array.from(words);
}
