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

/** The interface layer, or nothing in a game without a canvas. */
export const useUi = <C extends Contract>(ctx: MainContext<C>): Ui | undefined => ctx.use(ui).service;
