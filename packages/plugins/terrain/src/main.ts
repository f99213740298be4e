import { CHUNK, defineMain } from '@gable/core';
import { type Pass, useRender } from '@gable/render';
import { BlockImages, BlockLooks } from './block-looks.ts';
import contract from './contract.ts';
import { DrawList } from './draw-list.ts';
import { QuadStore, QuadTextures } from './quad-store.ts';
import { BLENDED_RANGE, OTHER_RANGE } from './quads.ts';
import { followView } from './readiness.ts';
import { HOLED_MATERIAL, PAGE, SOLID_MATERIAL } from './shader.ts';

/** What a kind of pass draws, kept for as long as neither the view nor the meshes change. */
const listsFor = (gl: WebGL2RenderingContext) => ({
  cubes: new DrawList(gl),
  others: new DrawList(gl),
  sight: NaN,
  revision: -1,
});

export default defineMain(contract, (ctx) => {
  followView(ctx);
  const render = useRender(ctx);
  if (!render) return;
  const store = new QuadStore();
  const images = new BlockImages(ctx);
  const solid = render.material(SOLID_MATERIAL);
  let holed: typeof solid | undefined;
  const gpu = render.resource(
    (gl) => ({
      textures: new QuadTextures(gl),
      looks: new BlockLooks(gl),
      lists: { shadow: listsFor(gl), opaque: listsFor(gl), transparent: listsFor(gl) },
    }),
    (_, { textures, looks }) => [textures, looks].forEach((part) => part.destroy()),
  );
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
    if (reset) store.clear();
    for (const [key, mesh] of chunks) store.set(key, mesh);
    ctx.counter('quads', store.quads);
    ctx.counter('mesh kB', (store.pages.end * PAGE * 8) / 1000);
  });
  let blocks = ctx.voxels.palette;
  ctx.system('update', () => {
    if (blocks === ctx.voxels.palette) return;
    for (const { textures } of (blocks = ctx.voxels.palette))
      Object.values(textures ?? {}).forEach((address) => images.layerOf(address as string));
    if (blocks.some(({ cutout }) => cutout)) holed ??= render.material(HOLED_MATERIAL);
  });
  ctx.ports.progress.on((share) => ctx.progress('Building the world', share));

  function listOpaque(pass: Pass, cubes: DrawList, others: DrawList): void {
    for (const { x, y, z, ends, firstPage } of store.nearestFirst) {
      if (!pass.sees(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK)) continue;
      const faces = pass.faces(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK);
      let start = 0;
      for (let range = 0; range < OTHER_RANGE; start = ends[range++]!)
        if (faces & (1 << range)) cubes.add(firstPage * PAGE + start, ends[range]! - start);
      others.add(firstPage * PAGE + start, ends[OTHER_RANGE]! - start);
    }
  }

  function listBlended(pass: Pass, list: DrawList): void {
    for (let index = store.nearestFirst.length - 1; index >= 0; index--) {
      const { x, y, z, ends, firstPage, blended } = store.nearestFirst[index]!;
      if (blended && pass.sees(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK))
        list.add(firstPage * PAGE + ends[OTHER_RANGE]!, ends[BLENDED_RANGE]! - ends[OTHER_RANGE]!);
    }
  }

  render.draw((pass) => {
    const { textures, looks, lists } = gpu();
    const kept = lists[pass.kind];
    const { cubes, others } = kept;
    textures.update(store);
    if (looks.update(ctx.voxels.palette, images)) revision++;
    if (kept.sight !== pass.sight || kept.revision !== revision) {
      [kept.sight, kept.revision] = [pass.sight, revision];
      store.sortFrom(pass.origin);
      cubes.count = others.count = 0;
      const rest = looks.holes ? others : cubes;
      if (pass.kind === 'transparent') listBlended(pass, rest);
      else listOpaque(pass, cubes, rest);
    }
    uniforms.quads = textures.quads;
    uniforms.pages = textures.pages;
    uniforms.palette = looks.palette;
    uniforms.images = looks.images;
    uniforms.occlusionDepth = ctx.options.occlusion;
    if (cubes.count > 0 && pass.use(solid, uniforms)) cubes.draw();
    if (others.count > 0 && pass.use((holed ??= render.material(HOLED_MATERIAL)), uniforms)) others.draw();
  });
});
