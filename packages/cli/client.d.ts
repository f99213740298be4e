/** The module that Gable's Vite plugin generates from `gable.config.ts`. */
declare module 'virtual:gable' {
  import type { Game } from '@gable/core';

  /** The options of `start`. */
  export interface StartOptions {
    /** The name that the game gets on `window`: `gable` by default, or `false` for none. */
    readonly global?: string | false;
    /** Another map to start with than the config's. */
    readonly map?: string;
  }

  /** Starts the game on a canvas. If it cannot start, the page says why, and `ready` rejects. */
  export function start(canvas: HTMLCanvasElement, options?: StartOptions): Game;
}
