import type { Entity, Quat, Vec3 } from '@gable/core';
import {
  DOWN,
  GRAZE,
  type Identity,
  type Kind,
  type Obstacle,
  type Separation,
  type Size,
  UP,
  flatLength,
} from './obstacle.ts';

/** A prism as seen from above: a rectangle with this half size, grown by `rounding` and turned about Y. */
export interface Outline {
  readonly halfX: number;
  readonly halfZ: number;
  readonly rounding: number;
  readonly rotation: Quat;
}

/** An obstacle with upright sides and a level top: a box of voxels, a box that is turned about Y alone, or a cylinder. */
export class Prism implements Obstacle {
  readonly entity: Entity | null;
  readonly kind: Kind;
  readonly min: Vec3;
  readonly max: Vec3;
  readonly size: Size;
  readonly #halfX: number;
  readonly #halfZ: number;
  /** Its own rounding, and the character's radius. */
  readonly #reach: number;
  readonly #cos: number;
  readonly #sin: number;

  /** Without an outline, it fills its bounds. */
  constructor({ entity, kind, min, max }: Identity, size: Size, outline?: Outline) {
    this.entity = entity;
    this.kind = kind;
    this.min = min;
    this.max = max;
    this.size = size;
    this.#halfX = outline?.halfX ?? (max[0] - min[0]) / 2;
    this.#halfZ = outline?.halfZ ?? (max[2] - min[2]) / 2;
    this.#reach = size.radius + (outline?.rounding ?? 0);
    const y = outline?.rotation[1] ?? 0;
    const w = outline?.rotation[3] ?? 1;
    this.#cos = (w * w - y * y) / (w * w + y * y);
    this.#sin = (2 * w * y) / (w * w + y * y);
  }

  separation(feet: Vec3): Separation {
    const side = this.#sideways(feet);
    const above = feet[1] - this.max[1];
    const below = this.min[1] - feet[1] - this.size.height;
    // A tie goes to the side, or a character that falls along a wall would land on each seam in it.
    if (side.gap >= Math.max(above, below) - 2 * GRAZE) return side;
    return above >= below ? { gap: above, normal: UP } : { gap: below, normal: DOWN };
  }

  gapAlong([x, y, z]: Vec3, normal: Vec3): number {
    const { min, max } = this;
    const [nx, ny, nz] = normal;
    const fromMiddle = (x - (min[0] + max[0]) / 2) * nx + (z - (min[2] + max[2]) / 2) * nz;
    const alongX = Math.abs(nx * this.#cos - nz * this.#sin) * this.#halfX;
    const alongZ = Math.abs(nx * this.#sin + nz * this.#cos) * this.#halfZ;
    const upright = ny * (ny > 0 ? y - max[1] : y + this.size.height - min[1]);
    return fromMiddle - alongX - alongZ - flatLength(normal) * this.#reach + upright;
  }

  #sideways(feet: Vec3): Separation {
    const { min, max } = this;
    const cos = this.#cos;
    const sin = this.#sin;
    const dx = feet[0] - (min[0] + max[0]) / 2;
    const dz = feet[2] - (min[2] + max[2]) / 2;
    const ownX = dx * cos - dz * sin;
    const ownZ = dx * sin + dz * cos;
    const pastX = Math.abs(ownX) - this.#halfX;
    const pastZ = Math.abs(ownZ) - this.#halfZ;
    const atCorner = pastX > 0 && pastZ > 0;
    const distance = atCorner ? Math.sqrt(pastX * pastX + pastZ * pastZ) : Math.max(pastX, pastZ);
    const shareX = atCorner ? pastX / distance : Number(pastX >= pastZ);
    const shareZ = atCorner ? pastZ / distance : 1 - shareX;
    const nx = ownX < 0 ? -shareX : shareX;
    const nz = ownZ < 0 ? -shareZ : shareZ;
    return { gap: distance - this.#reach, normal: [nx * cos + nz * sin, 0, nz * cos - nx * sin] };
  }
}
