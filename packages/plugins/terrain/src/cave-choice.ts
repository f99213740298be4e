import type { MainContext } from '@gable/core';
import type { Pass } from '@gable/render';
import type { cavesInSight } from './cave-sight.ts';
import type contract from './contract.ts';
import { cavesInView } from './culling.ts';
import type { QuadStore } from './quad-store.ts';
import type { Cave } from './tiles.ts';

/** Returns a function that gives the caves to draw in a pass. `onChange` is called when it may give others than before. */
export function chooseCaves(
  ctx: MainContext<typeof contract>,
  store: QuadStore,
  onChange: () => unknown,
): (pass: Pass) => readonly Cave[] {
  let inSight: typeof cavesInSight | undefined;
  let isWanted = false;
  async function load(): Promise<void> {
    isWanted = true;
    const sight = await import('./cave-sight.ts');
    inSight = sight.cavesInSight;
    onChange();
  }
  ctx.onOptions(onChange);

  return (pass) => {
    const tiles = store.tiles.nearestFirst;
    // A cut opens the ground, and so can the near plane of an orthographic camera. `sight` is NaN while anything is cut.
    const isGroundWhole = !Number.isNaN(pass.sight) && ctx.view.orthographicHeight === 0;
    const culls = pass.kind !== 'shadow' && isGroundWhole && ctx.options.cullCaves;
    const seen = culls ? inSight?.(pass, tiles, store.chunks, ctx.view.position) : undefined;
    if (seen) return seen;
    const caves = cavesInView(pass, tiles);
    // Until that code has arrived, or if it never does, all caves are drawn.
    if (caves.length > 0 && !isWanted) load().catch(() => {});
    return caves;
  };
}
