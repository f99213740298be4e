import { GableError, show, suggest } from '../errors.ts';
import { LONGEST_BLOCK_NAME, MOST_BLOCKS } from '../limits.ts';
import type { Box } from '../math.ts';
import { AIR, type Block, type BlockDefinition, DEFAULT_BLOCKS, LADDER, checkBlock, isLiquid } from './block.ts';
import type { BlockRef } from './edit.ts';
import { ORIENTATIONS, boxesOf } from './shapes.ts';

/**
 * Facts about a block as bits, for loops that read many cells. The worker tests one with `ctx.grid.is`, and
 * `palette.traits` holds them for each block.
 */
export const Trait = {
  /** Anything but air. */
  FILLED: 1,
  /** A full cube that nothing shows through. */
  OPAQUE: 2,
  /** Bodies collide with it. */
  SOLID: 4,
  /** Solid, and a full cube. */
  SOLID_CUBE: 8,
  /** It can cover or bound a room. */
  ROOF: 16,
  /** Its `glow` is above 0. */
  GLOW: 32,
  /** A roof that no light passes. */
  SHADE: 64,
  /** Characters swim in it, and bodies float. */
  LIQUID: 128,
} as const;

/** The list of a world's blocks. A block keeps its index for as long as the world lasts. */
export interface ReadonlyPalette {
  /** The blocks by index. Index 0 is air. The array is replaced whenever the palette changes. */
  readonly blocks: readonly Block[];
  /** Each block's {@link Trait} bits, by index. */
  readonly traits: Uint8Array;
  /** A block's boxes within the unit cell, or `null` for a full cube. */
  boxes(index: number): readonly Box[] | null;
  /** Gives the index of the block with this name, or `undefined` if it is not in the palette. */
  find(name: string): number | undefined;
}

/** A palette's new or redefined entries. */
export type PaletteChanges = readonly (readonly [index: number, block: Block])[];

/**
 * The list of a world's blocks, which can be added to. Entries are never removed or moved, so an index means the same
 * for as long as the world lasts.
 */
export class Palette implements ReadonlyPalette {
  readonly traits = new Uint8Array(MOST_BLOCKS);
  /** Grows each time that a block is added or redefined. */
  revision = 0;
  /** Called when a block that cells may hold has changed. */
  onRedefine: (() => void) | undefined;
  /** The entries that the latest redefinition changed: the block, and its rotations. */
  lastRedefined: readonly number[] = [];
  readonly #blocks: Block[] = [AIR];
  #copy: readonly Block[] | undefined;
  readonly #boxes: (readonly Box[] | null)[] = [null];
  readonly #indexes = new Map([[AIR.name, 0]]);
  readonly #changed = new Set<number>();
  /** How many entries are there to stay, even if they were added in the course of `tentatively`. */
  #kept = 0;

  /** `blocks` are the entries after air. */
  constructor(blocks: readonly BlockDefinition[] = DEFAULT_BLOCKS) {
    for (const block of blocks) this.define(block);
    this.#changed.clear();
  }

  get blocks(): readonly Block[] {
    this.#copy ??= this.#blocks.slice();
    return this.#copy;
  }

  /** The number of entries, air included. Unlike `blocks`, it copies nothing. */
  get size(): number {
    return this.#blocks.length;
  }

  boxes = (index: number): readonly Box[] | null => this.#boxes[index] ?? null;
  find = (name: string): number | undefined => this.#indexes.get(name);

