import { CHUNK, type Vec3, defineMain, sameVec } from '@gable/core';
import { useRender } from '@gable/render';
import { BlockImages, BlockLooks } from './block-looks.ts';
import contract from './contract.ts';
import { DrawList } from './draw-list.ts';
import { type Placed, QuadStore, QuadTextures } from './quad-store.ts';
import { BLENDED_RANGE, OTHER_RANGE } from './quads.ts';
import { PAGE, TERRAIN_MATERIAL } from './shader.ts';

export default defineMain(contract, (ctx) => {
  const render = useRender(ctx);
  if (!render) return;
  const store = new QuadStore();
  const images = new BlockImages(ctx);
  const material = render.material(TERRAIN_MATERIAL);
  const gpu = render.resource(
    (gl) => ({ textures: new QuadTextures(gl), looks: new BlockLooks(gl), list: new DrawList(gl) }),
    (_, { textures, looks }) => [textures, looks].forEach((part) => part.destroy()),
  );
  let nearestFirst: Placed[] = [];
  let sortedFrom: Vec3 | undefined;

  ctx.ports.meshes.on(({ reset, chunks }) => {
    if (reset) store.clear();
    for (const [key, mesh] of chunks) store.set(key, mesh);
    sortedFrom = undefined;
    ctx.counter('quads', store.quads);
    ctx.counter('mesh kB', (store.pages.end * PAGE * 8) / 1000);
  });
  ctx.ports.progress.on((share) => ctx.progress('Building the world', share));

  function sort(origin: Vec3): void {
    const from = origin.map((part) => part & ~15) as unknown as Vec3;
    if (sortedFrom && sameVec(from, sortedFrom)) return;
    const distance = ({ x, y, z }: Placed) => (x + 8 - from[0]) ** 2 + (y + 8 - from[1]) ** 2 + (z + 8 - from[2]) ** 2;
    nearestFirst = [...store.chunks.values()].sort((a, b) => distance(a) - distance(b));
    sortedFrom = from;
  }

  render.draw((pass) => {
    const { textures, looks, list } = gpu();
    textures.update(store);
    looks.update(ctx.voxels.palette, images);
    sort(pass.origin);

    const blended = pass.kind === 'transparent';
    list.count = 0;
    for (let i = 0; i < nearestFirst.length; i++) {
      const { x, y, z, ends, firstPage } = nearestFirst[blended ? nearestFirst.length - 1 - i : i]!;
      if (blended && ends[BLENDED_RANGE] === ends[OTHER_RANGE]) continue;
      if (!pass.sees(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK)) continue;
      const ranges = blended
        ? 1 << BLENDED_RANGE
        : pass.faces(x, y, z, x + CHUNK, y + CHUNK, z + CHUNK) | (1 << OTHER_RANGE);
      for (let range = 0, start = 0; range <= BLENDED_RANGE; start = ends[range++]!) {
        if (ranges & (1 << range)) list.add(firstPage * PAGE + start, ends[range]! - start);
      }
    }
    if (list.count === 0) return;
    const uniforms = {
      quads: textures.quads,
      pages: textures.pages,
      palette: looks.palette,
      images: looks.images,
      occlusionDepth: ctx.options.occlusion,
    };
    if (pass.use(material, uniforms)) list.draw();
  });
});
