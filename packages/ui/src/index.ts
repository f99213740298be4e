import type { Contract, MainContext } from '@gable/core';
import type { Ui } from './api.ts';
import ui from './contract.ts';

/** Makes a box with a `value`. A view that has read the value is drawn again when it is set. */
export { signal } from '@preact/signals';
/** Makes a read-only signal whose value a function works out from other signals. */
export { computed } from '@preact/signals';
/** Runs a function now and whenever a signal that it read changes. Give its result to `ctx.onDispose`, to end it. */
export { effect } from '@preact/signals';
/** Runs a function that sets several signals, and updates their readers only once, at its end. */
export { batch } from '@preact/signals';
/** Runs a function that reads signals, without following them. */
export { untracked } from '@preact/signals';
/** The type of what `signal` makes. */
export type { Signal } from '@preact/signals';
/** The type of what `computed` makes: a signal whose `value` cannot be set. */
export type { ReadonlySignal } from '@preact/signals';
/** Makes an element without JSX, as in `h('button', { onClick }, 'Play')`. */
export { h } from 'preact';
/** Groups elements without one round them, as `<>...</>` does. */
export { Fragment } from 'preact';
/** Whatever a view can return: elements, text, numbers, lists of those, or `null`. */
export type { ComponentChildren } from 'preact';
/** A hook that gives a view a value of its own, and a function that sets it and draws the view again. */
export { useState } from 'preact/hooks';
/** A hook that runs a function after a view has been drawn, and that function's result before it goes. */
export { useEffect } from 'preact/hooks';
/** A hook that gives a view an object whose `current` lasts from one drawing to the next, as for a DOM element. */
export { useRef } from 'preact/hooks';

export type { DialogOptions, Label, PanelOptions, Place, Ui, View } from './api.ts';
export { Attempts } from './attempts.ts';
export { BlockIcon } from './block-icon.tsx';
export { BlockPictures } from './block-pictures.ts';
export { showKeyHints } from './key-hints.tsx';
export { Keys, controlName } from './keys.tsx';
export { LetterKeys } from './letter-keys.tsx';
export { ui };

/**
 * Gives a main half the interface layer, or `undefined` in a game without a canvas, as in tests. For JSX, set
 * `"jsxImportSource": "@gable/ui"` in your `tsconfig.json`.
 *
 * @example
 * ```tsx
 * useUi(ctx)?.hud('top', () => <b>Find the three stars</b>);
 * ```
 */
export const useUi = <C extends Contract>(ctx: MainContext<C>): Ui | undefined => ctx.use(ui).service;
