import { type Vec3, add } from '@gable/core';
import type { Tuning } from '../contract.ts';
import { type Hit, type Obstacle, SLACK, flatLength, isHard, overlapOf, sweep, topOf } from './obstacle.ts';

/** Where feet come to rest. */
export interface Floor {
  readonly height: number;
  readonly normal: Vec3;
  readonly obstacle: Obstacle;
  /** Whether it is level enough to stand on. */
  readonly walkable: boolean;
}

/** A move along whatever is in the way. */
export interface Slide {
  readonly to: Vec3;
  readonly hits: readonly Hit[];
}

const MOST_SLIDES = 4;
/** Of two floors that are this near in height, the feet are on both. */
const LEVEL = 1e-3;

/** The obstacles near a character, and the ways to move among them. No move ever leads into one. */
export class Surroundings {
  readonly obstacles: readonly Obstacle[];
  readonly tuning: Tuning;

  constructor(obstacles: readonly Obstacle[], tuning: Tuning) {
    this.obstacles = obstacles;
    this.tuning = tuning;
  }

  only(wanted: (obstacle: Obstacle) => boolean): Surroundings {
    return new Surroundings(this.obstacles.filter(wanted), this.tuning);
  }

  with(more: readonly Obstacle[]): Surroundings {
    return new Surroundings([...this.obstacles, ...more], this.tuning);
  }

  /** Whether the character would be inside something hard with its feet there. */
  buries(feet: Vec3): boolean {
    return this.obstacles.some((obstacle) => isHard(obstacle) && overlapOf(obstacle, feet) !== undefined);
  }

  /** Whether a surface with this normal can be stood on. */
  isWalkable(normal: Vec3): boolean {
    return normal[1] === 1 || normal[1] >= Math.cos((this.tuning.maxSlope * Math.PI) / 180) - 1e-3;
  }

  firstHit(from: Vec3, by: Vec3): Hit | undefined {
    let first: Hit | undefined;
    for (const obstacle of this.obstacles) {
      const hit = sweep(obstacle, from, by);
      if (hit && hit.share < (first?.share ?? Infinity)) first = hit;
    }
    return first;
  }

  /** Moves the feet up or down by `rise`, as far as there is room. */
  raise(feet: Vec3, rise: number): Vec3 {
    const share = this.firstHit(feet, [0, rise, 0])?.share ?? 1;
    return [feet[0], feet[1] + rise * share, feet[2]];
  }

  /** Moves the feet sideways by `by`, along whatever they meet. */
  slide(feet: Vec3, by: Vec3): Slide {
    const hits: Hit[] = [];
    let at = feet;
    let left = by;
    while (hits.length < MOST_SLIDES) {
      const hit = this.firstHit(at, left);
      if (!hit) return { to: add(at, left), hits };
      hits.push(hit);
      at = add(at, left, hit.share);
      left = alongWall([left[0] * (1 - hit.share), 0, left[2] * (1 - hit.share)], hit.normal);
      // In a corner, one wall would send it back along the other.
      if (left[0] * by[0] + left[2] * by[2] <= 0) break;
    }
    return { to: at, hits };
  }

  /** The highest surface under the footprint, within `drop` of the feet. A body that is level with voxels wins. */
  floor(feet: Vec3, drop: number): Floor | undefined {
    const reach = drop + SLACK;
    let best: Floor | undefined;
    for (const obstacle of this.obstacles) {
      const hit = sweep(obstacle, feet, [0, -reach, 0]);
      if (!hit) continue;
      const height = feet[1] - reach * hit.share;
      const walkable = this.isWalkable(hit.normal) || this.#isOnEdge(hit, [feet[0], height, feet[2]]);
      const floor = { height, normal: hit.normal, obstacle, walkable };
      best = best ? betterFloor(best, floor) : floor;
    }
    return best;
  }

  /** Where the footprint only just reaches over the side of a ramp, the contact is steep although the ramp is not. */
  #isOnEdge({ obstacle, normal }: Hit, feet: Vec3): boolean {
    const { radius, maxSlope } = this.tuning;
    const flat = flatLength(normal);
    const further = add(feet, [normal[0], 0, normal[2]], -radius / 2 / flat);
    const top = topOf(obstacle, further);
    if (top === undefined || top - feet[1] > radius * Math.tan((maxSlope * Math.PI) / 180) * 0.9) return false;
    return this.isWalkable(obstacle.separation([further[0], top, further[2]]).normal);
  }
}

/** What is left of a sideways move without its part into a surface. */
export function alongWall(move: Vec3, [nx, , nz]: Vec3): Vec3 {
  const into = Math.min(move[0] * nx + move[2] * nz, 0) / (nx * nx + nz * nz);
  return into < 0 ? [move[0] - nx * into, 0, move[2] - nz * into] : move;
}

function betterFloor(earlier: Floor, later: Floor): Floor {
  const height = Math.max(earlier.height, later.height);
  const level = Math.abs(earlier.height - later.height) < LEVEL;
  if (level && earlier.walkable !== later.walkable) return { ...(earlier.walkable ? earlier : later), height };
  return { ...(later.height >= earlier.height - SLACK ? later : earlier), height };
}
