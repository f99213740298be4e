import { clamp } from '@gable/core';
import type { Cut } from '@gable/plugin-terrain';

/** One cut that is being drawn. */
export interface Layer {
  /** Layers of one id hide the same cells. */
  readonly id: number;
  readonly cut: Cut;
  /** The lowest cell that it hides. */
  readonly lowest: number;
  /** From 0, closed, to 1, open. */
  weight: number;
  wanted: boolean;
  /** The faces that it lays bare, once they are known. */
  caps: Int32Array | undefined;
  /** Whether its caps have been asked for since the cells round it last changed. */
  capped: boolean;
}

export function layerOf(id: number, cut: Cut): Layer {
  const lowest = cut.heights.reduce((least, height) => Math.min(least, height), Infinity);
  return { id, cut, lowest, weight: 0, wanted: true, caps: undefined, capped: false };
}

/** Cuts that fade in, and those that they replace, which fade out. */
export class Layers {
  items: readonly Layer[] = [];

  /** Whether every fade is over. */
  get settled(): boolean {
    return this.items.every(({ weight, wanted }) => wanted && weight === 1);
  }

  want(layers: readonly Layer[], most: number): void {
    const leaving = this.items.filter((old) => !layers.includes(old));
    for (const layer of leaving) layer.wanted = false;
    for (const layer of layers) layer.wanted = true;
    this.items = [...layers, ...leaving].slice(0, most);
  }

  /** Moves each weight by `step`. With `shut`, even the wanted layers close. */
  fade(step: number, shut: boolean): void {
    for (const layer of this.items) layer.weight = clamp(layer.weight + (layer.wanted && !shut ? step : -step), 0, 1);
    const isGone = ({ weight, wanted }: Layer) => weight === 0 && !wanted;
    if (this.items.some(isGone)) this.items = this.items.filter((layer) => !isGone(layer));
  }
}
