/** Lamps, furniture and plants. Each is a box or two of about the right size and colour. */
import type { ShapeBox } from '@gable/core';
import { colourOf, dyeOf } from './colours.ts';
import { type Look, PASSABLE, type Properties, type Rule, backTo, post, towards } from './look.ts';

const FLAME = '#ffd58a';
const IRON = '#4b4d52';
const TIMBER = '#96703f';
const GREEN = '#5c9a43';

const flameOf = (kind: string) =>
  kind.startsWith('soul') ? '#8fe3ea' : kind.startsWith('redstone') ? '#e8452f' : FLAME;
const lamp = (colour: string) => (): Look => ({ colour, glow: 1, grain: 0 });
const furniture = (colour: string | undefined, ...shape: ShapeBox[]): Look => ({ colour, shape, roof: false });
const trinket = (colour: string | undefined, ...shape: ShapeBox[]): Look => ({ colour, shape, ...PASSABLE });
const shining = (colour: string, box: ShapeBox): Look => ({ ...trinket(colour, box), glow: 1, grain: 0 });
const onWall = (look: Look, { facing }: Properties): Look => ({ ...look, rotation: backTo(facing) });

/** A look that shines while its block is lit. */
const whenLit = (look: Look, { lit }: Properties): Look =>
  lit === 'true' ? { ...look, colour: FLAME, glow: 1, variant: 'lit' } : look;

function tuft(colour: string, height: number): Look {
  return trinket(colour, [3, 0, 4, 5, height - 2, 6], [10, 0, 3, 12, height - 3, 5], [7, 0, 10, 9, height, 12]);
}

const flower = (colour: string) => (): Look => trinket(colour, post(2, 0, 6), post(4, 6, 9));

function lantern(kind: string, { hanging }: Properties): Look {
  if (hanging !== 'true') return shining(flameOf(kind), post(6, 0, 8));
  return { ...shining(flameOf(kind), post(6, 2, 10)), shape: [post(6, 2, 10), post(2, 10, 16)], variant: 'hanging' };
}

/** Buttons and levers, which can be on a floor, a wall or a ceiling. */
function knob(colour: string | undefined, properties: Properties): Look {
  const { face = 'wall' } = properties;
  if (face === 'wall') return onWall(trinket(colour, [5, 6, 0, 11, 10, 2]), properties);
  return { ...trinket(colour, post(4, 0, 2)), rotation: towards('north', face === 'ceiling'), variant: 'flat' };
}

function vine(properties: Properties): Look {
  const side = ['north', 'east', 'south', 'west'].find((name) => properties[name] === 'true');
  const strands = trinket(GREEN, [1, 0, 0, 5, 16, 1], [7, 3, 0, 10, 16, 1], [12, 0, 0, 15, 16, 1]);
  return { ...strands, ladder: true, rotation: towards(side) };
}

function snow({ layers }: Properties): Look {
  const count = /^[1-8]$/.test(layers ?? '') ? Number(layers) : 1;
  return { ...furniture('#f4f7fb', post(16, 0, count * 2)), solid: count > 1, variant: `${count}` };
}

const LAMPS: readonly Rule[] = [
  [/^(glowstone|shroomlight|.+_froglight)$/, lamp(FLAME)],
  [/^(sea_lantern|beacon|conduit)$/, lamp('#cdeee6')],
  [/^(jack_o_lantern|magma_block)$/, lamp('#ee9a35')],
  [/^(redstone_lamp|.*copper_bulb)$/, (name, properties) => whenLit({ colour: colourOf(name) }, properties)],
  [/^(.*)wall_torch$/, (kind, properties) => onWall(shining(flameOf(kind), [7, 4, 0, 9, 13, 3]), properties)],
  [/^(.*)torch$/, (kind) => shining(flameOf(kind), post(2, 0, 10))],
  [/^(soul_|.*copper_|)lantern$/, lantern],
  [/^(soul_|)fire$/, (kind) => shining(flameOf(kind), post(10, 0, 9))],
  [/^(soul_|)campfire$/, (_, properties) => whenLit(furniture('#5c4328', post(14, 0, 6)), properties)],
  [/^(?:(.+)_)?candle$/, (dye, properties) => whenLit(trinket(dyeOf(dye) ?? '#e8d3a2', post(2, 0, 6)), properties)],
  [/^end_rod$/, () => shining('#f6efe4', post(2, 0, 16))],
];

