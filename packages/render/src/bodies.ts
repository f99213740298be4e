import { Appearance, Body, type Entity, type MainContext, Pose, type Registry, type Vec3 } from '@gable/core';
import type { Pass, Render } from './api.ts';
import { type Corners, meshOf, meshOfHull } from './body-meshes.ts';

/** An instance: position and kind, rotation, size and glow, colour and opacity. */
const FLOATS = 16;
const SHAPES = ['box', 'ball', 'capsule', 'cylinder'] as const;

const VERTEX = `
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec4 place;
layout(location = 3) in vec4 turn;
layout(location = 4) in vec4 size;
layout(location = 5) in vec4 paint;
uniform int shape;
out vec3 position, normal, local;
flat out vec4 tint, extent;
flat out int kind;
vec3 turned(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
void main() {
  vec3 stretch = shape == 2 ? vec3(size.x, min(size.x, size.y), size.z) : size.xyz;
  local = corner * stretch + vec3(0.0, sign(corner.y) * (size.y - stretch.y) * 0.5, 0.0);
  position = place.xyz + turned(local);
  normal = turned(facing / stretch);
  tint = vec4(toLinear(paint.rgb), paint.a);
  extent = size;
  kind = int(place.w);
  gl_Position = project(position);
}`;

const FRAGMENT = `
uniform int shape;
in vec3 position, normal, local;
flat in vec4 tint, extent;
flat in int kind;
Surface surface() {
  vec3 inset = extent.xyz * 0.5 - abs(local);
  float toEdge = max(min(inset.x, inset.y), min(max(inset.x, inset.y), inset.z));
  float rim = min(0.07, 0.1 * min(extent.x, min(extent.y, extent.z)));
  float edge = shape == 0 ? 1.0 - smoothstep(rim, rim + pixelSizeAt(position) * 1.5, toEdge) : 0.0;
  return Surface(position, normalize(normal), tint.rgb * (1.0 - 0.24 * edge), tint.a, 1.0, extent.w, kind);
}`;

class Batch {
  instances = new Float32Array(FLOATS * 16);
  count = 0;
  /** Bounds of the instances, in world space. */
  readonly bounds: [number, number, number, number, number, number] = [0, 0, 0, 0, 0, 0];
  readonly #gl: WebGL2RenderingContext;
  readonly #uniforms: { shape: number };
  readonly #corners: number;
  readonly #array: WebGLVertexArrayObject;
  readonly #buffers: [mesh: WebGLBuffer, instances: WebGLBuffer];
  #uploaded = false;

  constructor(gl: WebGL2RenderingContext, shape: number, mesh: Corners) {
    this.#gl = gl;
    this.#uniforms = { shape };
    this.#corners = mesh.length / 6;
    this.#buffers = [gl.createBuffer(), gl.createBuffer()];
    gl.bindVertexArray((this.#array = gl.createVertexArray()));
    for (let location = 0; location < 6; location++) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers[location < 2 ? 0 : 1]);
      gl.enableVertexAttribArray(location);
      if (location === 0) gl.bufferData(gl.ARRAY_BUFFER, mesh, gl.STATIC_DRAW);
      if (location < 2) gl.vertexAttribPointer(location, 3, gl.FLOAT, false, 24, location * 12);
      else gl.vertexAttribPointer(location, 4, gl.FLOAT, false, FLOATS * 4, (location - 2) * 16);
      gl.vertexAttribDivisor(location, location < 2 ? 0 : 1);
    }
  }

  /** Returns where the new instance's numbers go. */
  add(x: number, y: number, z: number, radius: number): number {
    const { bounds } = this;
    if (this.count === 0) bounds.fill(Infinity, 0, 3).fill(-Infinity, 3);
    for (let axis = 0; axis < 3; axis++) {
      const at = axis === 0 ? x : axis === 1 ? y : z;
      bounds[axis] = Math.min(bounds[axis]!, at - radius);
      bounds[axis + 3] = Math.max(bounds[axis + 3]!, at + radius);
    }
    if (this.count * FLOATS === this.instances.length) {
      const larger = new Float32Array(this.instances.length * 2);
      larger.set(this.instances);
      this.instances = larger;
    }
    this.#uploaded = false;
    return this.count++ * FLOATS;
  }

