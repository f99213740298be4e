import { type Box, type MainContext, union } from '@gable/core';
import { type Render, createDataTexture } from '@gable/render';
import { capLayers } from './caps.ts';
import type contract from './contract.ts';
import type { Region } from './contract.ts';
import { type Layer, Layers, layerOf } from './layers.ts';
import { ROOM_SLOTS, SLOTS, VISIBILITY } from './shader.ts';
import { sightLine } from './sight-line.ts';
import { isEditorsView, sliceLevelOf } from './view.ts';

/** How far a roof rises as it slides away. */
const SLIDE_HEIGHT = 9;
/** Stands for an infinite height in the shader. */
const NO_SLICE = 1e9;

function layerOfRegion({ id, x0, z0, width, depth, cuts, fades }: Region): Layer {
  const heights = cuts.map((cut, index) => Math.min(cut, fades[index]!));
  return layerOf(id, { x0, z0, width, depth, heights, top: Infinity });
}

const around = (boxes: readonly Box[]) => (boxes.length > 0 ? boxes.reduce(union) : null);

/** Hides through the visibility slot: one function and a small texture of heights, so nothing is remeshed or recompiled. */
export function drawCutaway(ctx: MainContext<typeof contract>, render: Render): void {
  const { options } = ctx;
  const sight = sightLine(ctx);
  const slice = { from: NO_SLICE, to: NO_SLICE, share: 1 };
  const rooms = new Layers();
  /** The rooms, and then the notches. */
  let shown: readonly Layer[] = [];
  const gpu = render.resource(
    (gl) => ({ gl, texture: null as WebGLTexture | null, size: 0, held: [] as Layer[] }),
    (gl, { texture }) => gl.deleteTexture(texture),
  );

  ctx.ports.regions.on((regions) => {
    const known = (region: Region) => rooms.items.find(({ id }) => id === region.id);
    rooms.want(
      regions.map((region) => known(region) ?? layerOfRegion(region)),
      ROOM_SLOTS,
    );
  });
  // A new world numbers its regions afresh.
  function forgetRooms(): void {
    rooms.items = [];
  }
  ctx.map.onOpen(forgetRooms);
  ctx.map.onBegin(forgetRooms);
  capLayers(ctx, () => shown);

  ctx.system('update', ({ dt }) => {
    const step = options.fadeTime > 0 ? dt / options.fadeTime : 1;
    rooms.fade(step, ctx.view.firstPerson === true || isEditorsView(ctx));
    const highest = sliceLevelOf(ctx);
    const level = highest === null ? NO_SLICE : highest + 1;
    if (level !== slice.to) Object.assign(slice, { from: slice.to, to: level, share: 0 });
    slice.share = Math.min(1, slice.share + step);
    sight.update(step, dt);
    const notches = sight.notches.items;
    shown = notches.length > 0 ? [...rooms.items, ...notches] : rooms.items;
  });

  function heights(): WebGLTexture | null {
    const state = gpu();
    const { gl } = state;
    const needed = shown.reduce((most, { cut }) => Math.max(most, cut.width, cut.depth), 64);
    if (needed > state.size) {
      gl.deleteTexture(state.texture);
      state.size = 2 ** Math.ceil(Math.log2(needed));
      state.texture = createDataTexture(gl, gl.R32F, state.size, state.size, SLOTS);
      state.held = [];
    }
    shown.forEach((layer, slot) => {
      if (state.held[slot] === layer) return;
      state.held[slot] = layer;
      const { cut } = layer;
      const finite = cut.heights.map((height) => Math.min(height, NO_SLICE));
      gl.bindTexture(gl.TEXTURE_2D_ARRAY, state.texture);
      gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, slot, cut.width, cut.depth, 1, gl.RED, gl.FLOAT, finite);
    });
    return state.texture;
  }

  /** One roof slides at a time. Between two rooms, or as the camera turns, they cross-fade. */
  const sliding = () =>
    options.transition === 'slide' && rooms.items.length === 1 && rooms.items[0]!.weight % 1 > 0
      ? rooms.items[0]
      : undefined;
  const areas = new Int32Array(SLOTS * 4);
  const weights = new Float32Array(SLOTS);
  const tops = new Float32Array(SLOTS);

  const cutting = () =>
    shown.some(({ weight }) => weight > 0) || slice.to < NO_SLICE || slice.share < 1 || sight.active();

  /** The regions that these layers and the slice hide. */
  function boxesOf(layers: readonly Layer[]): Box[] {
    const level = Math.min(slice.to, slice.share < 1 ? slice.from : NO_SLICE);
    const boxes = layers.map(({ cut: { x0, z0, width, depth, top }, lowest }): Box => ({
      min: [x0, lowest - 1, z0],
      max: [x0 + width, top, z0 + depth],
    }));
    if (level < NO_SLICE) boxes.push({ min: [-Infinity, level, -Infinity], max: [Infinity, Infinity, Infinity] });
    return boxes;
  }

  /** What is hidden from the sun, and all that it depends on. Notches and the sight line leave shadows as they are. */
  let unshaded: { region: Box | null; causes: readonly unknown[] } = { region: null, causes: [] };
  function shadowBounds(): Box | null {
    if (!options.hideShadows) return null;
    const open = rooms.items.filter(({ weight }) => weight > 0);
    const causes = [slice.from, slice.to, slice.share, sliding(), ...open, ...open.map(({ weight }) => weight)];
    const same = causes.length === unshaded.causes.length && causes.every((cause, at) => cause === unshaded.causes[at]);
    if (!same) unshaded = { region: around(boxesOf(open)), causes };
    return unshaded.region;
  }

  render.visibility({
    glsl: VISIBILITY,
    bounds() {
      if (!cutting()) return null;
      const boxes = boxesOf(shown);
      if (sight.active()) boxes.push(sight.bounds());
      return around(boxes);
    },
    shadowBounds,
    uniforms() {
      shown.forEach(({ cut, weight }, slot) => {
        areas.set([cut.x0, cut.z0, cut.width, cut.depth], slot * 4);
        weights[slot] = weight;
        tops[slot] = Math.min(cut.top, NO_SLICE);
      });
      return {
        cutHeights: heights(),
        cutAreas: areas,
        cutWeights: weights,
        cutTops: tops,
        cutCount: shown.length,
        cutRooms: Math.min(rooms.items.length, shown.length),
        cutSliding: sliding() ? 0 : -1,
        cutSlideShare: sliding()?.weight ?? 0,
        cutShadows: options.hideShadows ? 1 : 0,
        cutSlice: [slice.from, slice.to, slice.share],
        ...sight.uniforms(),
      };
    },
  });
  render.caps(() => (cutting() ? options.capColour : null));
  render.silhouettes(() => {
    const wanted = options.silhouette && options.mode !== 'none' && !ctx.view.firstPerson;
    return wanted ? options.silhouetteColour : null;
  });
  render.echo(() => (sliding() ? [0, sliding()!.weight ** 2 * SLIDE_HEIGHT, 0] : null));
}
