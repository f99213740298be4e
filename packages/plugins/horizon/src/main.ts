import { CHUNK, defineMain } from '@gable/core';
import terrain from '@gable/plugin-terrain';
import { type Material, render as renderer, useRender } from '@gable/render';
import { Banks } from './banks.ts';
import contract, { type Outlook } from './contract.ts';
import { Cover } from './cover.ts';
import { Drawing } from './drawing.ts';
import { materialWith } from './shader.ts';
import { TileStore } from './store.ts';

/** However much time the renderer must save, every block is drawn within this many cells, if the option allows. */
const LEAST_DETAIL = 96;
/** Cells by which a tile is lowered under the terrain's rim, so that it shows only through the gaps. */
const SUNK = 4;

const isSame = (a: Outlook | null, b: Outlook | null) =>
  a?.x === b?.x && a?.z === b?.z && a?.near === b?.near && a?.far === b?.far && a?.sharpness === b?.sharpness;

export default defineMain(contract, (ctx) => {
  const { ports, options } = ctx;
  const store = new TileStore();
  ports.swaps.on(({ reset, swaps }) => {
    if (reset) store.clear();
    for (const swap of swaps) store.apply(swap);
    ctx.counter('tiles', store.tiles.size);
    ctx.counter('quads', store.quads);
    ctx.counter('mesh kB', store.bytes / 1000);
  });
  const render = useRender(ctx);
  if (!render) return;

  const land = ctx.use(terrain);
  const weather = ctx.use(renderer).options;
  const cover = new Cover(store);
  const handover = land.service.handOver({
    radius() {
      if (weather.viewDistance <= options.detailDistance) return Infinity;
      const least = Math.min(options.detailDistance, LEAST_DETAIL);
      return Math.max(least, options.detailDistance * render.detail().distance);
    },
    covers: (cx, cz) => cover.covers(cx, cz),
  });

  function outlookNow(): Outlook | null {
    const { near } = handover;
    if (!near) return null;
    // The ground under the player comes first, so that the player never starts among coarse cells.
    const isGroundThere = land.ports.ready.value.radius >= Math.min(near.radius, CHUNK * 4);
    if (store.tiles.size === 0 && !isGroundThere) return null;
    // Tiles are kept while the renderer shortens the view, so that they are there when the fog draws back.
    const far = weather.viewDistance + CHUNK;
    const sharpness = options.sharpness * render!.detail().resolution;
    return { x: near.x, z: near.z, near: near.radius, far, sharpness };
  }

  let material: Material | undefined;
  ctx.system('send', () => {
    const outlook = outlookNow();
    if (!isSame(outlook, ports.outlook.value)) ports.outlook.set(outlook);
    // Its shaders are built only for a game that looks far enough.
    if (handover.near) material ??= render.material(materialWith(handover.glsl));
    cover.update(handover);
  });

  const gpu = render.resource(
    (gl) => ({ banks: new Banks(gl), multi: gl.getExtension('WEBGL_multi_draw') }),
    (_, { banks }) => banks.destroy(),
  );
  const drawings = { opaque: new Drawing(), transparent: new Drawing() };
  render.drawStill((pass) => {
    if (!material || pass.kind === 'shadow') return;
    const { banks, multi } = gpu();
    banks.update(store);
    const looks = { ...handover.uniforms(), occlusionDepth: land.options.occlusion };
    for (const batch of drawings[pass.kind].batchesFor(pass, cover)) {
      const uniforms = { ...looks, tileQuads: banks.textures[batch.bank], sunk: batch.under ? SUNK : 0 };
      if (pass.use(material, uniforms, batch.whole)) batch.draw(pass.gl, multi);
    }
  });
});
