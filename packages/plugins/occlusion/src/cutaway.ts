import { type Box, type MainContext, clamp, union } from '@gable/core';
import { type Render, createDataTexture } from '@gable/render';
import type contract from './contract.ts';
import type { Region } from './contract.ts';
import { SLOTS, VISIBILITY } from './shader.ts';
import { sightLine } from './sight-line.ts';

/** How far a roof rises as it slides away. */
const SLIDE_HEIGHT = 9;
const NO_SLICE = 1e9;

interface Shown {
  region: Region;
  /** From 0, closed, to 1, open. */
  weight: number;
  wanted: boolean;
}

/** Hides through the visibility slot: one function and a small texture of heights, so nothing is remeshed or recompiled. */
export function drawCutaway(ctx: MainContext<typeof contract>, render: Render): void {
  const { options } = ctx;
  const sight = sightLine(ctx);
  const slice = { from: NO_SLICE, to: NO_SLICE, share: 1 };
  let shown: Shown[] = [];
  const gpu = render.resource(
    (gl) => ({ gl, texture: null as WebGLTexture | null, size: 0, held: [] as Region[] }),
    (gl, { texture }) => gl.deleteTexture(texture),
  );

  ctx.ports.regions.on((regions) => {
    const wanted = regions.map((region) => ({
      region,
      weight: shown.find((old) => old.region.id === region.id)?.weight ?? 0,
      wanted: true,
    }));
    const leaving = shown
      .filter((old) => !regions.some(({ id }) => id === old.region.id))
      .map((old) => ({ ...old, wanted: false }));
    shown = [...wanted, ...leaving].slice(0, SLOTS);
  });
  // A new world numbers its regions afresh.
  ctx.map.onOpen(() => {
    shown = [];
  });

  ctx.system('update', ({ dt }) => {
    const step = options.fadeTime > 0 ? dt / options.fadeTime : 1;
    for (const one of shown)
      one.weight = clamp(one.weight + (one.wanted && !ctx.view.firstPerson ? step : -step), 0, 1);
    if (shown.some(({ weight, wanted }) => weight === 0 && !wanted))
      shown = shown.filter(({ weight, wanted }) => weight > 0 || wanted);
    const level = options.mode === 'slice' && options.sliceLevel !== null ? options.sliceLevel + 1 : NO_SLICE;
    if (level !== slice.to) Object.assign(slice, { from: slice.to, to: level, share: 0 });
    slice.share = Math.min(1, slice.share + step);
    sight.update(step, dt);
  });

  function heights(): WebGLTexture | null {
    const state = gpu();
    const { gl } = state;
    const needed = shown.reduce((most, { region }) => Math.max(most, region.width, region.depth), 64);
    if (needed > state.size) {
      gl.deleteTexture(state.texture);
      state.size = 2 ** Math.ceil(Math.log2(needed));
      state.texture = createDataTexture(gl, gl.R32F, state.size, state.size, SLOTS);
      state.held = [];
    }
    shown.forEach(({ region }, slot) => {
      if (state.held[slot] === region) return;
      state.held[slot] = region;
      const lowest = region.cuts.map((cut, index) => Math.min(cut, region.fades[index]!, NO_SLICE));
      gl.bindTexture(gl.TEXTURE_2D_ARRAY, state.texture);
      gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, slot, region.width, region.depth, 1, gl.RED, gl.FLOAT, lowest);
    });
    return state.texture;
  }

  /** One roof slides at a time. Between two rooms, or as the camera turns, they cross-fade. */
  const sliding = () =>
    options.transition === 'slide' && shown.length === 1 && shown[0]!.weight % 1 > 0 ? shown[0] : undefined;
  const areas = new Int32Array(SLOTS * 4);
  const weights = new Float32Array(SLOTS);

  const cutting = () =>
    shown.some(({ weight }) => weight > 0) || slice.to < NO_SLICE || slice.share < 1 || sight.active();
  render.visibility({
    glsl: VISIBILITY,
    bounds() {
      if (!cutting()) return null;
      const level = Math.min(slice.to, slice.share < 1 ? slice.from : NO_SLICE);
      const boxes = shown.map(({ region: { x0, z0, width, depth, bounds } }): Box => ({
        min: [x0, bounds.min[1], z0],
        max: [x0 + width, Infinity, z0 + depth],
      }));
      if (level < NO_SLICE) boxes.push({ min: [-Infinity, level, -Infinity], max: [Infinity, Infinity, Infinity] });
      if (sight.active()) boxes.push(sight.bounds());
      return boxes.length > 0 ? boxes.reduce(union) : null;
    },
    uniforms() {
      shown.forEach(({ region, weight }, slot) => {
        areas.set([region.x0, region.z0, region.width, region.depth], slot * 4);
        weights[slot] = weight;
      });
      return {
        cutHeights: heights(),
        cutAreas: areas,
        cutWeights: weights,
        cutCount: shown.length,
        cutSliding: sliding() ? 0 : -1,
        cutSlideShare: sliding()?.weight ?? 0,
        cutShadows: options.hideShadows ? 1 : 0,
        cutSlice: [slice.from, slice.to, slice.share],
        ...sight.uniforms(),
      };
    },
  });
  render.caps(() => (cutting() ? options.capColour : null));
  render.echo(() => (sliding() ? [0, sliding()!.weight ** 2 * SLIDE_HEIGHT, 0] : null));
}
