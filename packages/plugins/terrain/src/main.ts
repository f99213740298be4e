import { CHUNK, Registry, add, chunkCoords, defineMain, scale } from '@gable/core';
import { useRender } from '@gable/render';
import { BlockImages, BlockLooks, changedBlocks } from './block-looks.ts';
import { chooseCaves } from './cave-choice.ts';
import contract, { type Caps } from './contract.ts';
import { Drawing } from './culling.ts';
import { Handovers } from './handover.ts';
import { QuadStore } from './quad-store.ts';
import { QuadTextures } from './quad-textures.ts';
import { followView } from './readiness.ts';
import { HOLED_MATERIAL, PAGE, SOLID_MATERIAL } from './shader.ts';

export default defineMain(contract, (ctx) => {
  const handovers = new Handovers(ctx);
  const readiness = followView(ctx, handovers);
  const caps = new Registry<() => Caps | null | undefined>();
  ctx.provide((user) => ({
    ...readiness(user),
    drawCaps: (source) => caps.add(user, user.guard('caps', source)),
    handOver: (distant) => handovers.add(user, distant),
  }));
  const render = useRender(ctx);
  if (!render) return;
  const store = new QuadStore();
  const images = new BlockImages(ctx);
  const solid = render.material(SOLID_MATERIAL);
  let holed: typeof solid | undefined;
  /** Its shaders are built only for a world that has a cut-out block. */
  function holedMaterial(): typeof solid {
    holed ??= render!.material(HOLED_MATERIAL);
    return holed;
  }
  const gpu = render.resource(
    (gl) => ({
      textures: new QuadTextures(gl),
      looks: new BlockLooks(gl),
      drawings: { shadow: new Drawing(gl), opaque: new Drawing(gl), transparent: new Drawing(gl) },
    }),
    (_, { textures, looks }) => [textures, looks].forEach((part) => part.destroy()),
  );
  // Making these asks the GPU questions, which is quick only until it has shaders to build.
  gpu();
  const uniforms: Record<string, unknown> = {
    quads: null,
    pages: null,
    palette: null,
    images: null,
    occlusionDepth: 0,
  };

  let revision = 0;
  ctx.ports.meshes.on(({ reset, chunks }) => {
    revision++;
    if (reset) {
      store.clear();
      render.shadowChanged();
    }
    for (const [key, mesh] of chunks) {
      const min = scale(chunkCoords(key), CHUNK);
      store.set(key, mesh);
      render.shadowChanged({ min, max: add(min, [CHUNK, CHUNK, CHUNK]) });
    }
    ctx.counter('quads', store.quads);
    ctx.counter('mesh kB', (store.pages.end * PAGE * 8) / 1000);
  });
  let blocks = ctx.voxels.palette;
  ctx.system('update', () => {
    const { palette } = ctx.voxels;
    if (palette === blocks) return;
    for (const index of changedBlocks(palette, blocks)) {
      const { textures, cutout } = palette[index]!;
      for (const address of Object.values(textures ?? {})) images.layerOf(address as string);
      if (cutout) holedMaterial();
      // A cut-out's holes, and a cutaway's choice of what to hide, depend on the block.
      if (index < blocks.length) render.shadowChanged();
    }
    blocks = palette;
  });
  let imageCount = 0;
  ctx.system('update', () => {
    if (images.loaded.length === imageCount) return;
    imageCount = images.loaded.length;
    render.shadowChanged();
  });
  ctx.ports.progress.on((share) => ctx.progress('Building the world', share, 'picture'));

  handovers.uniforms = () => {
    const { looks } = gpu();
    if (looks.update(ctx.voxels.palette, images)) revision++;
    return { blockPalette: looks.palette, blockImages: looks.images };
  };

  let capping = false;
  async function loadCaps(): Promise<void> {
    capping = true;
    // Its shaders are built while the physics downloads. In play, taking them in would stall a frame.
    await ctx.shown;
    const { drawCaps } = await import('./cap-drawing.ts');
    if (running) drawCaps(render!, caps, () => gpu().looks);
  }
  let running = true;
  ctx.onDispose(() => {
    running = false;
  });
  ctx.system('update', () => {
    // Without them, cuts have the renderer's plain caps, so a failure to load is no reason to stop.
    if (!capping && caps.items.length > 0) loadCaps().catch(() => {});
  });

  const cavesFor = chooseCaves(ctx, store, () => revision++);
  render.drawStill((pass) => {
    const { textures, looks, drawings } = gpu();
    const drawing = drawings[pass.kind];
    textures.update(store);
    if (looks.update(ctx.voxels.palette, images)) revision++;
    if (drawing.expire(pass.sight, revision + handovers.revision)) {
      // What another plugin covers still casts its shadow, so that shadows do not depend on where the camera is.
      const covered = pass.kind === 'shadow' ? undefined : handovers.covered;
      store.tiles.sortFrom(pass.origin);
      if (pass.kind === 'transparent') drawing.addBlended(pass, store.tiles.nearestFirst, looks.holes, covered);
      else drawing.addOpaque(pass, store.tiles.nearestFirst, looks.holes, covered);
      if (pass.kind !== 'transparent') drawing.addCaves(pass, cavesFor(pass), covered);
    }
    uniforms.quads = textures.quads;
    uniforms.pages = textures.pages;
    uniforms.palette = looks.palette;
    uniforms.images = looks.images;
    uniforms.occlusionDepth = ctx.options.occlusion;
    for (let index = 0; index < drawing.lists.length; index++) {
      const list = drawing.lists[index]!;
      if (list.count === 0) continue;
      const material = index < 2 ? solid : holedMaterial();
      const whole = index % 2 === 1;
      if (pass.use(material, uniforms, whole)) list.draw();
    }
  });
});
