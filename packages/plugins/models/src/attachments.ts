import {
  type Entity,
  IDENTITY,
  type MainContext,
  Pose,
  type Quat,
  Silhouette,
  Transform,
  type Vec3,
  ZERO,
  add,
  multiplyQuats,
  readQuat,
  rotate,
  vec,
} from '@gable/core';
import { mat4, quat } from 'gl-matrix';
import type { Animators } from './animators.ts';
import type contract from './contract.ts';
import { Attachment, Model } from './contract.ts';
import type { Library } from './library.ts';
import { nodeMatrix } from './pose.ts';
import type { StandIns } from './stand-ins.ts';

interface Frame {
  readonly position: Vec3;
  readonly rotation: Quat;
}

const ORIGIN: Frame = { position: ZERO, rotation: IDENTITY };

/** A matrix without its scale, which in many files is only the exporter's unit of length. */
function frameOf(matrix: mat4): Frame {
  const position = vec((axis) => matrix[12 + axis]!);
  if (mat4.determinant(matrix) < 0) mat4.scale(matrix, matrix, [-1, 1, 1]);
  const turned = mat4.getRotation(quat.create(), matrix);
  const [x, y, z, w] = quat.normalize(turned, turned);
  // A bone that is scaled to nothing has no rotation.
  return { position, rotation: Number.isFinite(w) ? [x!, y!, z!, w!] : IDENTITY };
}

interface Carried {
  /** The entity whose bone it was last placed at. */
  holder: Entity;
  /** The entity at the end of its chain of attachments that has a model, or else the entity itself. */
  wearer: Entity;
  /** The Pose that it had before, if any. */
  readonly own: typeof Pose.defaults | undefined;
}

/** Gives each entity with an Attachment the Pose of its bone. It writes that only when the entity or its holder changes. */
export class Attachments {
  readonly #ctx: MainContext<typeof contract>;
  readonly #library: Library;
  readonly #animators: Animators;
  readonly #standIns: StandIns;
  readonly #attachments;
  readonly #attached;
  readonly #models;
  readonly #poses;
  readonly #poseReader;
  readonly #readers;
  readonly #carried = new Map<Entity, Carried>();
  /** Whether each entity that has been dealt with in this frame found its place. */
  readonly #placed = new Map<Entity, boolean>();
  /** By index, the last frame in which each entity changed. */
  readonly #changedIn: number[] = [];
  #frame = 0;
  #focus: Entity | undefined;

