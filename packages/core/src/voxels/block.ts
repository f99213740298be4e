import * as check from '../check.ts';
import { GableError } from '../errors.ts';
import { type BlockShape, ORIENTATIONS, checkShape } from './shapes.ts';

/**
 * The addresses of a block's images, each up to 256 pixels a side. A relative one is a path in the game's `public`
 * folder.
 */
export interface BlockTextures {
  /** The image for the four sides, and for a top or a bottom that has none. */
  readonly side: string;
  /** The image for the upper face. */
  readonly top?: string;
  /** The image for the lower face. */
  readonly bottom?: string;
}

/**
 * A kind of voxel: how it looks and how it behaves. A world's blocks are listed in its palette, and each cell holds an
 * index into that.
 */
export interface Block {
  /**
   * Identifies it in any map, in up to 100 characters. `name@N` is the same block with `rotation` N, and `#rrggbb` is a
   * plain cube of that colour.
   */
  readonly name: string;
  /** Its sRGB colour as `#rrggbb`. It is white by default. */
  readonly colour: string;
  /** How much the colour varies from cell to cell, from 0 (the default) to 1. */
  readonly grain: number;
  /** Images that take the place of the colour. By default it has none. */
  readonly textures: BlockTextures | null;
  /** The part of the cell that it fills, both to the eye and for collisions. It is `cube` by default. */
  readonly shape: BlockShape;
  /** How its shape is turned, as an index into {@link ORIENTATIONS}. It is 0 by default. */
  readonly rotation: number;
  /** From 0 to 1, which is the default. Below 1 it blends with what is behind it, like glass or water. */
  readonly opacity: number;
  /** Whether its texture has holes, like leaves. False by default. */
  readonly cutout: boolean;
  /** How much it shines, from 0 (the default) to 1. With the `lights` plugin it also lights what is near it. */
  readonly glow: number;
  /** Whether bodies collide with it. True by default. */
  readonly solid: boolean;
  /** Whether it can be the ceiling or a wall of a room that is opened for the player. True by default. */
  readonly roof: boolean;
  /** How well it grips what slides on it, from 0 (ice) to 100. Left out, it is `BLOCK_FRICTION`. */
  readonly friction?: number;
  /** The share of its speed that what hits it gets back, from 0 to 1. Left out, it is 0. */
  readonly bounce?: number;
  /** Characters do not step onto it, however low it is. Left out, it is true for the shape `fence`. See `isFence`. */
  readonly fence?: boolean;
  /** Characters that touch its cell can climb. Left out, it is false. */
  readonly ladder?: boolean;
  /**
   * Characters swim in its cell, and bodies float. It cannot be solid. Left out, it is true for a cube that is named
   * `water` and is not solid. `Trait.LIQUID` gives the value in force.
   */
  readonly liquid?: boolean;
  /**
   * Whatever a game or its plugins want to know about the block, such as `{ hardness: 2 }`. It is plain JSON data, and
   * is stored in maps. The engine does not read it. A block that has none has no such field.
   */
  readonly data?: Readonly<Record<string, unknown>>;
}

/**
 * A block for `ctx.voxels.define`. Only the name is required.
 *
 * @example
 * ```ts
 * const ice: BlockDefinition = { name: 'ice', colour: '#cfeaf5', opacity: 0.8, friction: 0.05 };
 * ```
 */
export type BlockDefinition = Pick<Block, 'name'> & Partial<Block>;

/** The friction of a block that gives none. */
export const BLOCK_FRICTION = 0.7;

/** The values that a block has for the fields that its definition leaves out. */
export const BLOCK_DEFAULTS: Omit<Block, 'name'> = {
  colour: '#ffffff',
  grain: 0,
  textures: null,
  shape: 'cube',
  rotation: 0,
  opacity: 1,
  cutout: false,
  glow: 0,
  solid: true,
  roof: true,
};

/** The fields that a checked block has only where they differ from the default. */
export const OPTIONAL_FIELDS = ['friction', 'bounce', 'fence', 'ladder', 'liquid'] as const;

const BLOCK_KEYS = ['name', ...Object.keys(BLOCK_DEFAULTS), ...OPTIONAL_FIELDS, 'data'];

// These two defaults follow from older fields. So the fences and the water of every map work, and a map that has
// only the usual ones needs no newer version of the format.

/** Whether characters must jump to get onto a block. */
export const isFence = (block: Block): boolean => block.fence ?? block.shape === 'fence';

export const isLiquid = (block: Block): boolean =>
  block.liquid ?? (block.name === 'water' && block.shape === 'cube' && !block.solid);

/** Whether a checked block has a friction or a bounce other than the default. */
export const hasOwnSurface = (block: Block): boolean => block.friction !== undefined || block.bounce !== undefined;

