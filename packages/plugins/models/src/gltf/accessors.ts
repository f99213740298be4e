import { type Accessor, MathUtils } from '@gltf-transform/core';

/** All of an accessor's numbers, with whole ones that stand for fractions turned into those. Do not write to them. */
export function floatsOf(accessor: Accessor): Float32Array {
  const array = accessor.getArray() ?? [];
  if (array instanceof Float32Array) return array;
  const floats = new Float32Array(array);
  if (!accessor.getNormalized()) return floats;
  const type = accessor.getComponentType();
  return floats.map((whole) => MathUtils.decodeNormalizedInt(whole, type));
}

/**
 * Adds an accessor's elements, times a weight, to a field of interleaved records. The field starts at `target[first]`,
 * and comes again every `stride` numbers.
 */
export function addField(
  target: Float32Array,
  { first, stride, size }: { first: number; stride: number; size: number },
  accessor: Accessor | null | undefined,
  weight = 1,
): void {
  if (!accessor || weight === 0) return;
  const floats = floatsOf(accessor);
  const given = accessor.getElementSize();
  const count = Math.min(accessor.getCount(), target.length / stride);
  const parts = Math.min(size, given);
  for (let element = 0; element < count; element++) {
    for (let part = 0; part < parts; part++)
      target[first + element * stride + part]! += floats[element * given + part]! * weight;
  }
}
