import { Body, type Hit, STATIC, Trait, type Vec3, physics } from '@gable/core';
import { type ReadonlyGrid, castGridRay } from '@gable/physics-worker';
import type { InventoryContext } from './context.ts';

/** Drops sink even in a world without gravity, or they would drift off for good. */
const LEAST_PULL = 2;

/** What drops fly through in one tick. */
export interface Air {
  readonly grid: ReadonlyGrid;
  /** Cells a second squared, downwards. */
  readonly pull: number;
  cast(origin: Vec3, direction: Vec3, reach: number): Hit | null;
}

/** Returns what gives each tick's air. A world with no fixed body needs only the grid's rays, which are quicker. */
export function followAir(ctx: InventoryContext): () => Air {
  const { grid } = ctx;
  const bodies = ctx.store(Body);
  const changes = ctx.changes(Body);
  const fixed = new Set<number>();
  const onVoxels: Air['cast'] = (origin, direction, reach) =>
    castGridRay(grid, origin, direction, { reach, trait: Trait.SOLID });
  const onAll: Air['cast'] = (origin, direction, reach) => ctx.physics.raycast({ origin, direction, reach, ...STATIC });
  return () => {
    const { removed, written } = changes.take();
    for (const { index } of removed) fixed.delete(index);
    for (const index of written) if (bodies.spec[index]!.kind === 'fixed') fixed.add(index);
    const pull = Math.max(LEAST_PULL, -ctx.use(physics).options.gravity[1]);
    return { grid, pull, cast: fixed.size > 0 ? onAll : onVoxels };
  };
}
