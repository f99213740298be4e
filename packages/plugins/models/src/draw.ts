import { type Entity, type MainContext, Pose, Silhouette, type Vec3, readQuat, rotate, suggest } from '@gable/core';
import { type Pass, type Render, render as renderContract } from '@gable/render';
import { Animator, writeMatrices } from './animation.ts';
import { Batch, Matrices } from './batch.ts';
import type contract from './contract.ts';
import { Model } from './contract.ts';
import type { Library, Loaded } from './library.ts';
import { MODEL_MATERIAL } from './shader.ts';

/** What the shader is told of an instance. The last two are values of `Surface.kind`. */
const SHADOW_ONLY = 0;
const BODY = 1;
const EXEMPT = 2;

/** Draws every entity that has a Pose and a Model. */
export function drawModels(ctx: MainContext<typeof contract>, render: Render, library: Library): void {
  const poses = ctx.store(Pose);
  const models = ctx.store(Model);
  const silhouettes = ctx.store(Silhouette);
  const drawn = ctx.select(poses, models);
  const material = render.material(MODEL_MATERIAL);
  const gpu = render.resource(
    (gl) => ({ gl, matrices: new Matrices(gl), others: new Map<Loaded, Batch>(), player: new Map<Loaded, Batch>() }),
    (_, { matrices, others, player }) => {
      matrices.destroy();
      for (const batch of [...others.values(), ...player.values()]) batch.destroy();
    },
  );
  const animators = new Map<Entity, Animator>();
  const complaints = new Set<string>();
  const { options: weather } = ctx.use(renderContract);
  /** Whether the models have been gathered for this frame. The first of its passes does that. */
  let gathered = false;
  /** Seconds since they were last gathered, by which their animations are behind. */
  let owed = 0;
  let focus: Entity | undefined;
  render.replaces((entity) => models.has(entity));

  function warnOnce(text: string): void {
    if (complaints.has(text)) return;
    complaints.add(text);
    ctx.notify({ level: 'warning', text });
  }

  function kindOf(index: number): number {
    if (models.shadowOnly[index]) return SHADOW_ONLY;
    return models.exempt[index] ? EXEMPT : BODY;
  }

  /** Returns the model's pose, or nothing if it has never played a clip. */
  function animate(index: number, { asset, info }: Loaded, dt: number): Float32Array | undefined {
    const entity = ctx.entities.idOf(index);
    const clip = models.clip[index]!;
    let animator = animators.get(entity);
    if (!animator && clip === '') return undefined;
    if (animator?.asset !== asset) {
      animator = new Animator(asset);
      animators.set(entity, animator);
    }
    if (clip !== animator.name && clip !== '' && !asset.clips.has(clip) && !info.problem) {
      warnOnce(`The model "${models.source[index]}" has no clip "${clip}". ${suggest(clip, asset.clips.keys())}`);
    }
    animator.advance(dt, clip, models.speed[index]!, models.loop[index] !== 0, models.fade[index]!);
    return animator.pose;
  }

  function add(index: number, loaded: Loaded, origin: Vec3, dt: number): void {
    const { gl, matrices, others, player } = gpu();
    const { asset } = loaded;
    const scale = models.scale[index]!;
    let x = poses.x[index]!;
    let y = poses.y[index]!;
    let z = poses.z[index]!;
    const radius = loaded.radius * scale * Math.max(poses.sx[index]!, poses.sy[index]!, poses.sz[index]!);
    const far = weather.viewDistance + ctx.view.focusDistance + radius;
    const distanceSquared = (x - origin[0]) ** 2 + (y - origin[1]) ** 2 + (z - origin[2]) ** 2;
    const hasSize = radius > 0;
    if (!hasSize || distanceSquared > far * far) return;
    if (models.lift[index]) {
      const lift = rotate([0, models.lift[index], 0], readQuat(poses, index));
      x += lift[0];
      y += lift[1];
      z += lift[2];
    }
    // The player has batches of its own, so that it can be drawn again as a silhouette.
    const entity = ctx.entities.idOf(index);
    const batches = entity === focus || silhouettes.has(entity) ? player : others;
    let batch = batches.get(loaded);
    if (!batch) {
      batch = new Batch(gl, asset);
      batches.set(loaded, batch);
      batch.clear();
    }
    const pose = animate(index, loaded, dt);
    // All instances at rest share one set of matrices.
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
    to[at++] = kindOf(index);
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
    const { matrices, others, player } = gpu();
    matrices.count = 0;
    focus = ctx.focus();
    for (const batch of others.values()) batch.clear();
    for (const batch of player.values()) batch.clear();
    for (const entity of animators.keys()) if (!models.has(entity)) animators.delete(entity);
    for (const index of drawn) {
      const source = models.source[index];
      if (!source) continue;
      const loaded = library.get(source);
      if (loaded) add(index, loaded, origin, dt);
    }
    if (matrices.count > 0) matrices.upload();
  }

  function drawBatches(pass: Pass, batches: Map<Loaded, Batch>): void {
    for (const batch of batches.values()) batch.draw(pass, material, gpu().matrices);
  }

  function requestAll(): void {
    for (const index of drawn) {
      const source = models.source[index];
      if (source) library.get(source);
    }
  }

  ctx.system('send', ({ dt }) => {
    // Nothing is drawn while the game is loading, and what the first frame shows must be asked for by then.
    if (!gathered) requestAll();
    gathered = false;
    owed += dt;
  });
  render.draw((pass) => {
    if (!gathered) {
      gather(pass.origin, owed);
      gathered = true;
      owed = 0;
    }
    drawBatches(pass, gpu().others);
    drawBatches(pass, gpu().player);
  });
  render.drawSilhouettes((pass) => drawBatches(pass, gpu().player));
}
