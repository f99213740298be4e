import type { Ray } from '../math.ts';
import { type View, rayThrough } from '../view.ts';

/** Where the player points. */
export class Pointer {
  /** In the coordinates of `rayThrough`, or `null` when the pointer is not over the picture. */
  position: readonly [number, number] | null = null;
  /** A ray that stands in for the pointer until it next moves. */
  aim: Ray | null = null;
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
  }

  get ray(): Ray | null {
    if (this.aim) return this.aim;
    if (this.#view.firstPerson) return rayThrough(this.#view, 0, 0);
    return this.position && rayThrough(this.#view, ...this.position);
  }
}
