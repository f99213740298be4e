/** Turns one primitive of a glTF mesh into corners and triangles. */
import { GableError } from '@gable/core';
import type { Primitive } from '@gltf-transform/core';
import { COLOUR, CORNER, DELTA, EMISSIVE_UV, NORMAL, SLOTS, UV, WEIGHTS } from '../asset.ts';
import { addField, floatsOf } from './accessors.ts';
import type { Mapping, Material } from './materials.ts';

/** WebGL's numbers, which glTF uses too. */
const TRIANGLES = 4;
const STRIP = 5;
const FAN = 6;

export const hasFaces = (primitive: Primitive): boolean => [TRIANGLES, STRIP, FAN].includes(primitive.getMode());
export const countOf = (primitive: Primitive): number => primitive.getAttribute('POSITION')?.getCount() ?? 0;
const field = (first: number, size: number) => ({ first, stride: CORNER, size });

export function trianglesOf(primitive: Primitive): Uint32Array {
  const count = countOf(primitive);
  const indices = primitive.getIndices()?.getArray();
  const given = indices ? new Uint32Array(indices) : Uint32Array.from({ length: count }, (_, at) => at);
  if (given.some((index) => index >= count)) throw new GableError('A triangle names a corner that is not there.');
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return given.subarray(0, given.length - (given.length % 3));
  const triangles: number[] = [];
  for (let at = 0; at + 2 < given.length; at++) {
    const first = mode === FAN ? given[0]! : given[at]!;
    const second = given[at + 1]!;
    const third = given[at + 2]!;
    // Every other triangle of a strip is given the wrong way round.
    if (mode === STRIP && at % 2 === 1) triangles.push(second, first, third);
    else triangles.push(first, second, third);
  }
  return Uint32Array.from(triangles);
}

/** The transform is applied here, once, so the shader needs none. */
function writeCoordinates(corners: Float32Array, first: number, primitive: Primitive, mapping: Mapping): void {
  const { texCoord, offset, rotation, scale } = mapping;
  addField(corners, field(first, 2), primitive.getAttribute(`TEXCOORD_${texCoord}`));
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  for (let at = first; at < corners.length; at += CORNER) {
    const u = corners[at]! * scale[0];
    const v = corners[at + 1]! * scale[1];
    corners[at] = offset[0] + u * cos + v * sin;
    corners[at + 1] = offset[1] - u * sin + v * cos;
  }
}

function writeColours(corners: Float32Array, primitive: Primitive, colour: readonly number[]): void {
  const accessor = primitive.getAttribute('COLOR_0');
  const channels = accessor?.getElementSize() ?? 0;
  addField(corners, field(COLOUR, 4), accessor);
  for (let at = COLOUR; at < corners.length; at += CORNER) {
    for (let channel = 0; channel < 4; channel++) {
      const own = channel < channels ? corners[at + channel]! : 1;
      corners[at + channel] = own * colour[channel]!;
    }
  }
}

/** All but their slots and weights, with the morph targets applied at these weights. */
export function cornersOf(primitive: Primitive, material: Material, morphWeights: readonly number[]): Float32Array {
  const corners = new Float32Array(countOf(primitive) * CORNER);
  const normals = primitive.getAttribute('NORMAL');
  addField(corners, field(0, 3), primitive.getAttribute('POSITION'));
  addField(corners, field(NORMAL, 3), normals);
  for (const [index, target] of primitive.listTargets().entries()) {
    const weight = morphWeights[index] ?? 0;
    addField(corners, field(0, 3), target.getAttribute('POSITION'), weight);
    if (normals) addField(corners, field(NORMAL, 3), target.getAttribute('NORMAL'), weight);
  }
  writeCoordinates(corners, UV, primitive, material.mapping);
  writeCoordinates(corners, EMISSIVE_UV, primitive, material.emissiveMapping);
  writeColours(corners, primitive, material.colour);
  return corners;
}

/** A primitive's morph targets, laid out as `Morph` has them. */
export function deltasOf(primitive: Primitive): Float32Array {
  const targets = primitive.listTargets();
  const stride = targets.length * DELTA;
  const deltas = new Float32Array(countOf(primitive) * stride);
  for (const [index, target] of targets.entries()) {
    const first = index * DELTA;
    addField(deltas, { first, stride, size: 3 }, target.getAttribute('POSITION'));
    if (primitive.getAttribute('NORMAL'))
      addField(deltas, { first: first + DELTA / 2, stride, size: 3 }, target.getAttribute('NORMAL'));
  }
  return deltas;
}

/** Has every corner follow one slot. */
export function bindToSlot(corners: Float32Array, slot: number): void {
  for (let at = 0; at < corners.length; at += CORNER) {
    corners.fill(slot, at + SLOTS, at + SLOTS + 4);
    corners[at + WEIGHTS] = 1;
  }
}

/** The joints and weights of a primitive. Each set has four of both for each corner. */
function jointSetsOf(primitive: Primitive): { joints: Float32Array; weights: Float32Array }[] {
  const sets = [];
  for (let set = 0; ; set++) {
    const joints = primitive.getAttribute(`JOINTS_${set}`);
    const weights = primitive.getAttribute(`WEIGHTS_${set}`);
    if (!joints || !weights) return sets;
    sets.push({ joints: floatsOf(joints), weights: floatsOf(weights) });
  }
}

/** Has each corner follow its four strongest joints, whose slots start at `firstSlot`. */
export function bindToSkin(corners: Float32Array, primitive: Primitive, firstSlot: number, jointCount: number): void {
  const sets = jointSetsOf(primitive);
  bindToSlot(corners, firstSlot);
  for (let corner = 0; corner < corners.length / CORNER; corner++) {
    const pulls: { joint: number; weight: number }[] = [];
    for (const { joints, weights } of sets) {
      for (let at = corner * 4; at < corner * 4 + 4; at++) {
        if (weights[at]! > 0) pulls.push({ joint: joints[at]!, weight: weights[at]! });
      }
    }
    const strongest = pulls.sort((a, b) => b.weight - a.weight).slice(0, 4);
    const total = strongest.reduce((sum, { weight }) => sum + weight, 0);
    for (const [bone, { joint, weight }] of strongest.entries()) {
      if (joint >= jointCount) throw new GableError('A corner names a joint that its skin does not have.');
      corners[corner * CORNER + SLOTS + bone] = firstSlot + joint;
      corners[corner * CORNER + WEIGHTS + bone] = weight / total;
    }
  }
}
