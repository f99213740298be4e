import { type BodySpec, type Box, type Entity, type Shape, type Vec3, length, vec } from '@gable/core';
import type { Obstacle } from '../collision/obstacle.ts';
import type { Tuning } from '../contract.ts';
import { Standing, type StandingState } from '../crowd/standing.ts';
import type { Placed } from './places.ts';

/** The voxels that a character last looked at, which are nearly always the ones that it needs next. */
export interface SeenVoxels {
  readonly cells: Box;
  readonly revision: number;
  readonly tuning: Tuning;
  readonly obstacles: readonly Obstacle[];
}

/** A body or a character, as the scene knows it. All of it can be worked out again from the components. */
export class Occupant implements Placed {
  readonly entity: Entity;
  /** The entity's index into the columns of stores. */
  readonly index: number;
  readonly spec: BodySpec;
  readonly isCharacter: boolean;
  /** Half of its size on each of its own axes. */
  readonly half: Vec3;
  /** From its middle to the farthest corner of that box. */
  readonly reach: number;
  /** Its middle. The numbers start as fractions, so that V8 keeps their fields as floats from the first. */
  x = 0.5;
  y = 0.5;
  z = 0.5;
  /** An area that holds it, however it is turned. */
  minX = 0.5;
  minZ = 0.5;
  maxX = 0.5;
  maxZ = 0.5;
  filed: Placed['filed'];
  /** Whether it is an upright cylinder, as a character is unless a plugin has meddled with its body. */
  isUpright = false;
  /** A character whose next turn is sure to change nothing. */
  asleep = false;
  /** To whom a character gives way. */
  yields: Tuning['yields'] = 'never';
  /** Whether it is a player's character. */
  isPlayer = false;
  /** The values of a character's `Standing`. */
  standing: Readonly<StandingState> = Standing.defaults;
  voxels: SeenVoxels | undefined;

  constructor(entity: Entity, index: number, spec: BodySpec, isCharacter: boolean) {
    this.entity = entity;
    this.index = index;
    this.spec = spec;
    this.isCharacter = isCharacter;
    this.half = halfSizeOf(spec.shape);
    this.reach = length(this.half);
  }
}

function halfSizeOf(shape: Shape): Vec3 {
  if (shape.type === 'box') return vec((axis) => shape.size[axis] / 2);
  if (shape.type === 'hull') return vec((axis) => Math.max(...shape.points.map((point) => Math.abs(point[axis]))));
  return [shape.radius, shape.type === 'ball' ? shape.radius : shape.height / 2, shape.radius];
}
