import type { Box, Owner } from '@gable/core';
import type { Drawers } from '../drawers.ts';
import type { Resources } from '../resources.ts';
import { InstanceBuffers } from './buffers.ts';
import { InstanceStore } from './store.ts';
import type { Instances } from './types.ts';

export interface InstanceParts {
  readonly drawers: Drawers;
  readonly resources: Resources;
  readonly shadowChanged: (region: Box) => void;
}

/** Makes a plugin's store, and has it drawn until that plugin stops. */
export function drawInstances(owner: Owner, parts: InstanceParts, update?: () => unknown): Instances {
  const { drawers, resources, shadowChanged } = parts;
  const gpu = resources.add(
    owner,
    (gl) => new InstanceBuffers(gl),
    (_, buffers) => buffers.destroy(),
  );
  const store = new InstanceStore({ shadowChanged, freed: (batch) => gpu().free(batch) });

  drawers.add(owner, {
    prepare() {
      update?.();
      store.advance();
    },
    draw(pass, share) {
      for (const batch of store.batches) {
        const wanted = share === 'all' || batch.moving === (share === 'moving');
        if (wanted) gpu().draw(pass, batch);
      }
    },
    listMoving(regions) {
      for (const batch of store.batches) if (batch.moving && batch.casts) batch.listRegions(regions);
    },
    drawPlayer(pass) {
      for (const batch of store.batches) if (batch.player) gpu().draw(pass, batch);
    },
    isEmpty: () => store.batches.length === 0,
  });
  return store;
}
