import type { MaterialSource } from '@gable/render';

/** Matrices in a row of their texture. */
export const ROW = 64;

const vertex = `
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec2 texel;
layout(location = 3) in vec4 paint;
layout(location = 4) in vec4 slots;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec4 place;
layout(location = 7) in vec4 turn;
layout(location = 8) in vec4 size;
layout(location = 9) in vec4 tint;
uniform sampler2D modelMatrices;
out vec3 position, normal;
out vec2 uv;
out vec4 tone;
flat out vec2 traits;
mat4 matrixOf(float slot) {
  int index = int(tint.w + slot);
  ivec2 at = ivec2(index % ${ROW} * 4, index / ${ROW});
  return mat4(texelFetch(modelMatrices, at, 0), texelFetch(modelMatrices, at + ivec2(1, 0), 0),
    texelFetch(modelMatrices, at + ivec2(2, 0), 0), texelFetch(modelMatrices, at + ivec2(3, 0), 0));
}
vec3 turned(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
void main() {
  mat4 skin = matrixOf(slots.x) * weights.x;
  if (weights.x < 1.0) skin += matrixOf(slots.y) * weights.y + matrixOf(slots.z) * weights.z + matrixOf(slots.w) * weights.w;
  position = place.xyz + turned((skin * vec4(corner, 1.0)).xyz * size.xyz);
  mat3 cofactors = mat3(cross(skin[1].xyz, skin[2].xyz), cross(skin[2].xyz, skin[0].xyz), cross(skin[0].xyz, skin[1].xyz));
  normal = turned(cofactors * facing / dot(skin[0].xyz, cofactors[0]) / size.xyz);
  uv = texel;
  tone = paint * vec4(toLinear(tint.rgb), 1.0);
  traits = vec2(place.w, size.w);
  // A kind of 0 casts a shadow and nothing more.
  gl_Position = place.w == 0.0 && !SHADOW_PASS ? vec4(2.0, 2.0, 2.0, 1.0) : project(position);
}`;

const fragment = `
uniform sampler2D modelImage;
uniform vec3 modelLook;
in vec3 position, normal;
in vec2 uv;
in vec4 tone;
flat in vec2 traits;
Surface surface() {
  vec4 paint = tone * texture(modelImage, uv);
  vec3 flatNormal = cross(dFdx(position), dFdy(position));
  // A model need not be closed, so its back faces are no caps.
  if (paint.a < modelLook.x || !gl_FrontFacing) discard;
  vec3 facing = normalize(dot(normal, normal) > 0.0 ? normal : flatNormal);
  return Surface(position, facing, paint.rgb, mix(1.0, paint.a, modelLook.y), 1.0, max(traits.y, modelLook.z), traits.x == 1.0 ? BODY : EXEMPT);
}`;

export const MODEL_MATERIAL: MaterialSource = { vertex, fragment };
