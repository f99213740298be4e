import type { MainContext } from '@gable/core';
import type contract from './contract.ts';
import { type Detail, QUALITIES, distanceAt, ratioAt } from './detail.ts';

/** Turns the option `quality` into what this frame is drawn with. */
export class Quality {
  readonly #ctx: MainContext<typeof contract>;

  constructor(ctx: MainContext<typeof contract>) {
    this.#ctx = ctx;
  }

  get detail(): Detail {
    return QUALITIES[this.#ctx.options.quality];
  }

  /** Pixels of the canvas for each CSS pixel. */
  get ratio(): number {
    return ratioAt(this.detail, devicePixelRatio);
  }

  /** The cells at which the fog is complete. */
  get viewDistance(): number {
    return distanceAt(this.detail, this.#ctx.options.viewDistance);
  }
}