  draw(pass: Pass, material: Parameters<Pass['use']>[0]): void {
    const gl = this.#gl;
    if (this.count === 0 || !pass.sees(...this.bounds) || !pass.use(material, this.#uniforms)) return;
    gl.bindVertexArray(this.#array);
    if (!this.#uploaded) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers[1]);
      gl.bufferData(gl.ARRAY_BUFFER, this.instances, gl.DYNAMIC_DRAW, 0, this.count * FLOATS);
      this.#uploaded = true;
    }
    gl.drawArraysInstanced(gl.TRIANGLES, 0, this.#corners, this.count);
  }

  destroy(): void {
    this.#gl.deleteVertexArray(this.#array);
    for (const buffer of this.#buffers) this.#gl.deleteBuffer(buffer);
  }
}

/** Draws every entity that has a Pose and an Appearance, one call for each shape. Returns what gathers them for a frame. */
export function drawBodies(
  ctx: MainContext,
  render: Render,
  replacers: Registry<(entity: Entity) => boolean>,
): (origin: Vec3) => void {
  const [poses, looks, bodies] = [ctx.store(Pose), ctx.store(Appearance), ctx.store(Body)];
  const drawn = ctx.select(poses, looks);
  const material = render.material({ vertex: VERTEX, fragment: FRAGMENT });
  /** By shape, or by a hull's points: the opaque ones, and the others. */
  const state = render.resource(
    (gl) => ({ gl, batches: [new Map<unknown, Batch>(), new Map<unknown, Batch>()] as const }),
    (_, { batches }) => batches.forEach((map) => map.forEach((batch) => batch.destroy())),
  );

  let gathered = 0;

  function isReplaced(index: number): boolean {
    for (const draws of replacers.items) if (draws(ctx.entities.idOf(index))) return true;
    return false;
  }

  function batchOf(index: number): Batch {
    const { gl, batches } = state();
    const solid = looks.shape[index] === 'hull' ? bodies.spec[index]?.shape : undefined;
    const key = solid?.type === 'hull' ? solid.points : looks.shape[index];
    const map = batches[looks.opacity[index]! < 1 ? 1 : 0];
    let batch = map.get(key);
    if (!batch) {
      const shape = Math.max(0, SHAPES.indexOf(key as 'box'));
      map.set(
        key,
        (batch =
          solid?.type === 'hull'
            ? new Batch(gl, -1, meshOfHull(solid.points))
            : new Batch(gl, shape, meshOf(SHAPES[shape]!))),
      );
    }
    return batch;
  }

  render.draw((pass) => {
    if (gathered === 0) return;
    for (const batch of state().batches[pass.kind === 'transparent' ? 1 : 0].values()) batch.draw(pass, material);
  });

  return (origin) => {
    if (gathered === 0 && drawn.length === 0) return;
    gathered = 0;
    for (const map of state().batches) {
      for (const [key, batch] of map) {
        if (batch.count === 0 && typeof key !== 'string' && map.delete(key)) batch.destroy();
        batch.count = 0;
      }
    }
    for (const index of drawn) {
      const width = looks.width[index]! * poses.sx[index]!;
      const height = looks.height[index]! * poses.sy[index]!;
      const depth = looks.depth[index]! * poses.sz[index]!;
      if (!(Math.min(width, height, depth, looks.opacity[index]!) > 0) || isReplaced(index)) continue;
      const batch = batchOf(index);
      gathered++;
      let at = batch.add(poses.x[index]!, poses.y[index]!, poses.z[index]!, (width + height + depth) / 2);
      const to = batch.instances;
      to[at++] = poses.x[index]! - origin[0];
      to[at++] = poses.y[index]! - origin[1];
      to[at++] = poses.z[index]! - origin[2];
      to[at++] = looks.exempt[index] ? 2 : 1;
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
