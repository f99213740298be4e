/** The Sponge format, `.schem`, which WorldEdit writes. */
import { GableError, type Vec3, ZERO } from '@gable/core';
import { type Compound, compoundIn, damaged, integerIn } from './nbt.ts';
import { type Region, type State, plainName } from './region.ts';

const NEWEST_VERSION = 3;

/** Reads a state such as `minecraft:oak_stairs[facing=east,half=top]`. */
function stateOf(text: string): State {
  const [name = '', list = ''] = text.replace(/\]$/, '').split('[');
  const pairs = list.split(',').map((pair) => pair.split('='));
  return { name: plainName(name), properties: Object.fromEntries(pairs) };
}

function varintsIn(data: Uint8Array): () => number {
  let at = 0;
  return () => {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = data[at];
      if (byte === undefined) throw damaged('it has fewer cells than its size says');
      at++;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw damaged("a cell's number is too long");
  };
}

export function spongeRegions(root: Compound): Region[] {
  const schematic = root.has('Schematic') ? compoundIn(root, 'Schematic') : root;
  if (schematic.has('Materials'))
    throw new GableError('It is an MCEdit schematic from before Minecraft 1.13. Save it again with a newer WorldEdit.');
  if (!schematic.has('Width')) throw new GableError('It is NBT, but neither a Sponge schematic nor a Litematica file.');
  const version = schematic.has('Version') ? integerIn(schematic, 'Version') : 1;
  if (version > NEWEST_VERSION)
    throw new GableError(`It is a schematic of version ${version}, and the newest known is ${NEWEST_VERSION}.`);

  // The sides are unsigned, which NBT's shorts are not.
  const side = (name: string) => integerIn(schematic, name) & 0xffff;
  const size: Vec3 = [side('Width'), side('Height'), side('Length')];
  const isNested = version === 3;
  if (isNested && !schematic.has('Blocks')) return [];
  const blocks = isNested ? compoundIn(schematic, 'Blocks') : schematic;
  const data = blocks.get(isNested ? 'Data' : 'BlockData');
  if (!(data instanceof Uint8Array)) throw damaged('its cells are missing');
  if (data.length < size[0] * size[1] * size[2]) throw damaged('it has fewer cells than its size says');

  const palette = compoundIn(blocks, 'Palette');
  const states = new Map(Array.from(palette.keys(), (text) => [integerIn(palette, text), stateOf(text)]));
  return [{ low: ZERO, size, states, next: varintsIn(data) }];
}
