import { type Entity, type MainContext, Pose, type Vec3, rotate, suggest } from '@gable/core';
import { type Render, render as renderContract } from '@gable/render';
import { Animator, writeMatrices } from './animation.ts';
import { Batch, Matrices } from './batch.ts';
import type contract from './contract.ts';
import { Model } from './contract.ts';
import type { Library, Loaded } from './library.ts';
import { MODEL_MATERIAL } from './shader.ts';

/** Draws every entity that has a Pose and a Model. */
export function drawModels(ctx: MainContext<typeof contract>, render: Render, library: Library): void {
  const [poses, models] = [ctx.store(Pose), ctx.store(Model)];
  const drawn = ctx.select(poses, models);
  const material = render.material(MODEL_MATERIAL);
  const gpu = render.resource(
    (gl) => ({ gl, matrices: new Matrices(gl), batches: new Map<Loaded, Batch>() }),
    (_, { matrices, batches }) => [matrices, ...batches.values()].forEach((part) => part.destroy()),
  );
  const animators = new Map<Entity, Animator>();
  const complaints = new Set<string>();
  const { options: weather } = ctx.use(renderContract);
  /** Seconds since the models were last gathered, or NaN if they are those of this frame. */
  let owed = 0;
  render.replaces((entity) => models.has(entity));

  function animate(index: number, { asset, info }: Loaded, dt: number): Float32Array | undefined {
    const [entity, clip] = [ctx.entities.idOf(index), models.clip[index]!];
    let animator = animators.get(entity);
    if (!animator && clip === '') return undefined;
    if (animator?.asset !== asset) animators.set(entity, (animator = new Animator(asset)));
    if (clip !== animator.name && clip !== '' && !asset.clips.has(clip) && !info.problem) {
      const text = `The model "${models.source[index]}" has no clip "${clip}". ${suggest(clip, asset.clips.keys())}`;
      if (complaints.size < complaints.add(text).size) ctx.notify({ level: 'warning', text });
    }
    animator.advance(dt, clip, models.speed[index]!, models.loop[index] !== 0, models.fade[index]!);
    return animator.pose;
  }

  function add(index: number, loaded: Loaded, origin: Vec3, dt: number): void {
    const { gl, matrices, batches } = gpu();
    const { asset } = loaded;
    const scale = models.scale[index]!;
    let [x, y, z] = [poses.x[index]!, poses.y[index]!, poses.z[index]!];
    const radius = loaded.radius * scale * Math.max(poses.sx[index]!, poses.sy[index]!, poses.sz[index]!);
    const far = weather.viewDistance + ctx.view.focusDistance + radius;
    if (!(radius > 0) || (x - origin[0]) ** 2 + (y - origin[1]) ** 2 + (z - origin[2]) ** 2 > far * far) return;
    if (models.lift[index]) {
      const lift = rotate(
        [0, models.lift[index], 0],
        [poses.qx[index]!, poses.qy[index]!, poses.qz[index]!, poses.qw[index]!],
      );
      [x, y, z] = [x + lift[0], y + lift[1], z + lift[2]];
    }
    let batch = batches.get(loaded);
    if (!batch) {
      batches.set(loaded, (batch = new Batch(gl, asset)));
      batch.clear();
    }
    const pose = animate(index, loaded, dt);
    let first = batch.rest;
    if (pose || first < 0) {
      first = matrices.take(asset.slots.length);
      writeMatrices(asset, pose ?? asset.rest, matrices.data, first * 16);
      if (!pose) batch.rest = first;
    }
    let at = batch.add(x, y, z, radius);
    const to = batch.instances;
    to[at++] = x - origin[0];
    to[at++] = y - origin[1];
    to[at++] = z - origin[2];
    to[at++] = models.shadowOnly[index] ? 0 : models.exempt[index] ? 2 : 1;
    to[at++] = poses.qx[index]!;
    to[at++] = poses.qy[index]!;
    to[at++] = poses.qz[index]!;
    to[at++] = poses.qw[index]!;
    to[at++] = poses.sx[index]! * scale;
    to[at++] = poses.sy[index]! * scale;
    to[at++] = poses.sz[index]! * scale;
    to[at++] = models.glow[index]!;
    for (let shift = 16; shift >= 0; shift -= 8) to[at++] = ((models.tint[index]! >> shift) & 255) / 255;
    to[at] = first;
  }

  function gather(origin: Vec3, dt: number): void {
    const { matrices, batches } = gpu();
    matrices.count = 0;
    for (const batch of batches.values()) batch.clear();
    for (const entity of animators.keys()) if (!models.has(entity)) animators.delete(entity);
    for (const index of drawn) {
      const loaded = models.source[index] && library.get(models.source[index]);
      if (loaded) add(index, loaded, origin, dt);
    }
    if (matrices.count > 0) matrices.upload();
  }

  ctx.system('send', ({ dt }) => {
    // Nothing is drawn while the game is loading, and what the first frame shows must be asked for by then.
    if (!Number.isNaN(owed)) for (const index of drawn) if (models.source[index]) library.get(models.source[index]);
    owed = (owed || 0) + dt;
  });
  render.draw((pass) => {
    if (!Number.isNaN(owed)) gather(pass.origin, owed);
    owed = NaN;
    const { matrices, batches } = gpu();
    for (const batch of batches.values()) batch.draw(pass, material, matrices);
  });
}
