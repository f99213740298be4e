import type { Owner } from '@gable/core';
import type { PanelOptions, Place, View } from '../api.ts';
import type { Size } from '../overlay.ts';
import { type Box, type Spot, UNLIMITED } from './solve.ts';

const cssLimit = (pixels: number) => (pixels === Infinity ? '' : `${pixels}px`);

let made = 0;

/** A panel, a HUD or the notices: an element that the layout measures and moves. */
export class Piece implements Box {
  /** Counts up in the order in which pieces were added. */
  readonly key = made++;
  readonly kind: 'panel' | 'hud' | 'notices';
  readonly place: Place;
  readonly owner: Owner;
  readonly View: View;
  readonly label: string;
  readonly priority: number;
  readonly scrolls: boolean;
  readonly element = { current: null as HTMLDivElement | null };
  /** The number of the layout in which it last appeared, or 0 while its view is empty. */
  appeared = 0;
  readonly #sizes = new Map<string, Size>();

  constructor(kind: Piece['kind'], place: Place, owner: Owner, View: View, options: PanelOptions = {}) {
    this.kind = kind;
    this.place = place;
    this.owner = owner;
    this.View = View;
    this.label = options.label ?? owner.id;
    this.priority = options.priority ?? 0;
    this.scrolls = kind !== 'hud';
  }

  /** Its size on the page now. */
  get size(): Size {
    const element = this.element.current;
    return { width: element?.offsetWidth ?? 0, height: element?.offsetHeight ?? 0 };
  }

  /** Each measurement has the browser lay the element out, so it is kept until `forgetSizes`. */
  sizeWithin(limit: Size): Size {
    const key = `${limit.width} ${limit.height}`;
    if (!this.#sizes.has(key)) {
      this.#setLimit(limit);
      this.#sizes.set(key, this.size);
    }
    return this.#sizes.get(key)!;
  }

  forgetSizes(): void {
    this.#sizes.clear();
  }

  /** Without a spot it is hidden, but keeps its size and its state. */
  moveTo(spot: Pick<Spot, 'x' | 'y' | 'limit'> | undefined): void {
    const element = this.element.current;
    if (!element) return;
    this.#setLimit(spot?.limit ?? UNLIMITED);
    element.style.margin = spot ? `${spot.y}px 0 0 ${spot.x}px` : '';
    element.style.visibility = spot ? '' : 'hidden';
  }

  #setLimit({ width, height }: Size): void {
    const style = this.element.current?.style;
    if (!style) return;
    style.maxWidth = cssLimit(width);
    style.maxHeight = cssLimit(height);
    // A HUD does not scroll, so it must report the width that its content really takes.
    style.minWidth = !this.scrolls && width < Infinity ? 'min-content' : '';
  }
}