/** Fills in the defaults, except those of the optional fields, which are kept only where they differ. */
export function checkBlock(definition: unknown): Block {
  const given = check.record('a block', definition);
  const name = check.text("a block's name", given.name);
  if (name === '' || name.length > 100) throw new GableError("A block's name must have 1 to 100 characters.");
  check.keys(`Block "${name}"`, given, BLOCK_KEYS);
  const field = <K extends keyof typeof BLOCK_DEFAULTS>(key: K, parse: (label: string, value: unknown) => Block[K]) =>
    given[key] === undefined ? BLOCK_DEFAULTS[key] : parse(`The ${key} of block "${name}"`, given[key]);
  const share = (label: string, value: unknown) => check.number(label, value, 0, 1);
  const friction = field('friction', (label, value) => check.number(label, value, 0, 100)) ?? BLOCK_FRICTION;
  const bounce = field('bounce', share) ?? 0;
  const liquid = field('liquid', check.boolean);
  if (liquid && given.solid === true) throw new GableError(`Block "${name}" cannot be both liquid and solid.`);
  const block: Block = {
    name,
    colour: field('colour', check.colour),
    grain: field('grain', share),
    textures: field('textures', checkTextures),
    shape: field('shape', checkShape),
    rotation: field('rotation', (label, value) => check.integer(label, value, 0, ORIENTATIONS.length - 1)),
    opacity: field('opacity', share),
    cutout: field('cutout', check.boolean),
    glow: field('glow', share),
    solid: field('solid', check.boolean) && !liquid,
    roof: field('roof', check.boolean),
    ...(friction !== BLOCK_FRICTION && { friction }),
    ...(bounce !== 0 && { bounce }),
  };
  const fence = field('fence', check.boolean);
  const ladder = field('ladder', check.boolean);
  const data = field('data', checkData);
  return {
    ...block,
    ...(fence !== undefined && fence !== isFence(block) && { fence }),
    ...(ladder && { ladder }),
    ...(liquid !== undefined && liquid !== isLiquid(block) && { liquid }),
    ...(data && { data }),
  };
}

/** Gives a copy as a file would hold it, or nothing if it is empty. */
function checkData(label: string, value: unknown): Block['data'] {
  const text = JSON.stringify(check.json(label, check.record(label, value)));
  return text === '{}' ? undefined : (JSON.parse(text) as Block['data']);
}

function checkTextures(label: string, value: unknown): BlockTextures | null {
  if (value === null) return null;
  const given = check.record(label, value);
  check.keys(label, given, ['side', 'top', 'bottom']);
  const face = (key: string) => (given[key] === undefined ? {} : { [key]: check.text(`${label}: ${key}`, given[key]) });
  return { side: check.text(`${label}: side`, given.side), ...face('top'), ...face('bottom') };
}

export const AIR: Block = { ...BLOCK_DEFAULTS, name: 'air', opacity: 0, solid: false, roof: false };

/** The palette of a new world. */
export const DEFAULT_BLOCKS: readonly BlockDefinition[] = [
  { name: 'stone', colour: '#9a9da3', grain: 0.35 },
  { name: 'grass', colour: '#7cb352', grain: 0.25 },
  { name: 'dirt', colour: '#96704a', grain: 0.3 },
  { name: 'sand', colour: '#e2cf9a', grain: 0.15 },
  { name: 'wood', colour: '#6f4c33', grain: 0.2 },
  { name: 'planks', colour: '#c6975c', grain: 0.2 },
  { name: 'plaster', colour: '#f1e6d0', grain: 0.06 },
  { name: 'brick', colour: '#b9573e', grain: 0.3 },
  { name: 'leaves', colour: '#4f9445', grain: 0.5, roof: false },
  { name: 'glass', colour: '#bfe3f2', opacity: 0.3 },
  { name: 'water', colour: '#3c8fc4', opacity: 0.65, solid: false, roof: false },
  { name: 'lamp', colour: '#ffd58a', glow: 1 },
  { name: 'slab', colour: '#aeb1b6', grain: 0.2, shape: 'slab' },
  { name: 'stairs', colour: '#c6975c', grain: 0.2, shape: 'stairs' },
  { name: 'pillar', colour: '#6f4c33', grain: 0.2, shape: 'pillar' },
  { name: 'fence', colour: '#8a6444', grain: 0.2, shape: 'fence', roof: false },
];

/**
 * Unturned, it hangs on the wall at its -Z side. It joins a palette only when it is first named, because a map that
 * has it needs version 3 of the format.
 */
export const LADDER: BlockDefinition = {
  name: 'ladder',
  colour: '#8a6444',
  grain: 0.2,
  solid: false,
  roof: false,
  ladder: true,
  shape: [
    [2, 0, 0, 4, 16, 2],
    [12, 0, 0, 14, 16, 2],
    [4, 3, 0, 12, 5, 1],
    [4, 11, 0, 12, 13, 1],
  ],
};
