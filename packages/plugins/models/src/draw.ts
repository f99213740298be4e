import { type Entity, type MainContext, Pose, Silhouette, ZERO, readQuat, rotate } from '@gable/core';
import type { InstanceMesh, Render } from '@gable/render';
import type { Animators } from './animators.ts';
import type { Attachments } from './attachments.ts';
import type contract from './contract.ts';
import { Model } from './contract.ts';
import type { Library } from './library.ts';
import type { Loaded } from './loaded.ts';
import { meshOf } from './mesh.ts';
import { PoseTable, REST } from './pose-table.ts';
import { MODEL_MATERIAL } from './shader.ts';
import { ModelTextures } from './textures.ts';

/** What the shader is told of an instance. The last two are values of `Surface.kind`. */
const SHADOW_ONLY = 0;
const BODY = 1;
const EXEMPT = 2;

/** What all the entities that show one model share. */
interface Drawable {
  readonly mesh: InstanceMesh;
  readonly table: PoseTable;
}

/** Draws every entity that has a Pose and a Model. A frame looks only at those that have changed. */
export function drawModels(
  ctx: MainContext<typeof contract>,
  render: Render,
  library: Library,
  animators: Animators,
  attachments: Attachments,
): void {
  const { entities } = ctx;
  const poses = ctx.store(Pose);
  const models = ctx.store(Model);
  const silhouettes = ctx.store(Silhouette);
  const readers = [ctx.changes(Pose), ctx.changes(Model), ctx.changes(Silhouette)];
  const material = render.material(MODEL_MATERIAL);
  const instances = render.instances(update);
  const instance = { x: 0, y: 0, z: 0, radius: 0, player: false, animated: false, values: new Float32Array(16) };
  const drawables = new Map<Loaded, Drawable>();
  /** The table in which each entity that is not at rest has its pose. */
  const tables = new Map<Entity, PoseTable>();
  /** By source, the entities that wait for a model to load. */
  const waiting = new Map<string, Set<Entity>>();
  /** The entities to bring up to date, each once however many of its components have changed. */
  const stale = new Set<Entity>();
  let focus: Entity | undefined;

  function drawableOf(loaded: Loaded): Drawable {
    const known = drawables.get(loaded);
    if (known) return known;
    const table = new PoseTable(loaded.asset);
    const textures = render.resource(
      (gl) => new ModelTextures(gl, table),
      (_, made) => made.destroy(),
    );
    const drawable = { mesh: meshOf(loaded.asset, material, textures), table };
    drawables.set(loaded, drawable);
    return drawable;
  }

  function releasePose(entity: Entity): void {
    tables.get(entity)?.delete(entity);
    tables.delete(entity);
  }

  /** Returns the index of the first matrix of the entity's pose. */
  function storePose(entity: Entity, table: PoseTable, pose: Float32Array | undefined): number {
    if (!pose || tables.get(entity) !== table) releasePose(entity);
    if (!pose) return REST;
    tables.set(entity, table);
    return table.set(entity, pose);
  }

  function kindOf(index: number): number {
    if (models.shadowOnly[index]) return SHADOW_ONLY;
    return models.exempt[index] ? EXEMPT : BODY;
  }

  /** Returns whether the entity has anything to show. */
  function show(entity: Entity, index: number, loaded: Loaded): boolean {
    const scale = models.scale[index]!;
    const radius = loaded.radius * scale * Math.max(poses.sx[index]!, poses.sy[index]!, poses.sz[index]!);
    const hasSize = radius > 0;
    if (!hasSize) return false;
    const { mesh, table } = drawableOf(loaded);
    const lift = models.lift[index] ? rotate([0, models.lift[index], 0], readQuat(poses, index)) : ZERO;
    // What is attached to a model is hidden, exempt and silhouetted as that model is.
    const wearerIndex = attachments.wearerOf(index);
    const wearer = entities.idOf(wearerIndex);
    const tint = models.tint[index]!;
    const { values } = instance;
    instance.x = poses.x[index]! + lift[0];
    instance.y = poses.y[index]! + lift[1];
    instance.z = poses.z[index]! + lift[2];
    instance.radius = radius;
    instance.player = wearer === focus || silhouettes.has(wearer);
    instance.animated = animators.moving.has(entity);
    values[0] = poses.qx[index]!;
    values[1] = poses.qy[index]!;
    values[2] = poses.qz[index]!;
    values[3] = poses.qw[index]!;
    values[4] = poses.sx[index]! * scale;
    values[5] = poses.sy[index]! * scale;
    values[6] = poses.sz[index]! * scale;
    values[7] = models.glow[index]!;
    values[8] = ((tint >> 16) & 255) / 255;
    values[9] = ((tint >> 8) & 255) / 255;
    values[10] = (tint & 255) / 255;
    values[11] = storePose(entity, table, animators.poseOf(index, loaded));
    values[12] = models.shadowOnly[index] ? SHADOW_ONLY : kindOf(wearerIndex);
    instances.set(entity, mesh, instance);
    return true;
  }

  /** The model at this index, if it has loaded. If not, the entity is brought up to date when it has. */
  function loadedOf(entity: Entity, index: number): Loaded | undefined {
    const source = models.source[index];
    if (!source) return undefined;
    const loaded = library.get(source);
    if (loaded) return loaded;
    const others = waiting.get(source) ?? new Set();
    others.add(entity);
    waiting.set(source, others);
    return undefined;
  }

  function refresh(entity: Entity): void {
    if (models.has(entity) && poses.has(entity)) {
      const index = entities.indexOf(entity);
      const loaded = loadedOf(entity, index);
      if (loaded && show(entity, index, loaded)) return;
    }
    instances.delete(entity);
    releasePose(entity);
  }

  function followStores(): void {
    for (const reader of readers) {
      const { removed, written } = reader.take();
      for (const { entity } of removed) stale.add(entity);
      for (const index of written) if (models.source[index] !== undefined) stale.add(entities.idOf(index));
    }
  }

  function followFocus(): void {
    const before = focus;
    focus = ctx.focus();
    if (focus === before) return;
    if (before !== undefined) stale.add(before);
    if (focus !== undefined) stale.add(focus);
  }

  function followLoading(): void {
    for (const [source, others] of waiting) {
      if (!library.get(source)) continue;
      waiting.delete(source);
      for (const entity of others) stale.add(entity);
    }
  }

  function update(): void {
    followStores();
    followFocus();
    if (waiting.size > 0) followLoading();
    if (stale.size === 0) return;
    for (const entity of stale) refresh(entity);
    stale.clear();
  }

  ctx.system('send', () => {
    for (const entity of animators.changed) stale.add(entity);
    // Nothing is drawn while the game is loading, and what the first frame shows must be asked for by then.
    update();
  });
  update();
}
