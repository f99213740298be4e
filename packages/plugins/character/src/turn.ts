import type { Entity, Vec3 } from '@gable/core';
import { type Context, obstaclesIn, regionAround } from './collision/gather.ts';
import { Surroundings } from './collision/surroundings.ts';
import type { Character, Tuning } from './contract.ts';
import type { Movers } from './movers.ts';

export type State = typeof Character.defaults;

/** Enough to say what a character can run into. */
export interface Viewer {
  readonly ctx: Context;
  readonly entity: Entity;
  readonly tuning: Tuning;
}

/** One character in one tick. */
export interface Turn extends Viewer {
  /** A copy of its component, which is written back afterwards. */
  readonly state: State;
  readonly movers: Movers;
  /** Cells a second, a second, downwards. */
  readonly gravity: number;
}

/** A region is this much larger than the moves in it, so that it holds what they end up touching. */
const MARGIN = 0.1;

/** What a character can meet if its feet move up to `sideways`, `down` and `up`. */
export function lookAround({ ctx, entity, tuning }: Viewer, feet: Vec3, sideways = 0, down = 0, up = 0): Surroundings {
  const region = regionAround(tuning, feet, sideways + MARGIN, down + MARGIN, up + MARGIN);
  return new Surroundings(obstaclesIn(ctx, entity, tuning, region), tuning);
}
