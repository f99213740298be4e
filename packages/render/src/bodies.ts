import {
  Appearance,
  Body,
  type Entity,
  type MainContext,
  Pose,
  Silhouette,
  type Vec3,
  type VisibleShape,
} from '@gable/core';
import type { Render } from './api.ts';
import { type Corners, meshOf, meshOfHull } from './body-meshes.ts';
import { BODY_MATERIAL, HULL, SHAPES } from './body-shader.ts';
import type { InstanceMesh } from './instances/types.ts';
import type { Replacers } from './replacers.ts';

/** The same triangles, for the opaque pass and for the transparent one. */
interface Meshes {
  readonly opaque: InstanceMesh;
  readonly blended: InstanceMesh;
}

/** The values of `Surface.kind` in the shaders. */
const BODY = 1;
const EXEMPT = 2;
/** A corner of a mesh has a position and a normal. */
const FIELDS = [3, 3];

/** Draws every entity that has a Pose and an Appearance. A frame looks only at those that have changed. */
export function drawBodies(ctx: MainContext, render: Render, replacers: Replacers): void {
  const poses = ctx.store(Pose);
  const looks = ctx.store(Appearance);
  const bodies = ctx.store(Body);
  const silhouettes = ctx.store(Silhouette);
  const drawn = ctx.select(poses, looks);
  const readers = [Pose, Appearance, Body, Silhouette].map((component) => ctx.changes(component));
  const material = render.material(BODY_MATERIAL);
  const instances = render.instances(update);
  const plainMeshes = new Map<VisibleShape, Meshes>();
  const hullMeshes = new WeakMap<readonly Vec3[], Meshes>();
  const instance = { x: 0, y: 0, z: 0, radius: 0, player: false, values: new Float32Array(16) };
  /** By index, whether a plugin drew the entity itself when that was last asked. */
  const replaced: boolean[] = [];
  let focus: Entity | undefined;

  function createMeshes(shape: number, corners: Corners): Meshes {
    const uniforms = { shape };
    const part = { material, corners, fields: FIELDS, uniforms: () => uniforms };
    return { opaque: { parts: [part] }, blended: { parts: [{ ...part, blends: true }] } };
  }

  function meshesOf(index: number): Meshes {
    const name = looks.shape[index]!;
    const solid = name === 'hull' ? bodies.spec[index]?.shape : undefined;
    if (solid?.type === 'hull') {
      if (!hullMeshes.has(solid.points)) hullMeshes.set(solid.points, createMeshes(HULL, meshOfHull(solid.points)));
      return hullMeshes.get(solid.points)!;
    }
    // A hull without a body to take its points from is drawn as a box, and so is an unknown shape.
    const shape = Math.max(0, SHAPES.indexOf(name as (typeof SHAPES)[number]));
    const plain = SHAPES[shape]!;
    if (!plainMeshes.has(plain)) plainMeshes.set(plain, createMeshes(shape, meshOf(plain)));
    return plainMeshes.get(plain)!;
  }

  /** Brings the instance of the entity at this index up to date. */
  function refresh(index: number): void {
    const entity = ctx.entities.idOf(index);
    // An entity that has lost its Appearance has no shape.
    if (looks.shape[index] === undefined || !poses.has(entity)) {
      instances.delete(entity);
      return;
    }
    const width = looks.width[index]! * poses.sx[index]!;
    const height = looks.height[index]! * poses.sy[index]!;
    const depth = looks.depth[index]! * poses.sz[index]!;
    const opacity = looks.opacity[index]!;
    const visible = Math.min(width, height, depth, opacity) > 0;
    replaced[index] = replacers.replaces(entity);
    if (!visible || replaced[index]) {
      instances.delete(entity);
      return;
    }

    const colour = looks.colour[index]!;
    const { values } = instance;
    instance.x = poses.x[index]!;
    instance.y = poses.y[index]!;
    instance.z = poses.z[index]!;
    instance.radius = (width + height + depth) / 2;
    instance.player = opacity >= 1 && (entity === focus || silhouettes.has(entity));
    values[0] = poses.qx[index]!;
    values[1] = poses.qy[index]!;
    values[2] = poses.qz[index]!;
    values[3] = poses.qw[index]!;
    values[4] = width;
    values[5] = height;
    values[6] = depth;
    values[7] = looks.glow[index]!;
    values[8] = ((colour >> 16) & 255) / 255;
    values[9] = ((colour >> 8) & 255) / 255;
    values[10] = (colour & 255) / 255;
    values[11] = Math.min(1, opacity);
    values[12] = looks.exempt[index] ? EXEMPT : BODY;
    const meshes = meshesOf(index);
    instances.set(entity, opacity < 1 ? meshes.blended : meshes.opaque, instance);
  }

  function refreshEntity(entity: Entity | undefined): void {
    if (entity === undefined) return;
    if (ctx.entities.exists(entity)) refresh(ctx.entities.indexOf(entity));
    else instances.delete(entity);
  }

  function follow(reader: (typeof readers)[number]): void {
    const { removed, written } = reader.take();
    for (const { entity } of removed) refreshEntity(entity);
    for (const index of written) refresh(index);
  }

  function update(): void {
    const focusBefore = focus;
    focus = ctx.focus();
    if (focus !== focusBefore) {
      refreshEntity(focusBefore);
      refreshEntity(focus);
    }
    for (const reader of readers) follow(reader);
    for (const reader of replacers.readers) follow(reader);
    if (!replacers.takeDoubt()) return;
    for (const index of drawn) {
      if (replacers.replaces(ctx.entities.idOf(index)) !== replaced[index]) refresh(index);
    }
  }
}
