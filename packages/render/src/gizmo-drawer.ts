import { Compiling } from './compile.ts';

/** A corner is its position, the position of its line's other end, its side of the line in pixels, and its colour. */
export const FLOATS = 11;
const ATTRIBUTES = [
  { location: 0, size: 3, offset: 0 },
  { location: 1, size: 4, offset: 3 },
  { location: 2, size: 4, offset: 7 },
];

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

/** Draws the triangles of a `GizmoList` twice: faintly where they are hidden, and fully where they are not. */
export function createGizmoDrawer(gl: WebGL2RenderingContext) {
  const compiling = new Compiling(gl, VERTEX, FRAGMENT);
  const array = gl.createVertexArray();
  const buffer = gl.createBuffer();
  let empty = true;
  gl.bindVertexArray(array);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  for (const { location, size, offset } of ATTRIBUTES) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, FLOATS * 4, offset * 4);
  }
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
