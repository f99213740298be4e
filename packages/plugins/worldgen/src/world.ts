import { type BlockDefinition, type OptionsOf, mix } from '@gable/core';
import type { GeneratorSetup } from '@gable/physics-worker';
import type contract from './contract.ts';

export const OWN_BLOCKS = {
  meadow: { colour: '#8fbd58', grain: 0.25 },
  snow: { colour: '#f4f7fb', grain: 0.05 },
  trunk: { colour: '#6f4c33', grain: 0.3, roof: false },
  pine: { colour: '#36764e', grain: 0.45, roof: false },
  autumn: { colour: '#e39a3b', grain: 0.4, roof: false },
  tiles: { colour: '#c4563b', grain: 0.3, shape: 'stairs' },
  'tile ridge': { colour: '#a8452f', grain: 0.3, shape: 'slab' },
  crystal: {
    colour: '#6fe3ff',
    glow: 0.7,
    roof: false,
    shape: [
      [5, 0, 5, 11, 14, 11],
      [10, 0, 8, 14, 7, 12],
    ],
  },
} as const satisfies Record<string, Omit<BlockDefinition, 'name'>>;
const USUAL_BLOCKS = [
  'stone',
  'grass',
  'dirt',
  'sand',
  'water',
  'leaves',
  'wood',
  'planks',
  'plaster',
  'glass',
  'lamp',
  'tiles@2',
] as const;

/** What every part of the generator reads. */
export interface World {
  readonly options: OptionsOf<typeof contract>;
  readonly blocks: Readonly<Record<keyof typeof OWN_BLOCKS | (typeof USUAL_BLOCKS)[number], number>>;
  /** A seed of its own for each use of noise. */
  readonly salts: Int32Array;
}

/** What a part that both versions use needs of either. */
export interface WorldWith<Name extends keyof World['blocks']> extends Omit<World, 'blocks'> {
  readonly blocks: Pick<World['blocks'], Name>;
}

/** Fills a coarse column with a block, up to just below `top`. */
export type Layer = (top: number, block: number) => void;

export function worldOf({ seed, options, block }: GeneratorSetup<typeof contract>): World {
  const own = Object.entries(OWN_BLOCKS).map(([name, rest]) => [name, block({ name, ...rest })]);
  const blocks = Object.fromEntries([...own, ...USUAL_BLOCKS.map((name) => [name, block(name)])]);
  return { options, blocks, salts: Int32Array.from({ length: 16 }, (_, use) => mix(mix(seed) + use)) };
}

/** A chunk that is being made. What is written outside it is left for the chunk that it falls in. */
export class Canvas {
  readonly cells: Uint16Array;
  readonly x: number;
  readonly y: number;
  readonly z: number;

  constructor(cells: Uint16Array, cx: number, cy: number, cz: number) {
    this.cells = cells;
    this.x = cx * 32;
    this.y = cy * 32;
    this.z = cz * 32;
  }

  /** Both corners are included. */
  fill(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number, block: number, onlyAir = false): void {
    const { cells } = this;
    const low = Math.max(0, y0 - this.y);
    const high = Math.min(31, y1 - this.y);
    for (let x = Math.max(0, x0 - this.x); x <= Math.min(31, x1 - this.x); x++) {
      for (let z = Math.max(0, z0 - this.z); z <= Math.min(31, z1 - this.z); z++) {
        const column = (x << 10) | (z << 5);
        for (let at = column + low; at <= column + high; at++) if (!onlyAir || cells[at] === 0) cells[at] = block;
      }
    }
  }
}
