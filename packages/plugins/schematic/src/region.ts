import type { Vec3 } from '@gable/core';

/** One of Minecraft's blocks, with its properties. */
export interface State {
  /** Without `minecraft:`. A mod's block keeps its prefix. */
  readonly name: string;
  readonly properties: Readonly<Record<string, string | undefined>>;
}

/** A box of cells, as either kind of file has them. */
export interface Region {
  readonly low: Vec3;
  readonly size: Vec3;
  readonly states: ReadonlyMap<number, State>;
  /** Gives the next cell's key in `states`. Cells come along x, then z, then y. */
  next(): number;
}

export const plainName = (name: string): string => name.replace(/^minecraft:/, '');
