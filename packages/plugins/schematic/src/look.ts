import { type BlockDefinition, type ShapeBox, type Vec3, rotationOf } from '@gable/core';
import type { State } from './region.ts';

/** How one of Minecraft's blocks looks in Gable. */
export interface Look extends Omit<BlockDefinition, 'name'> {
  /** Tells this shape from the others of the same block. It is added to the name. */
  readonly variant?: string;
}

export type Properties = State['properties'];

/** A rule for the names that match. Its `stem` is the pattern's first group. A look with no colour is unknown. */
export type Rule = readonly [pattern: RegExp, look: (stem: string, properties: Properties) => Look];

/** What a character walks through, and what makes no room. */
export const PASSABLE = { solid: false, roof: false } as const;

const FACINGS = new Map<string | undefined, Vec3>([
  ['north', [0, 0, -1]],
  ['south', [0, 0, 1]],
  ['west', [-1, 0, 0]],
  ['east', [1, 0, 0]],
]);

/** The rotation that turns a shape's -Z side to a compass direction. */
export function towards(facing: string | undefined, isUpsideDown = false): number {
  return rotationOf({ up: [0, isUpsideDown ? -1 : 1, 0], forward: FACINGS.get(facing) ?? [0, 0, -1] });
}

/** The rotation of something that hangs on the wall at its -Z side. Minecraft has it face away from that wall. */
export const backTo = (facing: string | undefined): number => (towards(facing) + 2) % 4;

/** A box that is so many sixteenths wide both ways, in the middle of its cell. */
export function post(width: number, bottom: number, top: number): ShapeBox {
  const low = 8 - width / 2;
  const high = 8 + width / 2;
  return [low, bottom, low, high, top, high];
}