  /** Adds a block, or redefines the one of that name along with its rotations, and returns its index. */
  define(definition: BlockDefinition): number {
    const block = checkBlock(definition);
    if (block.name === AIR.name) throw new GableError('The block "air" cannot be redefined.');
    const known = this.find(block.name);
    if (known === undefined) return this.#put(this.size, block);
    if (JSON.stringify(this.#blocks[known]) === JSON.stringify(block)) return known;
    const redefined = [this.#put(known, block)];
    for (const rotation of ORIENTATIONS.keys()) {
      const name = `${block.name}@${rotation}`;
      const variant = this.find(name);
      if (variant !== undefined) redefined.push(this.#put(variant, { ...block, name, rotation }));
    }
    this.lastRedefined = redefined;
    this.onRedefine?.();
    return known;
  }

  /** A block's index. A colour, a rotation of a known block or a default block is added when it is first named. */
  resolve(block: BlockRef): number {
    if (typeof block !== 'string') {
      if (Number.isInteger(block) && block >= 0 && block < this.size) return block;
      throw new GableError(`block must be a name or an index below ${this.size}, not ${show(block)}.`);
    }
    const known = this.find(block);
    if (known !== undefined) return known;
    const definition = this.#definitionOf(block);
    return this.find(definition.name) ?? this.define(definition);
  }

  /**
   * Runs some work, and then takes back the blocks that it added, except those that it asked to `keep`. So a question
   * about a block that is not there yet can be answered as if it were, and leaves no trace.
   */
  tentatively<Result>(work: () => Result): Result {
    const { size, revision } = this;
    const copy = this.#copy;
    try {
      return work();
    } finally {
      const added = this.size - size;
      this.#truncate(Math.max(size, this.#kept));
      // Readers tell that the palette has changed by these two, so they are put back unless it has.
      if (this.size === size && this.revision === revision + added) {
        this.revision = revision;
        this.#copy = copy ?? this.#copy;
      }
    }
  }

  /** Saves the entries up to `index` from being taken back by `tentatively`. The default is all of them. */
  keep(index: number = this.size - 1): void {
    this.#kept = Math.max(this.#kept, index + 1);
  }

  /** The entries that were added or redefined since the last call. Those that were added come in order. */
  takeChanges(): PaletteChanges {
    const changes = Array.from(this.#changed, (index) => [index, this.#blocks[index]!] as const);
    this.#changed.clear();
    return changes;
  }

  /** What a name stands for. Its own name can differ, as `#ABCDEF` stands for `#abcdef` and `stone@3` for `stone`. */
  #definitionOf(name: string): BlockDefinition {
    if (/^#[\da-f]{6}$/i.test(name)) return { name: name.toLowerCase(), colour: name };
    // The test of its length keeps a name of very many `@N` from running the stack out.
    const turned = name.length <= LONGEST_BLOCK_NAME * 2 ? /^(.+)@(\d+)$/.exec(name) : null;
    if (turned) {
      const base = this.#blocks[this.resolve(turned[1]!)]!;
      const rotation = Number(turned[2]);
      if (rotation === 0 || base.shape === 'cube') return base;
      const turnedName = `${base.name}@${rotation}`;
      if (turnedName.length <= LONGEST_BLOCK_NAME) return { ...base, name: turnedName, rotation };
      throw new GableError(
        `Block ${show(base.name)} cannot be turned: with "@${rotation}" its name has over ${LONGEST_BLOCK_NAME} characters.`,
      );
    }
    const standard = [...DEFAULT_BLOCKS, LADDER].find((block) => block.name === name);
    if (standard) return standard;
    throw new GableError(`There is no block ${show(name)}. ${suggest(name, this.#indexes.keys())}`);
  }

  #put(index: number, block: Block): number {
    if (index >= MOST_BLOCKS) throw new GableError(`The palette is full: it holds ${MOST_BLOCKS} blocks.`);
    this.#blocks[index] = block;
    this.#boxes[index] = block.shape === 'cube' ? null : boxesOf(block.shape, block.rotation);
    this.#indexes.set(block.name, index);
    this.traits[index] = traitsOf(block);
    this.#changed.add(index);
    this.#copy = undefined;
    this.revision++;
    return index;
  }

  #truncate(size: number): void {
    while (this.size > size) {
      const { name } = this.#blocks.pop()!;
      this.#boxes.pop();
      this.#indexes.delete(name);
      this.traits[this.size] = 0;
      this.#changed.delete(this.size);
      this.#copy = undefined;
    }
  }
}

function traitsOf(block: Block): number {
  const cube = block.shape === 'cube';
  const lightproof = block.opacity === 1 && !block.cutout;
  let traits: number = Trait.FILLED;
  if (cube && lightproof) traits |= Trait.OPAQUE;
  if (block.solid) traits |= Trait.SOLID;
  if (block.solid && cube) traits |= Trait.SOLID_CUBE;
  if (block.roof) traits |= Trait.ROOF;
  if (block.glow > 0) traits |= Trait.GLOW;
  if (block.roof && lightproof) traits |= Trait.SHADE;
  if (isLiquid(block)) traits |= Trait.LIQUID;
  return traits;
}
