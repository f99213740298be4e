import { INSTANCE_GLSL } from './instances/types.ts';
import type { MaterialSource } from './material.ts';

/** The uniform `shape` is an index into this list, or `HULL`. */
export const SHAPES = ['box', 'ball', 'capsule', 'cylinder'] as const;
export const HULL = -1;

const VERTEX = `${INSTANCE_GLSL}
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
uniform int shape;
out vec3 position, normal, local;
flat out vec4 tint, extent;
flat out int kind;
vec3 turned(vec3 v, vec4 turn) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
void main() {
  vec4 turn = instance0, size = instance1, paint = instance2;
  vec3 stretch = shape == 2 ? vec3(size.x, min(size.x, size.y), size.z) : size.xyz;
  local = corner * stretch + vec3(0.0, sign(corner.y) * (size.y - stretch.y) * 0.5, 0.0);
  position = instancePosition() + turned(local, turn);
  normal = turned(facing / stretch, turn);
  tint = vec4(toLinear(paint.rgb), paint.a);
  extent = size;
  kind = int(instance3.x);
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

export const BODY_MATERIAL: MaterialSource = { vertex: VERTEX, fragment: FRAGMENT, sameFlats: true };
