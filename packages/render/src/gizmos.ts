import { AXES, type Box, type Vec3, rgb, vec } from '@gable/core';
import type { Gizmos } from './api.ts';
import { Compiling } from './compile.ts';

/** A corner is its position, the position of its line's other end, its side of the line in pixels, and its colour. */
const FLOATS = 11;

const VERTEX = `
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 other;
layout(location = 2) in vec4 colour;
out vec4 tint;
vec3 inFront(vec3 p, vec3 q) {
  float a = dot(p - gable.eye, gable.forward) - 0.6, b = dot(q - gable.eye, gable.forward) - 0.6;
  return a < 0.0 && b > 0.0 && other.w != 0.0 ? mix(p, q, a / (a - b)) : p;
}
vec4 lifted(vec3 p) { return project(p - (gable.orthographic > 0.0 ? gable.forward : normalize(p - gable.eye)) * (0.01 + pixelSizeAt(p) * 3.0)); }
void main() {
  vec4 here = lifted(inFront(position, other.xyz)), there = lifted(inFront(other.xyz, position));
  vec2 along = (there.xy / there.w - here.xy / here.w) * gable.resolution;
  if (other.w != 0.0) here.xy += normalize(vec2(-along.y, along.x) + 1e-9) * other.w * gable.pixelRatio / gable.resolution * here.w;
  gl_Position = here;
  tint = colour;
}`;

const FRAGMENT =
  'uniform float strength; in vec4 tint; out vec4 colour; void main() { colour = vec4(tint.rgb, tint.a * strength); }';

/** How much of a gizmo shows through what stands in front of it. */
const BEHIND = 0.22;

export function createGizmoDrawer(gl: WebGL2RenderingContext) {
  const compiling = new Compiling(gl, VERTEX, FRAGMENT);
  const [array, buffer] = [gl.createVertexArray(), gl.createBuffer()];
  gl.bindVertexArray(array);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  [
    [3, 0],
    [4, 3],
    [4, 7],
  ].forEach(([size, offset], location) => {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size!, gl.FLOAT, false, FLOATS * 4, offset! * 4);
  });
  return {
    draw(corners: Float32Array): void {
      const program = compiling.finish();
      gl.useProgram(program.program);
      gl.bindVertexArray(array);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STREAM_DRAW);
      for (const behind of [true, false]) {
        gl.depthFunc(behind ? gl.GREATER : gl.LEQUAL);
        program.uniformSetters.strength!(behind ? BEHIND : 1);
        gl.drawArrays(gl.TRIANGLES, 0, corners.length / FLOATS);
      }
    },
    destroy(): void {
      compiling.destroy();
      gl.deleteVertexArray(array);
      gl.deleteBuffer(buffer);
    },
  };
}

/** Gathers one frame's lines and tints as triangles. */
export class GizmoList implements Gizmos {
  /** In world space, so in doubles until the frame's origin is known. */
  #corners = new Float64Array(FLOATS * 256);
  #relative = new Float32Array(0);
  #size = 0;

  get empty(): boolean {
    return this.#size === 0;
  }

  clear(): void {
    this.#size = 0;
  }

  line = (from: Vec3, to: Vec3, colour: string, opacity = 1): void => this.#line(from, to, rgb(colour), opacity, 2);

  box = ({ min, max }: Box, colour: string, opacity = 1): void => {
    for (const axis of AXES) {
      for (let edge = 0; edge < 4; edge++) {
        const end = (at: Vec3) =>
          vec((other) => (other === axis ? at : edge & (other === (axis + 1) % 3 ? 1 : 2) ? max : min)[other]);
        this.line(end(min), end(max), colour, opacity);
      }
    }
  };

  fill = ({ min, max }: Box, colour: string, opacity: number): void => {
    for (const axis of AXES) {
      for (const side of min[axis] === max[axis] ? [min] : [min, max]) {
        for (const corner of [0, 1, 3, 0, 3, 2]) {
          const point = vec(
            (other) => (other === axis ? side : corner & (other === (axis + 1) % 3 ? 1 : 2) ? max : min)[other],
          );
          this.#corner(point, point, 0, rgb(colour), opacity);
        }
      }
    }
  };

  segments = (points: ArrayLike<number>, colour: string, opacity = 1): void => {
    const at = (first: number) => vec((axis) => points[first + axis]!);
    for (let i = 0; i + 5 < points.length; i += 6) this.#line(at(i), at(i + 3), rgb(colour), opacity, 1);
  };

  relativeTo(origin: Vec3): Float32Array {
    if (this.#relative.length < this.#size) this.#relative = new Float32Array(this.#corners.length);
    for (let i = 0; i < this.#size; i++)
      this.#relative[i] = this.#corners[i]! - (i % FLOATS < 6 ? origin[(i % FLOATS) % 3]! : 0);
    return this.#relative.subarray(0, this.#size);
  }

  #line(from: Vec3, to: Vec3, colour: number, opacity: number, width: number): void {
    for (let corner = 0; corner < 6; corner++) {
      const first = (corner % 3 !== 2) === corner < 3;
      this.#corner(first ? from : to, first ? to : from, corner % 3 === 0 ? width : -width, colour, opacity);
    }
  }

  #corner(point: Vec3, other: Vec3, side: number, colour: number, opacity: number): void {
    if (this.#size === this.#corners.length) {
      const larger = new Float64Array(this.#size * 2);
      larger.set(this.#corners);
      this.#corners = larger;
    }
    const corners = this.#corners;
    const at = this.#size;
    for (let axis = 0; axis < 3; axis++) {
      corners[at + axis] = point[axis]!;
      corners[at + 3 + axis] = other[axis]!;
      corners[at + 7 + axis] = ((colour >> (16 - axis * 8)) & 255) / 255;
    }
    corners[at + 6] = side;
    corners[at + 10] = opacity;
    this.#size += FLOATS;
  }
}