  constructor(ctx: MainContext<typeof contract>, library: Library, animators: Animators, standIns: StandIns) {
    this.#ctx = ctx;
    this.#library = library;
    this.#animators = animators;
    this.#standIns = standIns;
    this.#attachments = ctx.store(Attachment);
    this.#attached = ctx.select(Attachment);
    this.#models = ctx.store(Model);
    this.#poses = ctx.store(Pose);
    this.#poseReader = ctx.changes(Pose);
    // What is attached is hidden and silhouetted as its wearer is. It is drawn anew only when its Pose is written.
    this.#readers = [this.#poseReader, ctx.changes(Attachment), ctx.changes(Model), ctx.changes(Silhouette)];
    ctx.onDispose(() => {
      for (const entity of this.#carried.keys()) this.#release(entity);
    });
  }

  /** The index of the model that carries the entity at this index. It is the same index for one that is not carried. */
  wearerOf(index: number): number {
    if (this.#carried.size === 0) return index;
    const { entities } = this.#ctx;
    const wearer = this.#carried.get(entities.idOf(index))?.wearer;
    return wearer !== undefined && this.#models.has(wearer) ? entities.indexOf(wearer) : index;
  }

  /** Call it once a frame, after the animators have advanced. */
  follow(): void {
    if (this.#attached.length === 0 && this.#carried.size === 0) return;
    this.#findChanges();
    this.#placed.clear();
    for (const index of this.#attached) this.#place(this.#ctx.entities.idOf(index));
    // The Poses that were just written must not count as changes in the next frame, or nothing would come to rest.
    this.#poseReader.take();
    for (const entity of this.#carried.keys()) if (!this.#placed.get(entity)) this.#release(entity);
  }

  #findChanges(): void {
    this.#frame++;
    for (const reader of this.#readers) {
      const { removed, written } = reader.take();
      for (const { index } of removed) this.#changedIn[index] = this.#frame;
      for (const index of written) this.#changedIn[index] = this.#frame;
    }
    for (const entity of this.#animators.changed) this.#markChanged(entity);
    const focus = this.#ctx.focus();
    if (focus === this.#focus) return;
    this.#markChanged(this.#focus);
    this.#markChanged(focus);
    this.#focus = focus;
  }

  #markChanged(entity: Entity | undefined): void {
    const { entities } = this.#ctx;
    if (entity !== undefined && entities.exists(entity)) this.#changedIn[entities.indexOf(entity)] = this.#frame;
  }

  /** Places what it is attached to first. Entities that are attached to each other in a ring find no place. */
  #place(entity: Entity): boolean {
    const known = this.#placed.get(entity);
    if (known !== undefined) return known;
    this.#placed.set(entity, false);
    const { entities } = this.#ctx;
    const index = entities.indexOf(entity);
    const holder = this.#standIns.shownFor(this.#attachments.to[index]!);
    if (this.#attachments.has(holder) && !this.#place(holder)) return false;
    if (!this.#poses.has(holder)) return false;
    const hasChanged =
      this.#changedIn[index] === this.#frame || this.#changedIn[entities.indexOf(holder)] === this.#frame;
    if (hasChanged || this.#carried.get(entity)?.holder !== holder) {
      const attachment = this.#attachments.get(entity)!;
      const bone = this.#boneFrame(holder, attachment.bone);
      if (!bone) return false;
      this.#carry(entity, holder);
      this.#poses.set(entity, this.#poseAt(holder, bone, attachment));
      this.#changedIn[index] = this.#frame;
    }
    this.#placed.set(entity, true);
    return true;
  }

  /** In the frame of the holder's model. There is none while that is loading. */
  #boneFrame(holder: Entity, bone: string): Frame | undefined {
    if (!this.#models.has(holder)) return ORIGIN;
    const index = this.#ctx.entities.indexOf(holder);
    const source = this.#models.source[index];
    if (!source) return ORIGIN;
    const loaded = this.#library.get(source);
    if (!loaded) return undefined;
    const node = this.#library.boneOf(source, bone);
    if (node < 0) return ORIGIN;
    const pose = this.#animators.poseOf(index, loaded) ?? loaded.asset.rest;
    return frameOf(nodeMatrix(mat4.create(), loaded.asset, pose, node));
  }

  #poseAt(holder: Entity, bone: Frame, offset: typeof Attachment.defaults): typeof Pose.defaults {
    const poses = this.#poses;
    const index = this.#ctx.entities.indexOf(holder);
    const hasModel = this.#models.has(holder);
    const scale = hasModel ? this.#models.scale[index]! : 1;
    const lift = hasModel ? this.#models.lift[index]! : 0;
    const size: Vec3 = [poses.sx[index]! * scale, poses.sy[index]! * scale, poses.sz[index]! * scale];
    const facing = readQuat(poses, index);

    const inModel = add(bone.position, rotate([offset.x, offset.y, offset.z], bone.rotation));
    const scaled = vec((axis) => inModel[axis] * size[axis]);
    const inEntity = add(scaled, [0, lift, 0]);
    const [x, y, z] = add([poses.x[index]!, poses.y[index]!, poses.z[index]!], rotate(inEntity, facing));
    const turned = multiplyQuats(bone.rotation, [offset.qx, offset.qy, offset.qz, offset.qw]);
    const [qx, qy, qz, qw] = multiplyQuats(facing, turned);
    return { x, y, z, qx, qy, qz, qw, sx: size[0], sy: size[1], sz: size[2] };
  }

  #carry(entity: Entity, holder: Entity): void {
    const wearer = this.#carried.get(holder)?.wearer ?? holder;
    const carried = this.#carried.get(entity);
    if (carried) {
      carried.holder = holder;
      carried.wearer = wearer;
    } else this.#carried.set(entity, { holder, wearer, own: this.#poses.get(entity) });
    if (!this.#poses.has(entity)) this.#poses.add(entity);
  }

  /** Puts an entity back where it would be without an Attachment. One that has no place of its own is no longer drawn. */
  #release(entity: Entity): void {
    const { own } = this.#carried.get(entity)!;
    this.#carried.delete(entity);
    if (!this.#poses.has(entity)) return;
    const transform = this.#ctx.store(Transform).get(entity);
    if (transform) {
      const { x, y, z, qx, qy, qz, qw } = transform;
      this.#poses.set(entity, { ...Pose.defaults, ...own, x, y, z, qx, qy, qz, qw });
    } else if (own) this.#poses.set(entity, own);
    else this.#poses.remove(entity);
  }
}
