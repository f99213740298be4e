/** Writes Minecraft builds. A build is a size, and a function from a cell to a state such as `oak_slab[type=top]`. */
import { gzipSync } from 'node:zlib';
import { Int, Short, encode } from '@enginehub/nbt-ts';

export const nbtFile = (root) => gzipSync(encode('', root));

function indexed({ size, stateAt }) {
  const states = ['minecraft:air'];
  const cells = [];
  for (let y = 0; y < size[1]; y++) {
    for (let z = 0; z < size[2]; z++) {
      for (let x = 0; x < size[0]; x++) {
        const given = stateAt(x, y, z) ?? 'air';
        const state = given.includes(':') ? given : `minecraft:${given}`;
        if (!states.includes(state)) states.push(state);
        cells.push(states.indexOf(state));
      }
    }
  }
  return { states, cells };
}

/** These states in a row along x. */
export const rowOf = (...states) => ({ size: [states.length, 1, 1], stateAt: (x) => states[x] });

export function spongeTags(build, version = 2) {
  const { states, cells } = indexed(build);
  const Palette = Object.fromEntries(states.map((state, index) => [state, new Int(index)]));
  const Data = Buffer.from(cells.flatMap((cell) => (cell < 128 ? [cell] : [(cell & 127) | 128, cell >> 7])));
  const [Width, Height, Length] = build.size.map((side) => new Short(side));
  const head = { Width, Height, Length, ...(version > 1 && { Version: new Int(version) }) };
  if (version >= 3) return { Schematic: { ...head, Blocks: { Palette, Data } } };
  return { ...head, Palette, BlockData: Data };
}

export const sponge = (build, version) => nbtFile(spongeTags(build, version));

function paletteEntry(state) {
  const [Name, list] = state.replace(']', '').split('[');
  return { Name, ...(list && { Properties: Object.fromEntries(list.split(',').map((pair) => pair.split('='))) }) };
}

/** With `fromFar`, the region gives its last cell and negative sizes. */
export function region(build, low = [0, 0, 0], fromFar = false) {
  const { states, cells } = indexed(build);
  const bits = Math.max(2, (states.length - 1).toString(2).length);
  const stream = cells.reduce((all, cell, at) => all | (BigInt(cell) << BigInt(at * bits)), 0n);
  const length = Math.ceil((cells.length * bits) / 64);
  const vector = ([x, y, z]) => ({ x: new Int(x), y: new Int(y), z: new Int(z) });
  return {
    Position: vector(low.map((part, axis) => (fromFar ? part + build.size[axis] - 1 : part))),
    Size: vector(build.size.map((side) => (fromFar ? -side : side))),
    BlockStatePalette: states.map(paletteEntry),
    BlockStates: BigInt64Array.from({ length }, (_, word) => BigInt.asIntN(64, stream >> BigInt(word * 64))),
  };
}

export const litematic = (...regions) => nbtFile({ Regions: Object.fromEntries(regions.entries()) });

/** A floor of 9 by 9 with a hut of 7 by 7 on it. Its door is at 4, 1, 1, and it has a window and a carpet. */
export const HUT = {
  size: [9, 5, 9],
  stateAt(x, y, z) {
    const fromMiddle = Math.max(Math.abs(x - 4), Math.abs(z - 4));
    if (y === 0) return 'cobblestone';
    if (fromMiddle > 3) return 'air';
    if (y === 4) return 'spruce_slab[type=bottom]';
    if (fromMiddle < 3) return y === 1 ? 'red_carpet' : 'air';
    if (x === 4 && z === 1 && y < 3) return 'oak_door[facing=south,hinge=left,open=false]';
    if (z === 7 && y === 2 && x > 1 && x < 7) return 'glass_pane[east=true,west=true]';
    return 'oak_planks';
  },
};