const FURNITURE: readonly Rule[] = [
  [/^(.+)_carpet$/, (name) => trinket(dyeOf(name) ?? colourOf(name), post(16, 0, 1))],
  [/^(.+)_pressure_plate$/, (material) => trinket(colourOf(material), post(14, 0, 1))],
  [/^(.+)_button$/, (material, properties) => knob(colourOf(material), properties)],
  [/^(lever|tripwire_hook)$/, (_, properties) => knob(TIMBER, properties)],
  [/^(.+)_bed$/, (dye) => furniture(dyeOf(dye), post(16, 0, 8))],
  [/^(.+)_wall_banner$/, (dye, properties) => onWall(trinket(dyeOf(dye), [1, 0, 0, 15, 16, 1]), properties)],
  [/^(.+)_banner$/, (dye) => trinket(dyeOf(dye), [2, 0, 7, 14, 16, 9])],
  [
    /^(?:(.+)_)?wall_sign$/,
    (tree, properties) => onWall(trinket(colourOf(tree || 'oak'), [0, 4, 0, 16, 12, 2]), properties),
  ],
  [/^(.+?)(?:_wall)?_hanging_sign$/, (tree) => trinket(colourOf(tree), [1, 0, 7, 15, 10, 9], post(2, 10, 16))],
  [/^(?:(.+)_)?sign$/, (tree) => trinket(colourOf(tree || 'oak'), post(2, 0, 8), [0, 8, 7, 16, 16, 9])],
  [/^(trapped_)?chest$/, () => furniture('#a87a32', post(14, 0, 14))],
  [/^(ender_chest|enchanting_table|end_portal_frame|dragon_egg)$/, () => furniture('#2c3a3d', post(14, 0, 12))],
  [/^(.*anvil|grindstone|stonecutter|hopper)$/, () => furniture(IRON, post(8, 0, 9), post(14, 9, 14))],
  [/^(.*cauldron)$/, () => furniture(IRON, post(16, 0, 15))],
  [/^lectern$/, () => furniture(TIMBER, post(6, 0, 12), post(14, 12, 15))],
  [/^(bell|brewing_stand)$/, () => trinket('#d9b13f', post(6, 2, 13))],
  [/^(flower_pot|decorated_pot)$/, () => trinket('#8f4d38', post(6, 0, 6))],
  [/^potted_/, () => trinket('#8f4d38', post(6, 0, 6), post(2, 6, 12))],
  [/^(.*cake)$/, () => furniture('#efdfcf', post(14, 0, 8))],
  [/^(.*chain|.*lightning_rod|pointed_dripstone|piston_head)$/, () => trinket(IRON, post(2, 0, 16))],
  [/_(head|skull)$/, () => trinket('#b5aa98', post(8, 0, 8))],
  [/^(.*rail)$/, () => trinket('#85796a', post(14, 0, 1))],
  [/^(redstone_wire|repeater|comparator)$/, () => trinket('#8f2a20', post(8, 0, 1))],
  [/^(daylight_detector|.*sculk_sensor|sculk_shrieker)$/, () => furniture('#5d5a50', post(16, 0, 6))],
  [/^scaffolding$/, () => ({ ...trinket('#cdb06a', post(16, 14, 16), post(4, 0, 14)), ladder: true })],
  [/^cobweb$/, () => ({ ...trinket('#e6e9ea', post(14, 1, 15)), opacity: 0.25 })],
  [/^(nether_portal|end_portal)$/, () => ({ ...PASSABLE, colour: '#7a35d1', opacity: 0.6, glow: 0.6 })],
  [/^snow$/, (_, properties) => snow(properties)],
];

const PLANTS: readonly Rule[] = [
  [
    /^(short_grass|fern|bush|.+_sapling|.+_propagule|carrots|potatoes|beetroots|.*(melon|pumpkin)_stem)$/,
    () => tuft(GREEN, 8),
  ],
  [/^(tall_grass|large_fern|sweet_berry_bush|sugar_cane|.+_dripleaf.*)$/, () => tuft(GREEN, 16)],
  [/^(wheat|dead_bush|.+_dry_grass|hanging_roots|cocoa)$/, () => tuft('#c2a650', 12)],
  [/^(nether_wart|(crimson|warped)_(roots|fungus)|nether_sprouts)$/, () => tuft('#8a2f45', 8)],
  [/^(poppy|rose_bush|red_tulip|red_mushroom)$/, flower('#d23b33')],
  [/^(dandelion|sunflower|orange_tulip|torchflower)$/, flower('#f0c636')],
  [/^(cornflower|blue_orchid|pitcher_plant)$/, flower('#4f84dd')],
  [/^(allium|lilac|peony|pink_tulip|spore_blossom|.*amethyst_(bud|cluster))$/, flower('#cf8fd6')],
  [/^(oxeye_daisy|azure_bluet|white_tulip|lily_of_the_valley)$/, flower('#f0f0e6')],
  [/^(brown_mushroom|wither_rose)$/, flower('#7d6149')],
  [/^(lily_pad|pink_petals|wildflowers|leaf_litter)$/, () => trinket(GREEN, post(12, 0, 1))],
  [/^(flowering_)?azalea$/, () => furniture(GREEN, post(4, 0, 7), post(16, 7, 16))],
  [/^cactus$/, () => furniture('#4f8434', post(14, 0, 16))],
  [/^(bamboo|.+_vines(_plant)?|chorus_.+)$/, () => trinket(GREEN, post(4, 0, 16))],
  [/^(vine|glow_lichen|sculk_vein)$/, (_, properties) => vine(properties)],
];

export const FITTINGS: readonly Rule[] = [...LAMPS, ...FURNITURE, ...PLANTS];
