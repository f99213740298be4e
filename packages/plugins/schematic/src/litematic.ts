/** Litematica's format, `.litematic`. */
import { type Vec3, vec } from '@gable/core';
import { type Compound, asCompound, compoundIn, damaged, integerIn } from './nbt.ts';
import { type Region, type State, plainName } from './region.ts';

function vectorIn(parent: Compound, name: string): Vec3 {
  const vector = compoundIn(parent, name);
  return [integerIn(vector, 'x'), integerIn(vector, 'y'), integerIn(vector, 'z')];
}

function stateOf(tag: unknown): State {
  const entry = asCompound(tag, 'palette entry');
  const name = entry.get('Name');
  if (typeof name !== 'string') throw damaged('a block of its palette has no name');
  const all = entry.has('Properties') ? [...compoundIn(entry, 'Properties')] : [];
  const texts = all.filter((pair): pair is [string, string] => typeof pair[1] === 'string');
  return { name: plainName(name), properties: Object.fromEntries(texts) };
}

/** Numbers of so many bits each. They start at a word's lowest bit, and run across the borders between words. */
function packedIn(longs: BigInt64Array, bits: number): () => number {
  const words = new Uint32Array(longs.buffer, longs.byteOffset, longs.length * 2);
  const mask = 2 ** bits - 1;
  let word = 0;
  let shift = 0;
  return () => {
    let value = words[word]! >>> shift;
    if (shift + bits > 32) value |= words[word + 1]! << (32 - shift);
    shift += bits;
    word += shift >> 5;
    shift &= 31;
    return value & mask;
  };
}

function regionOf(region: Compound): Region {
  const position = vectorIn(region, 'Position');
  const signed = vectorIn(region, 'Size');
  const size = vec((axis) => Math.abs(signed[axis]));
  // Along an axis whose size is negative, the position is the last cell.
  const low = vec((axis) => (signed[axis] < 0 ? position[axis] - size[axis] + 1 : position[axis]));

  const palette = region.get('BlockStatePalette');
  const longs = region.get('BlockStates');
  if (!Array.isArray(palette)) throw damaged('a region has no palette');
  if (!(longs instanceof BigInt64Array)) throw damaged('a region has no cells');
  const bits = Math.max(2, Math.ceil(Math.log2(palette.length)));
  if (longs.length * 64 < size[0] * size[1] * size[2] * bits)
    throw damaged('a region has fewer cells than its size says');
  return { low, size, states: new Map(palette.map(stateOf).entries()), next: packedIn(longs, bits) };
}

export function litematicRegions(root: Compound): Region[] {
  const regions = compoundIn(root, 'Regions');
  return Array.from(regions.values(), (region) => regionOf(asCompound(region, 'region')));
}
