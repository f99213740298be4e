import {
  Appearance,
  Body,
  type Entity,
  type MainContext,
  Pose,
  type Registry,
  Silhouette,
  type Vec3,
  type VisibleShape,
} from '@gable/core';
import type { Pass, Render } from './api.ts';
import { Batch } from './body-batch.ts';
import { meshOf, meshOfHull } from './body-meshes.ts';
import { BODY_MATERIAL, HULL, SHAPES } from './body-shader.ts';

/** A plain shape's name, or a hull's points. */
type MeshKey = VisibleShape | readonly Vec3[];
type Batches = Map<MeshKey, Batch>;

/** The values of `Surface.kind` in the shaders. */
const BODY = 1;
const EXEMPT = 2;

function createBatch(gl: WebGL2RenderingContext, key: MeshKey): Batch {
  if (Array.isArray(key)) return new Batch(gl, HULL, meshOfHull(key));
  // A hull without a body to take its points from is drawn as a box, and so is an unknown shape.
  const shape = Math.max(0, SHAPES.indexOf(key as (typeof SHAPES)[number]));
  return new Batch(gl, shape, meshOf(SHAPES[shape]!));
}

/** Empties the batches for a new frame, and frees each hull that the last frame did not draw. */
function restart(batches: Batches): void {
  for (const [key, batch] of batches) {
    if (batch.count === 0 && typeof key !== 'string') {
      batches.delete(key);
      batch.destroy();
    }
    batch.count = 0;
  }
}

/** Draws every entity that has a Pose and an Appearance, one call for each shape. Returns what gathers them for a frame. */
export function drawBodies(
  ctx: MainContext,
  render: Render,
  replacers: Registry<(entity: Entity) => boolean>,
): (origin: Vec3) => void {
  const poses = ctx.store(Pose);
  const looks = ctx.store(Appearance);
  const bodies = ctx.store(Body);
  const silhouettes = ctx.store(Silhouette);
  const drawn = ctx.select(poses, looks);
  const material = render.material(BODY_MATERIAL);
  const gpu = render.resource(
    (gl) => ({ gl, opaque: new Map() as Batches, player: new Map() as Batches, transparent: new Map() as Batches }),
    (_, { opaque, player, transparent }) => {
      for (const batch of [...opaque.values(), ...player.values(), ...transparent.values()]) batch.destroy();
    },
  );
  let gathered = 0;
  let focus: Entity | undefined;

  function isReplaced(index: number): boolean {
    for (const draws of replacers.items) if (draws(ctx.entities.idOf(index))) return true;
    return false;
  }

  function batchesOf(index: number): Batches {
    const { opaque, player, transparent } = gpu();
    if (looks.opacity[index]! < 1) return transparent;
    const entity = ctx.entities.idOf(index);
    return entity === focus || silhouettes.has(entity) ? player : opaque;
  }

  function batchOf(index: number): Batch {
    const { gl } = gpu();
    const solid = looks.shape[index] === 'hull' ? bodies.spec[index]?.shape : undefined;
    const key = solid?.type === 'hull' ? solid.points : looks.shape[index]!;
    const batches = batchesOf(index);
    let batch = batches.get(key);
    if (!batch) {
      batch = createBatch(gl, key);
      batches.set(key, batch);
    }
    return batch;
  }

  function drawPlayer(pass: Pass): void {
    for (const batch of gpu().player.values()) batch.draw(pass, material);
  }
  render.drawSilhouettes(drawPlayer);
  render.draw((pass) => {
    if (gathered === 0) return;
    const batches = pass.kind === 'transparent' ? gpu().transparent : gpu().opaque;
    for (const batch of batches.values()) batch.draw(pass, material);
    if (pass.kind !== 'transparent') drawPlayer(pass);
  });

  return (origin) => {
    if (gathered === 0 && drawn.length === 0) return;
    gathered = 0;
    focus = ctx.focus();
    restart(gpu().opaque);
    restart(gpu().player);
    restart(gpu().transparent);
    for (const index of drawn) {
      const width = looks.width[index]! * poses.sx[index]!;
      const height = looks.height[index]! * poses.sy[index]!;
      const depth = looks.depth[index]! * poses.sz[index]!;
      const visible = Math.min(width, height, depth, looks.opacity[index]!) > 0;
      if (!visible || isReplaced(index)) continue;
      const batch = batchOf(index);
      gathered++;
      let at = batch.add(poses.x[index]!, poses.y[index]!, poses.z[index]!, (width + height + depth) / 2);
      const to = batch.instances;
      to[at++] = poses.x[index]! - origin[0];
      to[at++] = poses.y[index]! - origin[1];
      to[at++] = poses.z[index]! - origin[2];
      to[at++] = looks.exempt[index] ? EXEMPT : BODY;
      to[at++] = poses.qx[index]!;
      to[at++] = poses.qy[index]!;
      to[at++] = poses.qz[index]!;
      to[at++] = poses.qw[index]!;
      to[at++] = width;
      to[at++] = height;
      to[at++] = depth;
      to[at++] = looks.glow[index]!;
      for (let shift = 16; shift >= 0; shift -= 8) to[at++] = ((looks.colour[index]! >> shift) & 255) / 255;
      to[at] = Math.min(1, looks.opacity[index]!);
    }
  };
}
