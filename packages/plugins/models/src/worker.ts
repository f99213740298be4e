import { type Box, type Marker, type Spawn, WORLD_LIMIT, add, check, clamp, rotate, scale, vec } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract, { Attachment, Model, PropBody } from './contract.ts';
import { checkGesture } from './gestures.ts';
import { propDataOf } from './prop-data.ts';

/** What a solid prop fills if its data has no `bounds`. */
const ONE_CELL: Box = { min: [-0.5, 0, -0.5], max: [0.5, 1, 0.5] };
/** In cells. A flat model, such as a sign, still needs some thickness. */
const THINNEST = 0.05;
const WIDEST = 1024;

function boxIn(bounds: unknown): Box {
  try {
    return check.box('bounds', bounds);
  } catch {
    return ONE_CELL;
  }
}

/** The size comes from the marker and not from the model's file, so the simulation never depends on a download. */
function bodyOf(marker: Marker): Spawn | undefined {
  if (marker.kind !== 'prop') return undefined;
  const data = propDataOf(marker);
  if (!data.solid || data.scale <= 0) return undefined;
  const { min, max } = boxIn(data.bounds);
  const middle = scale(add(min, max), data.scale / 2);
  const position = add(marker.position, rotate(middle, data.rotation));
  if (!position.every((part) => Math.abs(part) <= WORLD_LIMIT)) return undefined;
  const size = vec((axis) => clamp((max[axis] - min[axis]) * data.scale, THINNEST, WIDEST));
  return { kind: 'fixed', shape: { type: 'box', size }, position, rotation: data.rotation };
}

/** Keeps a fixed body for each solid prop. The markers are what a map holds, so the bodies are left out of it. */
export default defineWorker(contract, (ctx) => {
  ctx.provide(() => ({
    store: ctx.store(Model),
    attachments: ctx.store(Attachment),
    playOnce: (entity, clip, options) => ctx.ports.playOnce.emit(checkGesture(entity, clip, options)),
  }));

  // A player's copy of a server's world is sent the bodies.
  if (ctx.side === 'replica') return;

  const bodies = ctx.store(PropBody);
  let followed: readonly Marker[] | undefined;

  function follow(): void {
    if (followed === ctx.markers) return;
    followed = ctx.markers;
    const wanted = followed.flatMap((marker) => bodyOf(marker) ?? []);
    const missing = new Map(wanted.map((body) => [JSON.stringify(body), body]));
    for (const entity of bodies.all()) {
      const { key } = bodies.get(entity)!;
      if (missing.has(key)) missing.delete(key);
      else ctx.entities.destroy(entity);
    }
    for (const [key, body] of missing) {
      const entity = ctx.physics.spawn({ ...body, colour: null, keep: 'session' });
      bodies.add(entity, { key });
    }
  }

  follow();
  ctx.system('commands', follow);
});
