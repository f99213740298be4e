import { type Box, CHUNK, grow, sameVec, union } from '@gable/core';
import { EVERYWHERE } from './drawers.ts';

/** A visibility function's answers to where it hides things. */
export interface Cutter {
  readonly bounds: (() => Box | null | undefined) | undefined;
  readonly shadowBounds: (() => Box | null | undefined) | undefined;
}

const joined = (a: Box | null, b: Box | null) => (a && b ? union(a, b) : (a ?? b));
const sameBox = (a: Box | null, b: Box | null) => (a && b ? sameVec(a.min, b.min) && sameVec(a.max, b.max) : a === b);

/** Follows where the visibility functions hide things, and tells which kept shadows that makes stale. */
export class Cuts {
  /** Where they may hide anything in this frame. */
  all: Box | null = null;
  /** Where they may hide anything from the sun. */
  shadows: Box | null = null;
  readonly #shadowChanged: (region: Box) => void;
  /** Each one's last answer as it was given, and a copy, since a plugin may change its box in place. */
  readonly #last = new WeakMap<Cutter, { given: Box; copy: Box } | undefined>();

  constructor(shadowChanged: (region: Box) => void) {
    this.#shadowChanged = shadowChanged;
  }

  update(cutters: readonly Cutter[]): void {
    const before = this.shadows;
    this.all = null;
    this.shadows = null;
    for (const cutter of cutters) {
      const region = cutter.bounds ? (cutter.bounds() ?? null) : EVERYWHERE;
      this.all = joined(this.all, region);
      this.shadows = joined(this.shadows, this.#followShadows(cutter, region));
    }
    if (sameBox(before, this.shadows)) return;
    // Each chunk that the region touches casts shadows with its back faces too.
    if (before) this.#shadowChanged(grow(before, CHUNK));
    if (this.shadows) this.#shadowChanged(grow(this.shadows, CHUNK));
  }

  /** Returns where one function hides things from the sun. */
  #followShadows(cutter: Cutter, region: Box | null): Box | null {
    const { shadowBounds } = cutter;
    const given = region && shadowBounds ? shadowBounds() : region;
    const last = this.#last.get(cutter);
    // A function that does not say when it changes may hide something else in each frame.
    if (shadowBounds && last && given === last.given) return last.copy;
    if (last) this.#shadowChanged(last.copy);
    if (!given) {
      this.#last.delete(cutter);
      return null;
    }
    const copy = grow(given, 0);
    this.#last.set(cutter, { given, copy });
    this.#shadowChanged(copy);
    return copy;
  }
}
