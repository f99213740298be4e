/**
 * The module that Gable's Vite plugin generates from `gable.config.ts`. For its types, add `@gable/cli/client` to `types`
 * in your `tsconfig.json`.
 *
 * @packageDocumentation
 */
declare module 'virtual:gable' {
  import type { Game } from '@gable/core';

  /** The options of `start`. */
  export interface StartOptions {
    /** The name that the game gets on `window`: `gable` by default, or `false` for none. */
    readonly global?: string | false;
    /** Another map to start with than the config's. */
    readonly map?: string;
  }

  /**
   * Starts the game on a canvas. If it cannot start, the page says why, and `ready` rejects.
   *
   * @example
   * ```ts
   * const game = start(document.querySelector('canvas')!);
   * await game.ready;
   * await game.run('teleport 0 8 0');
   * ```
   */
  export function start(canvas: HTMLCanvasElement, options?: StartOptions): Game;
}
