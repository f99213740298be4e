import { type BlockDefinition, type OptionsOf, mix } from '@gable/core';
import type { GeneratorSetup } from '@gable/physics-worker';
import type contract from '../contract.ts';
import { OWN_BLOCKS } from '../world.ts';
import { blades, courses, drifted, grained, layered, leafy, overhung, pictureOf, speckled } from './textures.ts';

type Painting = (colour: string) => Parameters<typeof pictureOf>[0];

const SOIL = '#86653f';

function painted(name: string, colour: string, painting: Painting, grain: number): BlockDefinition {
  return { name, colour, grain, textures: { side: pictureOf(painting(colour)) } };
}

function grassy(name: string, colour: string): BlockDefinition {
  const side = pictureOf(overhung(blades(colour), speckled(SOIL)));
  const textures = { side, top: pictureOf(blades(colour)), bottom: pictureOf(speckled(SOIL)) };
  return { name, colour, grain: 0.12, textures };
}

const foliage = (name: string, colour: string) => ({ ...painted(name, colour, leafy, 0.3), roof: false });
const tiled: Painting = (colour) => courses(colour, 4, 8);

function flower(name: string, colour: string): BlockDefinition {
  const shape = [
    [3, 0, 3, 6, 4, 6],
    [10, 0, 9, 13, 3, 12],
  ] as const;
  return { name, colour, solid: false, roof: false, shape };
}

/** The names differ from those of the default blocks, which every world has already, without textures. */
const definitions = () => ({
  stone: painted('granite', '#8b8d94', layered, 0.22),
  shale: painted('shale', '#6f7380', layered, 0.22),
  scree: painted('scree', '#a09a90', speckled, 0.3),
  snow: painted('deep snow', '#dbe3ec', drifted, 0.03),
  dirt: painted('soil', SOIL, speckled, 0.2),
  sand: painted('shore sand', '#dccb9a', drifted, 0.1),
  silt: painted('silt', '#6c8f8a', drifted, 0.1),
  ooze: painted('ooze', '#2c5470', drifted, 0.1),
  turf: grassy('turf', '#6ba447'),
  meadow: grassy('pasture', '#83b24e'),
  moss: grassy('moss', '#56903f'),
  heath: grassy('heath', '#8f9f58'),
  trunk: { ...painted('bark', '#654630', grained, 0.2), roof: false },
  oak: foliage('oak leaves', '#478c3c'),
  birch: foliage('birch leaves', '#86b445'),
  maple: foliage('maple leaves', '#d9922f'),
  spruce: foliage('spruce needles', '#2c6644'),
  poppy: flower('poppy', '#e8483c'),
  daisy: flower('daisy', '#fbf6e4'),
  wood: painted('timber', '#6f4c33', grained, 0.1),
  planks: painted('boards', '#c6975c', (colour) => courses(colour, 16, 4), 0.1),
  plaster: painted('whitewash', '#f1e6d0', drifted, 0.03),
  tiles: { ...painted('tiles', '#c4563b', tiled, 0.15), shape: 'stairs' as const },
  'tile ridge': { ...painted('tile ridge', '#a8452f', tiled, 0.15), shape: 'slab' as const },
  crystal: { name: 'crystal', ...OWN_BLOCKS.crystal },
  'tiles@2': 'tiles@2',
  water: 'water',
  glass: 'glass',
  lamp: 'lamp',
});

/** What every part of version 2 reads. */
export interface Highlands {
  readonly options: OptionsOf<typeof contract>;
  readonly blocks: Readonly<Record<keyof ReturnType<typeof definitions>, number>>;
  /** A seed of its own for each use of noise. The caves take 6 to 8. */
  readonly salts: Int32Array;
}

export function highlandsOf({ seed, options, block }: GeneratorSetup<typeof contract>): Highlands {
  const indexes = Object.entries(definitions()).map(([role, definition]) => [role, block(definition)]);
  const salts = Int32Array.from({ length: 32 }, (_, use) => mix(mix(seed ^ 0x2f6b3a91) + use));
  return { options, blocks: Object.fromEntries(indexes), salts };
}
