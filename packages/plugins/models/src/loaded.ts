import { type Asset, copiesOf } from './asset.ts';
import type { ModelInfo } from './contract.ts';
import { radiusOf } from './radius.ts';
import { boundsOf } from './rest.ts';

/** A model that is ready to draw. */
export interface Loaded {
  readonly asset: Asset;
  readonly radius: number;
  readonly info: ModelInfo;
}

/** Measures a model. That takes a while for one with many clips, so it is done on the thread that has read it. */
export function measured(asset: Asset, problem: string | null = null): Loaded {
  const clips = Object.fromEntries([...asset.clips].map(([name, { duration }]) => [name, duration]));
  const bones = [...new Set(asset.names)].filter((name) => name !== '');
  let triangles = 0;
  for (const part of asset.parts) triangles += (part.indexes.length / 3 / part.sides) * copiesOf(part);
  return { asset, radius: radiusOf(asset), info: { clips, bones, triangles, bounds: boundsOf(asset), problem } };
}
