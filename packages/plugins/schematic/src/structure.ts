/** The blocks that buildings are made of: those that have a material and a form. */
import type { ShapeBox } from '@gable/core';
import { colourOf, dyeOf, leavesOf } from './colours.ts';
import { type Look, PASSABLE, type Properties, type Rule, backTo, post, towards } from './look.ts';

const SIDES = ['north', 'east', 'south', 'west'] as const;
const GLASS = { colour: '#bfe3f2', opacity: 0.3, grain: 0 };

const SLAB: ShapeBox = [0, 0, 0, 16, 8, 16];
const STEP: ShapeBox = [0, 8, 0, 16, 16, 8];
const CORNERS = new Map<string, ShapeBox[]>([
  ['outer_left', [SLAB, [0, 8, 0, 8, 16, 8]]],
  ['outer_right', [SLAB, [8, 8, 0, 16, 16, 8]]],
  ['inner_left', [SLAB, STEP, [0, 8, 8, 8, 16, 16]]],
  ['inner_right', [SLAB, STEP, [8, 8, 8, 16, 16, 16]]],
]);

const otherHand = (corner: string) => corner.replace(/left|right/, (hand) => (hand === 'left' ? 'right' : 'left'));

function stairs(material: string, { facing, half, shape = '' }: Properties): Look {
  const isUpsideDown = half === 'top';
  const straight = { colour: colourOf(material), shape: 'stairs', rotation: towards(facing, isUpsideDown) } as const;
  // Turning a shape over swaps its left and right, which Minecraft does not.
  const variant = isUpsideDown ? otherHand(shape) : shape;
  const corner = CORNERS.get(variant);
  return corner ? { ...straight, shape: corner, variant } : straight;
}

function slab(material: string, { type }: Properties): Look {
  const colour = colourOf(material);
  if (type === 'double') return { colour, variant: 'double' };
  return { colour, shape: 'slab', rotation: towards('north', type === 'top') };
}

/** A post with arms to the sides that it joins. Each arm is a box for each pair of a bottom and a top. */
function joined(properties: Properties, middle: ShapeBox, width: number, heights: [number, number][]): Look {
  const sides = SIDES.filter((side) => !['false', 'none', undefined].includes(properties[side]));
  const [near, , , far] = middle;
  const low = 8 - width / 2;
  const high = 8 + width / 2;
  const armsOf = ([bottom, top]: [number, number]): Record<(typeof SIDES)[number], ShapeBox> => ({
    north: [low, bottom, 0, high, top, near],
    east: [far, bottom, low, 16, top, high],
    south: [low, bottom, far, high, top, 16],
    west: [0, bottom, low, near, top, high],
  });
  const arms = heights.flatMap((height) => sides.map((side) => armsOf(height)[side]));
  return { shape: [middle, ...arms], variant: sides.map((side) => side[0]).join('') };
}

function fence(material: string, properties: Properties): Look {
  const rails = joined(properties, post(4, 0, 16), 2, [
    [4, 7],
    [11, 14],
  ]);
  return { ...rails, colour: colourOf(material), fence: true, roof: false };
}

function wall(material: string, properties: Properties): Look {
  const isTall = SIDES.some((side) => properties[side] === 'tall');
  const { shape, variant } = joined(properties, post(8, 0, 16), 6, [[0, isTall ? 16 : 14]]);
  return { shape, variant: isTall ? `${variant}_tall` : variant, colour: colourOf(material), fence: true, roof: false };
}

const pane = (properties: Properties) => joined(properties, post(2, 0, 16), 2, [[0, 16]]);
const stained = (dye: string) => ({ colour: dyeOf(dye), opacity: 0.55, grain: 0 });

/** Nothing opens a door in Gable, so each stands open at its hinge. */
function door(material: string, { facing, hinge }: Properties): Look {
  const isRight = hinge === 'right';
  const leaf: ShapeBox = isRight ? [14, 0, 0, 16, 16, 16] : [0, 0, 0, 2, 16, 16];
  return {
    ...PASSABLE,
    colour: colourOf(material),
    shape: [leaf],
    rotation: towards(facing),
    variant: isRight ? 'right' : 'left',
  };
}

function gate(material: string, { facing }: Properties): Look {
  const leaves: ShapeBox[] = [
    [0, 4, 1, 2, 15, 9],
    [14, 4, 1, 16, 15, 9],
  ];
  return { ...PASSABLE, colour: colourOf(material), shape: leaves, rotation: towards(facing) };
}

/** A closed one can be a ceiling, but is still a way through. */
function trapdoor(material: string, { facing, half, open }: Properties): Look {
  const colour = colourOf(material);
  if (open === 'true')
    return { ...PASSABLE, colour, shape: [[0, 0, 0, 16, 16, 3]], rotation: backTo(facing), variant: 'open' };
  return { colour, solid: false, shape: [post(16, 0, 3)], rotation: towards('north', half === 'top') };
}

export const STRUCTURE: readonly Rule[] = [
  [/^(.+)_stairs$/, stairs],
  [/^(.+)_slab$/, slab],
  [/^(.+)_fence$/, fence],
  [/^(.+)_wall$/, wall],
  [/^(.+)_door$/, door],
  [/^(.+)_fence_gate$/, gate],
  [/^(.+)_trapdoor$/, trapdoor],
  [/^(.+)_leaves$/, (tree) => ({ colour: leavesOf(tree), grain: 0.5, roof: false })],
  [/^(.+)_stained_glass$/, stained],
  [/^(.+)_stained_glass_pane$/, (dye, properties) => ({ ...pane(properties), ...stained(dye) })],
  [/^glass_pane$/, (_, properties) => ({ ...pane(properties), ...GLASS })],
  [/^tinted_glass$/, () => ({ ...GLASS, colour: '#3a3340', opacity: 0.75 })],
  [/^(.+)_bars$/, (metal, properties) => ({ ...pane(properties), ...GLASS, colour: colourOf(metal), opacity: 0.6 })],
  [/^(frosted_)?ice$/, () => ({ colour: '#a3c4f7', opacity: 0.75, grain: 0.1, friction: 0.05 })],
  [/^lava$/, () => ({ colour: '#f0701c', glow: 1, liquid: true, roof: false })],
];
