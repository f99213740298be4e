import type { Contract, MainContext } from '@gable/core';
import type { Render } from './api.ts';
import render from './contract.ts';

export type { Gizmos, Material, MaterialSource, Pass, Render, ShaderFunction, Uniforms } from './api.ts';
export type { Detail } from './detail.ts';
export { createDataTexture, linear } from './gl.ts';
export { render };

/** Gives a main half the renderer, or `undefined` in a game without a canvas, as in tests. */
export const useRender = <C extends Contract>(ctx: MainContext<C>): Render | undefined => ctx.use(render).service;
