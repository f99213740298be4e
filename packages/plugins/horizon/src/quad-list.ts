import { BREADTH_SHIFT, FACE_SHIFT, LENGTH_SHIFT, Z_SHIFT } from './quads.ts';

const SLOT_BITS = 12;
/** For each hash of a quad without its place along one axis, the last quad that had it. */
const lastAlike = new Int32Array(1 << SLOT_BITS);

/** The words of one range's quads. */
export class QuadList {
  words = new Int32Array(4096);
  size = 0;

  push(place: number, look: number): void {
    if (this.size === this.words.length) {
      const larger = new Int32Array(this.size * 2);
      larger.set(this.words);
      this.words = larger;
    }
    this.words[this.size] = place;
    this.words[this.size + 1] = look;
    this.size += 2;
  }

  /** Joins quads that are alike and lie side by side, first along z and then along x. */
  merge(): void {
    this.#mergeAlong(2);
    this.#mergeAlong(0);
  }

  #mergeAlong(axis: number): void {
    const { words } = this;
    const shift = axis === 0 ? 0 : Z_SHIFT;
    let kept = 0;
    lastAlike.fill(-1);
    for (let at = 0; at < this.size; at += 2) {
      const place = words[at]!;
      const look = words[at + 1]!;
      const facing = ((place >> FACE_SHIFT) & 7) >> 1;
      if (facing !== axis) {
        const spanShift = facing === 1 && axis === 2 ? BREADTH_SHIFT : LENGTH_SHIFT;
        const others = ~((31 << shift) | (31 << spanShift));
        const slot = Math.imul((place & others) ^ Math.imul(look, 0x85ebca6b), 0x9e3779b1) >>> (32 - SLOT_BITS);
        const alike = lastAlike[slot]!;
        const earlier = words[Math.max(alike, 0)]!;
        const end = ((earlier >> shift) & 31) + ((earlier >> spanShift) & 31) + 1;
        const isAlike = alike >= 0 && words[alike + 1] === look && ((earlier ^ place) & others) === 0;
        if (isAlike && end === ((place >> shift) & 31)) {
          words[alike] = earlier + (1 << spanShift);
          continue;
        }
        lastAlike[slot] = kept;
      }
      words[kept] = place;
      words[kept + 1] = look;
      kept += 2;
    }
    this.size = kept;
  }
}
