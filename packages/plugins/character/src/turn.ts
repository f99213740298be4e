import type { Vec3 } from '@gable/core';
import { type Viewer, obstaclesIn, regionAround } from './collision/gather.ts';
import { Surroundings } from './collision/surroundings.ts';
import type { Character } from './contract.ts';
import type { StandingState } from './crowd/standing.ts';
import type { Movers } from './movers.ts';
import type { Occupant } from './scene/occupant.ts';

export type { Viewer };

export type State = typeof Character.defaults;

/** One character in one tick. */
export interface Turn extends Viewer {
  readonly self: Occupant;
  /** A copy of its component, which is written back afterwards. */
  readonly state: State;
  /** A copy of what it remembers of the crowd, which is written back too. */
  readonly standing: StandingState;
  readonly movers: Movers;
  /** Cells a second, a second, downwards. */
  readonly gravity: number;
}

/** A region is this much larger than the moves in it, so that it holds what they end up touching. */
const MARGIN = 0.1;

/** What a character can meet if its feet move up to `sideways`, `down` and `up`. */
export function lookAround(viewer: Viewer, feet: Vec3, sideways = 0, down = 0, up = 0): Surroundings {
  const { tuning } = viewer;
  const region = regionAround(tuning, feet, sideways + MARGIN, down + MARGIN, up + MARGIN);
  return new Surroundings(obstaclesIn(viewer, region), tuning);
}
