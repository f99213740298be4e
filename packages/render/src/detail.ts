/** How much the renderer draws. `render.quality` decides it, and with `auto` it changes during play. */
export interface Detail {
  /** The most pixels of the canvas for each CSS pixel. */
  readonly pixelRatio: number;
  /** The share of that resolution that is drawn along each side, from 0 to 1. The browser stretches the picture. */
  readonly resolution: number;
  /** Texels along the side of a shadow map. */
  readonly shadowSize: number;
  /** The number of shadow maps. With 0 there are no shadows. */
  readonly cascades: number;
  /** The share of `render.viewDistance` that is drawn, from 0 to 1. */
  readonly distance: number;
}

export const QUALITIES = {
  low: { pixelRatio: 1, resolution: 1, shadowSize: 1024, cascades: 1, distance: 1 },
  medium: { pixelRatio: 1.5, resolution: 1, shadowSize: 1536, cascades: 2, distance: 1 },
  high: { pixelRatio: 2, resolution: 1, shadowSize: 2048, cascades: 3, distance: 1 },
} satisfies Record<string, Detail>;

/** Cells. Fog that came any nearer would hide the game itself. */
const SHORTEST_VIEW = 96;
/** The view stays this many times as long as the way to what the camera looks at, so that the fog leaves that clear. */
const BEYOND_FOCUS = 3;

/** The cells at which the fog is complete, at this detail. */
export function distanceAt(detail: Detail, viewDistance: number, focusDistance: number): number {
  const wanted = Math.max(viewDistance * detail.distance, SHORTEST_VIEW, focusDistance * BEYOND_FOCUS);
  return Math.min(viewDistance, wanted);
}

/** The shorter side of the picture keeps this many pixels, so that a game on a small screen can still be made out. */
const FEWEST_PIXELS = 216;

/** Pixels of the canvas for each CSS pixel, at this detail. `shorterSide` is the canvas's, in CSS pixels. */
export function ratioAt(detail: Detail, deviceRatio: number, shorterSide: number): number {
  const whole = Math.min(deviceRatio, detail.pixelRatio);
  const least = Math.min(whole, FEWEST_PIXELS / shorterSide);
  return Math.max(least, whole * detail.resolution);
}
