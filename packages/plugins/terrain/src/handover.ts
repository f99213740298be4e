import { type MainContext, type Owner, Registry, chunkKey } from '@gable/core';
import type contract from './contract.ts';
import type { Disc, Distant, Handover } from './contract.ts';
import type { Covered } from './culling.ts';
import { BLOCK_LOOK } from './shader.ts';

/** In an endless world, a longer view than this would fill the memory with meshes of every block. */
const FARTHEST_ALONE = 2048;
/** How far those meshes reach when the view is too long and no plugin draws the distance. */
const REACH_INSTEAD = 512;

interface Taker {
  readonly radius: () => number | undefined;
  readonly covers: Covered;
}

/** Shares the view with a plugin that draws the distance, so that each column of chunks is drawn by one of the two. */
export class Handovers {
  /** Grows whenever `covered` may give another answer. */
  revision = 0;
  /** Gives the uniforms of `BLOCK_LOOK`, where there is a canvas. */
  uniforms: Handover['uniforms'] = () => ({});
  readonly #ports: MainContext<typeof contract>['ports'];
  readonly #ctx: MainContext<typeof contract>;
  readonly #takers = new Registry<Taker>(() => this.revision++);
  /** The columns whose meshes have all arrived. */
  readonly #whole = new Set<number>();
  #arrivals = 0;
  #streamed = false;
  #endless = false;
  #wasTooFar = false;

  constructor(ctx: MainContext<typeof contract>) {
    const { ports } = ctx;
    this.#ctx = ctx;
    this.#ports = ports;
    ports.columns.on(({ reset, streamed, endless, columns }) => {
      this.#arrivals++;
      this.#streamed = streamed;
      this.#endless = endless;
      if (reset) this.#whole.clear();
      for (const [key, whole] of columns) {
        if (whole) this.#whole.add(key);
        else this.#whole.delete(key);
      }
    });
  }

  get covered(): Covered | undefined {
    return this.#takers.items[0]?.covers;
  }

  /** How far the terrain's own meshes are to reach. It also tells the worker whether that is less than the view. */
  limit(viewDistance: number): number {
    const radius = this.#takers.items[0]?.radius() ?? Infinity;
    const isLimited = radius > 0 && radius < viewDistance;
    if (isLimited !== this.#ports.handedOver.value) this.#ports.handedOver.set(isLimited);
    const isTooFar = !isLimited && this.#endless && viewDistance > FARTHEST_ALONE;
    if (isTooFar && !this.#wasTooFar) this.#warnOf(viewDistance);
    this.#wasTooFar = isTooFar;
    if (isTooFar) return REACH_INSTEAD;
    return isLimited ? radius : viewDistance;
  }

  #warnOf(viewDistance: number): void {
    const text = `The land ends after ${REACH_INSTEAD} cells. A view of ${viewDistance} needs a plugin that draws the distance, such as "horizon".`;
    this.#ctx.notify({ level: 'warning', text });
  }

  add(user: Owner, distant: Distant): Handover {
    const taker: Taker = {
      radius: user.guard('radius', () => distant.radius()),
      // It is asked about every chunk, which is too often to time.
      covers(cx, cz) {
        try {
          return distant.covers(cx, cz);
        } catch (error) {
          user.fail('covers', error);
          return false;
        }
      },
    };
    const near = () => this.#nearFor(taker);
    const arrivals = () => this.#arrivals;
    return {
      get near() {
        return near();
      },
      get revision() {
        return arrivals();
      },
      has: (cx, cz) => this.#whole.has(chunkKey(cx, 0, cz)),
      changed: () => {
        this.revision++;
      },
      glsl: BLOCK_LOOK,
      uniforms: () => this.uniforms(),
      end: this.#takers.add(user, taker),
    };
  }

  #nearFor(taker: Taker): Disc | null {
    const isShared = this.#streamed && this.#ports.handedOver.value && this.#takers.items[0] === taker;
    return isShared ? this.#ports.view.value : null;
  }
}
