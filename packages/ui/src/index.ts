import type { Contract, MainContext } from '@gable/core';
import type { Ui } from './api.ts';
import ui from './contract.ts';

export { batch, computed, effect, signal, untracked } from '@preact/signals';
export type { ReadonlySignal, Signal } from '@preact/signals';
export { Fragment, h } from 'preact';
export type { ComponentChildren } from 'preact';
export { useEffect, useRef, useState } from 'preact/hooks';
export type { DialogOptions, Label, PanelOptions, Place, Ui, View } from './api.ts';
export { Keys, controlName } from './keys.tsx';
export { ui };

/**
 * Gives a main half the interface layer, or `undefined` in a game without a canvas, as in tests. For JSX, set
 * `"jsxImportSource": "@gable/ui"` in your `tsconfig.json`.
 */
export const useUi = <C extends Contract>(ctx: MainContext<C>): Ui | undefined => ctx.use(ui).service;
