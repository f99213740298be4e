import type { Contract, MainContext } from '@gable/core';
import type { Render } from './api.ts';
import render from './contract.ts';

export type { Gizmos, Material, MaterialSource, Pass, Render, ShaderFunction, Uniforms } from './api.ts';
export type { Detail } from './detail.ts';
export { createDataTexture, linear } from './gl.ts';
export { render };

/** The renderer, or nothing in a game without a canvas. */
export const useRender = <C extends Contract>(ctx: MainContext<C>): Render | undefined => ctx.use(render).service;
