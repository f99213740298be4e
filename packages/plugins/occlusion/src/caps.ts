import { type MainContext, chunkCoords } from '@gable/core';
import type terrainContract from '@gable/plugin-terrain';
import type { Cut } from '@gable/plugin-terrain';
import type contract from './contract.ts';
import { SLATE } from './contract.ts';
import type { Layer } from './layers.ts';

/** Asks for the faces that a cut lays bare. Where no plugin draws terrain there are none. */
export async function capsOf(ctx: MainContext<typeof contract>, cut: Cut): Promise<Int32Array> {
  const terrain = ctx.find<typeof terrainContract>('terrain');
  return terrain ? terrain.ports.caps.request(cut) : new Int32Array(0);
}

function reaches({ x0, z0, width, depth }: Cut, chunk: number): boolean {
  const [cx, , cz] = chunkCoords(chunk);
  return cx >= (x0 - 1) >> 5 && cx <= (x0 + width) >> 5 && cz >= (z0 - 1) >> 5 && cz <= (z0 + depth) >> 5;
}

/** Has the terrain draw caps in the look of the blocks that were cut, and keeps them up with edits. */
export function capLayers(ctx: MainContext<typeof contract>, layers: () => readonly Layer[]): void {
  const { options } = ctx;
  const showsBlocks = () => options.caps === 'blocks' || (options.caps === 'auto' && options.capColour === SLATE);

  ctx.when<typeof terrainContract>('terrain', ({ service, ports }) => {
    service.drawCaps(() => {
      if (layers().length === 0 || !showsBlocks()) return null;
      const lists = layers().flatMap(({ caps, weight }) => (caps && weight > 0 ? [caps] : []));
      return { lists, outline: options.capColour };
    });
    // Every edit leads to a new mesh.
    ports.meshes.on(({ chunks }) => {
      for (const layer of layers()) if (chunks.some(([key]) => reaches(layer.cut, key))) layer.capped = false;
    });
  });

  async function refresh(layer: Layer): Promise<void> {
    layer.capped = true;
    layer.caps = await capsOf(ctx, layer.cut);
  }
  ctx.system('send', () => {
    if (!showsBlocks()) return;
    for (const layer of layers()) if (!layer.capped) refresh(layer).catch((error: unknown) => ctx.fail('caps', error));
  });
}
