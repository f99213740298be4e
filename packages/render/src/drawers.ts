import { type Box, type Dispose, type Owner, Registry } from '@gable/core';
import type { Pass } from './pass.ts';

/** What a pass draws. The shadow of what is still is kept, and that of what moves is drawn over it in each frame. */
export type Share = 'all' | 'still' | 'moving';

export const EVERYWHERE: Box = { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, Infinity] };

/** Something that draws in the passes. */
export interface Drawer {
  /** Called once a frame, before the passes. */
  readonly prepare?: (() => unknown) | undefined;
  readonly draw: (pass: Pass, share: Share) => unknown;
  /** Adds the regions in which it has moving things that cast shadows. Without it, all that it draws is still. */
  readonly listMoving?: ((regions: Box[]) => void) | undefined;
  readonly drawPlayer?: ((pass: Pass) => unknown) | undefined;
  readonly isEmpty?: (() => boolean) | undefined;
}

/** All that draws, in the order in which it was added. */
export class Drawers {
  readonly #drawers: Registry<Drawer>;
  readonly #moving: Box[] = [];

  /** `changed` is called when one comes or goes. */
  constructor(changed: () => void) {
    this.#drawers = new Registry(changed);
  }

  add(owner: Owner, drawer: Drawer): Dispose {
    const { prepare, draw, drawPlayer } = drawer;
    return this.#drawers.add(owner, {
      prepare: prepare && owner.guard('instances', prepare),
      draw: owner.guard('draw call', draw),
      listMoving: drawer.listMoving,
      drawPlayer: drawPlayer && owner.guard('draw call', drawPlayer),
      isEmpty: drawer.isEmpty,
    });
  }

  /** Nothing is known of what this draws, so it may be anywhere, and different in each frame. */
  addMoving(owner: Owner, draw: (pass: Pass) => unknown): Dispose {
    return this.add(owner, {
      draw: (pass, share) => (share === 'still' ? undefined : draw(pass)),
      listMoving: (regions) => regions.push(EVERYWHERE),
    });
  }

  addStill(owner: Owner, draw: (pass: Pass) => unknown): Dispose {
    return this.add(owner, { draw: (pass) => draw(pass) });
  }

  prepare(): void {
    for (const { prepare } of this.#drawers.items) prepare?.();
  }

  /** Where moving things cast shadows from in this frame. The list is used again. */
  movingRegions(): readonly Box[] {
    this.#moving.length = 0;
    for (const { listMoving } of this.#drawers.items) listMoving?.(this.#moving);
    return this.#moving;
  }

  /** `after` is called after each one that has drawn. */
  draw(pass: Pass, share: Share, after: () => void): void {
    for (const { draw, listMoving, isEmpty } of this.#drawers.items) {
      if (share === 'moving' && !listMoving) continue;
      if (isEmpty?.()) continue;
      draw(pass, share);
      after();
    }
  }

  drawPlayer(pass: Pass): void {
    for (const { drawPlayer, isEmpty } of this.#drawers.items) if (!isEmpty?.()) drawPlayer?.(pass);
  }
}
