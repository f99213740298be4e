import { GableError, show, suggest } from '../errors.ts';
import type { Box } from '../math.ts';
import { AIR, type Block, type BlockDefinition, DEFAULT_BLOCKS, checkBlock } from './block.ts';
import type { BlockRef } from './edit.ts';
import { ORIENTATIONS, boxesOf } from './shapes.ts';

export const MOST_BLOCKS = 2 ** 16;

/** What a block is, as bits, for the loops that read millions of cells. */
export const Trait = {
  FILLED: 1,
  /** A full cube that nothing shows through. */
  OPAQUE: 2,
  SOLID: 4,
  /** Solid, and a full cube. */
  SOLID_CUBE: 8,
  ROOF: 16,
  GLOW: 32,
  /** A roof that no light passes. */
  SHADE: 64,
} as const;

export interface ReadonlyPalette {
  /** By index. Index 0 is air. Replaced whenever the palette changes. */
  readonly blocks: readonly Block[];
  /** Each block's `Trait` bits. */
  readonly traits: Uint8Array;
  /** A block's boxes within the unit cell, or `null` for a full cube. */
  boxes(index: number): readonly Box[] | null;
  find(name: string): number | undefined;
}

/** Entries are added or redefined, never removed or moved, so an index means the same for as long as the world lasts. */
export class Palette implements ReadonlyPalette {
  readonly traits = new Uint8Array(MOST_BLOCKS);
  revision = 0;
  /** Called when a block that cells may hold has changed. */
  onRedefine: (() => void) | undefined;
  readonly #blocks: Block[] = [AIR];
  #copy: readonly Block[] | undefined;
  readonly #boxes: (readonly Box[] | null)[] = [null];
  readonly #indexes = new Map([[AIR.name, 0]]);

  /** `blocks` are the entries after air. */
  constructor(blocks: readonly BlockDefinition[] = DEFAULT_BLOCKS) {
    for (const block of blocks) this.define(block);
  }

  get blocks(): readonly Block[] {
    return (this.#copy ??= [...this.#blocks]);
  }

  boxes = (index: number): readonly Box[] | null => this.#boxes[index] ?? null;
  find = (name: string): number | undefined => this.#indexes.get(name);

  /** Adds a block, or redefines the one of that name along with its rotations. */
  define(definition: BlockDefinition): number {
    const block = checkBlock(definition);
    if (block.name === AIR.name) throw new GableError('The block "air" cannot be redefined.');
    const known = this.find(block.name);
    if (known === undefined) return this.#put(this.#blocks.length, block);
    if (JSON.stringify(this.#blocks[known]) === JSON.stringify(block)) return known;
    this.#put(known, block);
    ORIENTATIONS.forEach((_, rotation) => {
      const name = `${block.name}@${rotation}`;
      const variant = this.find(name);
      if (variant !== undefined) this.#put(variant, { ...block, name, rotation });
    });
    this.onRedefine?.();
    return known;
  }

  /** A block's index. A colour, a rotation of a known block or a default block is added when it is first named. */
  resolve(block: BlockRef): number {
    if (typeof block !== 'string') {
      if (Number.isInteger(block) && block >= 0 && block < this.#blocks.length) return block;
      throw new GableError(`block must be a name or an index below ${this.#blocks.length}, not ${show(block)}.`);
    }
    const known = this.find(block);
    if (known !== undefined) return known;
    if (/^#[\da-f]{6}$/i.test(block)) return this.define({ name: block.toLowerCase(), colour: block });
    const [, base, rotation] = /^(.+)@(\d+)$/.exec(block) ?? [];
    if (base !== undefined) {
      const index = this.resolve(base);
      const { shape } = this.#blocks[index]!;
      if (Number(rotation) === 0 || shape === 'cube') return index;
      return this.define({ ...this.#blocks[index]!, name: `${base}@${Number(rotation)}`, rotation: Number(rotation) });
    }
    const standard = DEFAULT_BLOCKS.find(({ name }) => name === block);
    if (standard) return this.define(standard);
    throw new GableError(`There is no block ${show(block)}. ${suggest(block, this.#indexes.keys())}`);
  }

  #put(index: number, block: Block): number {
    if (index >= MOST_BLOCKS) throw new GableError(`The palette is full: it holds ${MOST_BLOCKS} blocks.`);
    const cube = block.shape === 'cube';
    this.#blocks[index] = block;
    this.#boxes[index] = cube ? null : boxesOf(block.shape, block.rotation);
    this.#indexes.set(block.name, index);
    this.traits[index] =
      Trait.FILLED |
      (cube && block.opacity === 1 && !block.cutout ? Trait.OPAQUE : 0) |
      (block.solid ? Trait.SOLID : 0) |
      (block.solid && cube ? Trait.SOLID_CUBE : 0) |
      (block.roof ? Trait.ROOF : 0) |
      (block.glow > 0 ? Trait.GLOW : 0) |
      (block.roof && block.opacity === 1 && !block.cutout ? Trait.SHADE : 0);
    this.#copy = undefined;
    this.revision++;
    return index;
  }
}
