import type { Ray } from '../math.ts';
import { type View, rayThrough } from '../view.ts';

/** `ctx.pointer`: where the player points with the mouse or a finger. */
export class Pointer {
  /**
   * Where it is on the picture: X from -1 at the left to 1, and Y from -1 at the bottom to 1. It is `null` when the
   * pointer is not over the picture.
   */
  position: readonly [number, number] | null = null;
  /** A ray that stands in for the pointer until it next moves. */
  aim: Ray | null = null;
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
  }

  /**
   * The ray from the camera through the pointer, or `null` if there is no pointer. In first person it goes through the
   * middle of the picture.
   */
  get ray(): Ray | null {
    if (this.aim) return this.aim;
    if (this.#view.firstPerson) return rayThrough(this.#view, 0, 0);
    return this.position && rayThrough(this.#view, ...this.position);
  }
}
