import { AXES, type Box, type Vec3, ZERO, rgb, sameVec, vec } from '@gable/core';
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
  let empty = true;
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
    /** `fresh` is false when the corners are those of the last call. */
    draw(corners: Float32Array, fresh: boolean): void {
      const program = compiling.finish();
      gl.useProgram(program.program);
      gl.bindVertexArray(array);
      if (fresh || empty) {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STREAM_DRAW);
        empty = false;
      }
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

/** A mark is a line or a lone corner of a tint: two points, a width in pixels or 0, a colour and an opacity. */
const MARK = 9;

/** Gathers one frame's lines and tints. They become triangles only when they differ from the last frame's. */
export class GizmoList implements Gizmos {
  /** Whether `relativeTo` last had to make the corners anew. */
  fresh = true;
  /** In world space, so in doubles until the frame's origin is known. */
  #marks = new Float64Array(MARK * 64);
  #size = 0;
  #changed = true;
  #corners = new Float32Array(0);
  #made = { size: 0, origin: ZERO, corners: this.#corners };
  #colour = { text: '', bits: 0 };

  get empty(): boolean {
    return this.#size === 0;
  }

  clear = (): void => void (this.#size = 0);

  line = (from: Vec3, to: Vec3, colour: string, opacity = 1): void => this.#mark(from, to, 2, colour, opacity);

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
          this.#mark(point, point, 0, colour, opacity);
        }
      }
    }
  };

  segments = (points: ArrayLike<number>, colour: string, opacity = 1): void => {
    const at = (first: number) => vec((axis) => points[first + axis]!);
    for (let i = 0; i + 5 < points.length; i += 6) this.#mark(at(i), at(i + 3), 1, colour, opacity);
  };

  relativeTo(origin: Vec3): Float32Array {
    const marks = this.#marks;
    this.fresh = this.#changed || this.#size !== this.#made.size || !sameVec(origin, this.#made.origin);
    if (!this.fresh) return this.#made.corners;
    if (this.#corners.length < (this.#size / MARK) * 6 * FLOATS)
      this.#corners = new Float32Array((marks.length / MARK) * 6 * FLOATS);
    const corners = this.#corners;
    let at = 0;
    for (let mark = 0; mark < this.#size; mark += MARK) {
      const width = marks[mark + 6]!;
      for (let corner = 0; corner < (width ? 6 : 1); corner++, at += FLOATS) {
        const here = (corner % 3 !== 2) === corner < 3 ? 0 : 3;
        for (let axis = 0; axis < 3; axis++) {
          corners[at + axis] = marks[mark + here + axis]! - origin[axis]!;
          corners[at + 3 + axis] = marks[mark + 3 - here + axis]! - origin[axis]!;
          corners[at + 7 + axis] = ((marks[mark + 7]! >> (16 - axis * 8)) & 255) / 255;
        }
        corners[at + 6] = corner % 3 === 0 ? width : -width;
        corners[at + 10] = marks[mark + 8]!;
      }
    }
    this.#changed = false;
    this.#made = { size: this.#size, origin, corners: corners.subarray(0, at) };
    return this.#made.corners;
  }

  #mark(from: Vec3, to: Vec3, width: number, colour: string, opacity: number): void {
    if (this.#size === this.#marks.length) {
      const larger = new Float64Array(this.#size * 2);
      larger.set(this.#marks);
      this.#marks = larger;
    }
    if (colour !== this.#colour.text) this.#colour = { text: colour, bits: rgb(colour) };
    for (let part = 0; part < MARK; part++) {
      const value =
        part < 3
          ? from[part]!
          : part < 6
            ? to[part - 3]!
            : part === 6
              ? width
              : part === 7
                ? this.#colour.bits
                : opacity;
      if (this.#marks[this.#size] !== value) this.#changed = true;
      this.#marks[this.#size++] = value;
    }
  }
}
