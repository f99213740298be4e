import type { Dispose, Vec3 } from '@gable/core';
import type { ComponentChildren } from 'preact';

/** The nine places on the canvas, row by row. */
export const PLACES = [
  'top-left',
  'top',
  'top-right',
  'left',
  'centre',
  'right',
  'bottom-left',
  'bottom',
  'bottom-right',
] as const;
/** Where on the canvas a panel would like to be: a corner, the middle of a side, or the centre. */
export type Place = (typeof PLACES)[number];

/** A Preact component with no props. It is drawn again whenever a signal that it has read changes. */
export type View = () => ComponentChildren;

/** Text that follows a point in the world, for `ui.label`. */
export interface Label {
  /** Gives the words. It is called in each frame. */
  text(): string;
  /** Gives the point, in world coordinates, or nothing to hide the label. It is called in each frame. */
  position(): Vec3 | null | undefined;
  /** Moves it out from under panels and in from the edges, for words that must be read. It is false by default. */
  readonly keepClear?: boolean;
  /** CSS declarations for it, such as `color: gold`. It has none by default. */
  readonly style?: string;
}

/** The options of a panel or a HUD. */
export interface PanelOptions {
  /** Its name in the list of panels for which there is no room. By default it is the plugin's id. */
  readonly label?: string;
  /**
   * Higher ones choose their spot first, and the rest make way. It is 0 by default, and notices have -1. From 1 up it
   * also stays when another panel opens on a full screen, which suits the controls that the game is played with.
   */
  readonly priority?: number;
}

/** The options of a dialog. */
export interface DialogOptions {
  /** Its name for screen readers. */
  readonly label: string;
  /** Called by Escape, and by the pad's B or Start. Without it they do nothing. */
  readonly cancel?: () => unknown;
  /**
   * Set it on a dialog that appears in the middle of play, such as an ending. Space then presses no button until the
   * player has moved the focus, and the pad's buttons must first rest for a second. It is false by default.
   */
  readonly interrupts?: boolean;
}

/**
 * The interface layer, from {@link useUi}. Its views are Preact components. Everything added here ends with the plugin
 * that added it, and a view that throws stops only its own plugin.
 *
 * @example
 * ```tsx
 * const score = signal(0);
 * useUi(ctx)?.panel('top-right', () => <button onClick={() => score.value++}>{score.value}</button>);
 * ```
 */
export interface Ui {
  /**
   * Shows a box in the theme's look, which takes the pointer. It is gone while its view returns `null`. It goes as near
   * to `place` as it can without covering another, and where room is short it narrows and scrolls.
   */
  panel(place: Place, view: View, options?: PanelOptions): Dispose;
  /**
   * Shows bare content, which the pointer passes through. It is placed like a panel, but never scrolls.
   *
   * @example
   * ```tsx
   * const lives = signal(3);
   * useUi(ctx)?.hud('top', () => <b>Lives: {lives.value}</b>);
   * ```
   */
  hud(place: Place, view: View, options?: PanelOptions): Dispose;
  /**
   * Covers the game with a menu until the result is called. Meanwhile the input context is `menu`, and the arrow keys,
   * Tab and a gamepad move among its controls. Escape or the pad's B calls `cancel`. Only the newest dialog shows. It
   * does not stop the simulation, for which there is `ctx.clock.hold`.
   *
   * @example
   * ```tsx
   * const release = ctx.clock.hold();
   * const hide = useUi(ctx)?.dialog(() => <button onClick={resume}>Go on</button>, { label: 'Paused', cancel: resume });
   *
   * function resume() {
   *   hide?.();
   *   release();
   * }
   * ```
   */
  dialog(view: View, options: DialogOptions): Dispose;
  /**
   * Shows text that follows a point in the world.
   *
   * @example
   * ```ts
   * useUi(ctx)?.label({ text: () => 'The well', position: () => [4, 3, 4] });
   * ```
   */
  label(label: Label): Dispose;
  /** Adds CSS. The theme's variables are `--ink`, `--dim`, `--paper`, `--line`, `--accent` and `--bad`. */
  style(css: string): Dispose;
}
