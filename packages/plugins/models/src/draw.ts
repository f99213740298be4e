import { type Entity, type MainContext, Pose, Silhouette, type Vec3, readQuat, rotate } from '@gable/core';
import { type Pass, type Render, render as renderContract } from '@gable/render';
import type { Animators } from './animators.ts';
import type { Attachments } from './attachments.ts';
import { Batch, Matrices } from './batch.ts';
import type contract from './contract.ts';
import { Model } from './contract.ts';
import type { Library } from './library.ts';
import type { Loaded } from './loaded.ts';
import { Mesh } from './mesh.ts';
import { matrixCount, writeMatrices } from './pose.ts';
import { MODEL_MATERIAL } from './shader.ts';

/** What the shader is told of an instance. The last two are values of `Surface.kind`. */
const SHADOW_ONLY = 0;
const BODY = 1;
const EXEMPT = 2;

/** Draws every entity that has a Pose and a Model. */
export function drawModels(
  ctx: MainContext<typeof contract>,
  render: Render,
  library: Library,
  animators: Animators,
  attachments: Attachments,
): void {
  const poses = ctx.store(Pose);
  const models = ctx.store(Model);
  const silhouettes = ctx.store(Silhouette);
  const drawn = ctx.select(poses, models);
  const material = render.material(MODEL_MATERIAL);
  const gpu = render.resource(
    (gl) => ({
      gl,
      matrices: new Matrices(gl),
      meshes: new Map<Loaded, Mesh>(),
      others: new Map<Loaded, Batch>(),
      player: new Map<Loaded, Batch>(),
    }),
    (_, { matrices, meshes, others, player }) => {
      for (const one of [matrices, ...others.values(), ...player.values(), ...meshes.values()]) one.destroy();
    },
  );
  const { options: weather } = ctx.use(renderContract);
  /** Whether the models have been gathered for this frame. The first of its passes does that. */
  let gathered = false;
  let focus: Entity | undefined;
  render.replaces((entity) => models.has(entity), [Model]);

  function kindOf(index: number): number {
    if (models.shadowOnly[index]) return SHADOW_ONLY;
    return models.exempt[index] ? EXEMPT : BODY;
  }

  function batchOf(loaded: Loaded, isPlayer: boolean): Batch {
    const { gl, meshes, others, player } = gpu();
    // The player has batches of its own, so that it can be drawn again as a silhouette.
    const batches = isPlayer ? player : others;
    const known = batches.get(loaded);
    if (known) return known;
    if (!meshes.has(loaded)) meshes.set(loaded, new Mesh(gl, loaded.asset));
    const batch = new Batch(gl, meshes.get(loaded)!);
    batch.clear();
    batches.set(loaded, batch);
    return batch;
  }

  function add(index: number, loaded: Loaded, origin: Vec3): void {
    const { matrices } = gpu();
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
    // What is attached to a model is hidden, exempt and silhouetted as that model is.
    const wearer = attachments.wearerOf(index);
    const entity = ctx.entities.idOf(wearer);
    const batch = batchOf(loaded, entity === focus || silhouettes.has(entity));
    const pose = animators.poseOf(index, loaded);
    // All instances at rest share one set of matrices.
    let first = batch.rest;
    if (pose || first < 0) {
      first = matrices.take(matrixCount(asset));
      writeMatrices(asset, pose ?? asset.rest, matrices.data, first * 16);
      if (!pose) batch.rest = first;
    }
    let at = batch.add(x, y, z, radius);
    const to = batch.instances;
    to[at++] = x - origin[0];
    to[at++] = y - origin[1];
    to[at++] = z - origin[2];
    to[at++] = models.shadowOnly[index] ? SHADOW_ONLY : kindOf(wearer);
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

  function gather(origin: Vec3): void {
    const { matrices, others, player } = gpu();
    matrices.count = 0;
    focus = ctx.focus();
    for (const batch of others.values()) batch.clear();
    for (const batch of player.values()) batch.clear();
    for (const index of drawn) {
      const source = models.source[index];
      if (!source) continue;
      const loaded = library.get(source);
      if (loaded) add(index, loaded, origin);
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

  ctx.system('send', () => {
    // Nothing is drawn while the game is loading, and what the first frame shows must be asked for by then.
    if (!gathered) requestAll();
    gathered = false;
  });
  render.draw((pass) => {
    if (!gathered) {
      gather(pass.origin);
      gathered = true;
    }
    drawBatches(pass, gpu().others);
    drawBatches(pass, gpu().player);
  });
  render.drawSilhouettes((pass) => drawBatches(pass, gpu().player));
}
