import type { MainContext } from '@gable/core';
import type { CanvasSize } from './canvas.ts';
import type contract from './contract.ts';
import { type Detail, QUALITIES, distanceAt, ratioAt } from './detail.ts';
import { Governor, LEVELS } from './governor.ts';

/** Where `auto` begins without a GPU. To find it by trying would take many frames of a second each. */
const LEVEL_WITHOUT_GPU = LEVELS.length - 2;

/** Turns the option `quality` into what this frame is drawn with. */
export class Quality {
  readonly #ctx: MainContext<typeof contract>;
  readonly #size: CanvasSize['onPage'];
  readonly #governor: Governor;
  readonly #isSoftware: boolean;
  #lastFrame: number | undefined;
  #isReady = false;

  constructor(ctx: MainContext<typeof contract>, size: CanvasSize['onPage'], isSoftware: boolean) {
    this.#ctx = ctx;
    this.#size = size;
    this.#isSoftware = isSoftware;
    this.#governor = new Governor(isSoftware ? LEVEL_WITHOUT_GPU : 0);
    const begin = () => {
      this.#isReady = true;
    };
    ctx.ready.then(begin).catch(() => {});
  }

  get detail(): Detail {
    const { quality } = this.#ctx.options;
    return quality === 'auto' ? LEVELS[this.#governor.level]!.detail : QUALITIES[quality];
  }

  /** Whether the picture is multisampled. */
  get isSmooth(): boolean {
    const { antialias, quality } = this.#ctx.options;
    return antialias && !(quality === 'auto' && this.#isSoftware);
  }

  /** Pixels of the canvas for each CSS pixel. */
  get ratio(): number {
    const { width, height } = this.#size;
    return ratioAt(this.detail, devicePixelRatio, Math.min(width, height));
  }

  /** The cells at which the fog is complete. */
  get viewDistance(): number {
    const { options, view } = this.#ctx;
    return distanceAt(this.detail, options.viewDistance, view.focusDistance);
  }

  /** Call it before each frame is drawn. A paused game keeps its detail, so that its picture stands still. */
  noteFrame(): void {
    const { options, clock, notices, counter } = this.#ctx;
    if (options.quality !== 'auto') return;
    const now = performance.now();
    const last = this.#lastFrame ?? now;
    this.#lastFrame = now;
    const isOrdinary = this.#isReady && !clock.paused && !document.hidden && notices.tasks.length === 0;
    if (isOrdinary) this.#governor.frame(now - last);
    else this.#governor.interrupt();
    counter('detail level', this.#governor.level);
  }
}
