/**
 * A particle's whole flight is known at its birth, so the GPU can place it from its age alone. This works out where that
 * flight meets the voxels. Keep the motion in step with shader.ts.
 */
import type { Ground } from './ground.ts';

/** The most cells between two points of a flight that are tested. It is less than a slab is thick. */
const STRIDE = 0.45;
/** A flight is followed for so many strides, which is further than the ground is known. */
const MOST_STRIDES = 400;
/** Halvings of a stride that find the moment of a hit. */
const HALVINGS = 5;
/** Stands for a time or a height that is never reached. */
export const NEVER = 1e9;
/** Less drag counts as none, since the formula with drag would lose its precision on the GPU. */
export const LEAST_DRAG = 0.02;

const sameCell = (a: number, b: number) => Math.floor(a) === Math.floor(b);

/** One particle's flight. The object is filled in anew for each. */
export class Flight {
  x = 0;
  y = 0;
  z = 0;
  vx = 0;
  vy = 0;
  vz = 0;
  /** Gravity and the push of the wind. */
  ax = 0;
  ay = 0;
  az = 0;
  drag = 0;
  life = 0;
  /** The ages at which a wall stops it along X and along Z. */
  stopX = NEVER;
  stopZ = NEVER;
  /** How far it can rise before a ceiling holds it. */
  headroom = NEVER;
  /** The age at which it lands or vanishes. */
  end = NEVER;

  /** Where `#moveTo` has put it. */
  #px = 0;
  #py = 0;
  #pz = 0;
  #isBuried = false;
  #stopsInLiquid = false;

  clear(): void {
    this.stopX = NEVER;
    this.stopZ = NEVER;
    this.headroom = NEVER;
    this.end = NEVER;
  }

  #travel(speed: number, pull: number, age: number): number {
    const { drag } = this;
    if (drag === 0) return (speed + 0.5 * pull * age) * age;
    const coasted = (1 - Math.exp(-drag * age)) / drag;
    return speed * coasted + (pull * (age - coasted)) / drag;
  }

  #moveTo(age: number): void {
    this.#px = this.x + this.#travel(this.vx, this.ax, Math.min(age, this.stopX));
    this.#py = this.y + Math.min(this.#travel(this.vy, this.ay, age), this.headroom);
    this.#pz = this.z + this.#travel(this.vz, this.az, Math.min(age, this.stopZ));
  }

  /** The seconds from `age` in which it goes no further than a stride. `margin` allows for the speed that it gains. */
  #strideAt(age: number, margin: number): number {
    const { drag } = this;
    const kept = drag === 0 ? 1 : Math.exp(-drag * age);
    const pulled = drag === 0 ? age : (1 - kept) / drag;
    const vx = this.vx * kept + this.ax * pulled;
    const vy = this.vy * kept + this.ay * pulled;
    const vz = this.vz * kept + this.az * pulled;
    return STRIDE / (Math.sqrt(vx * vx + vy * vy + vz * vz) + margin);
  }

  #isFilled(ground: Ground, x: number, y: number, z: number): boolean {
    if (!ground.isFilled(x, y, z, this.#stopsInLiquid)) return false;
    // One that is born in a block may leave that cell, which may be the very one that is being broken.
    return !(this.#isBuried && sameCell(x, this.x) && sameCell(y, this.y) && sameCell(z, this.z));
  }

  #isFilledAt(ground: Ground, age: number): boolean {
    this.#moveTo(age);
    return this.#isFilled(ground, this.#px, this.#py, this.#pz);
  }

  /** Follows the flight, and notes what stops it. One that `vanishes` ends at the first thing that it meets. */
  trace(ground: Ground, vanishes: boolean): void {
    const { x, y, z, ax, ay, az, life } = this;
    this.#isBuried = ground.isFilled(x, y, z, false);
    // One that is born in a liquid takes no notice of liquids.
    this.#stopsInLiquid = vanishes && (this.#isBuried || !ground.isFilled(x, y, z, true));
    const margin = Math.sqrt(0.5 * STRIDE * Math.sqrt(ax * ax + ay * ay + az * az));

    let age = 0;
    for (let stride = 0; stride < MOST_STRIDES && age < life && this.end === NEVER; stride++) {
      let next = Math.min(life, age + this.#strideAt(age, margin));
      if (!this.#isFilledAt(ground, next)) {
        age = next;
        continue;
      }
      for (let halving = 0; halving < HALVINGS; halving++) {
        const middle = (age + next) / 2;
        if (this.#isFilledAt(ground, middle)) next = middle;
        else age = middle;
      }
      if (vanishes) this.end = age;
      else this.#stop(ground, age, next);
    }
  }

  /** It is free at the age `free`, and in a block at `hit`. A wall or a ceiling stops only its way into that. */
  #stop(ground: Ground, free: number, hit: number): void {
    this.#moveTo(hit);
    const hitX = this.#px;
    const hitY = this.#py;
    this.#moveTo(free);
    const x = this.#px;
    const y = this.#py;
    const z = this.#pz;
    if (this.#isFilled(ground, x, hitY, z)) {
      if (hitY > y) this.headroom = y - this.y;
      else this.end = free;
    } else if (this.#isFilled(ground, hitX, hitY, z)) {
      this.stopX = free;
    } else {
      this.stopZ = free;
    }
  }
}
