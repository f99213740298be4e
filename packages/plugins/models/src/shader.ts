import { INSTANCE_GLSL, type MaterialSource } from '@gable/render';

/** Matrices in a row of their texture. They fill the 2,048 texels that WebGL 2 guarantees. */
export const ROW = 512;
/** Texels in a row of a part's texture of copies and morph targets. It is the most that WebGL 2 guarantees. */
export const SHAPES_ROW = 2048;

/*
 * `modelShape` is a part's number of copies (0 if it has none), its number of morph targets, the texel of its first
 * weight counted from the pose's first matrix, and the number of corners on its front side.
 * An instance is its rotation, its scale and glow, its tint and first matrix, and its kind.
 * `modelShapes` holds four texels for each copy, and then two for each target of each corner.
 */
const vertex = `${INSTANCE_GLSL}
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec2 texel;
layout(location = 3) in vec4 paint;
layout(location = 4) in vec4 slots;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec2 emissiveTexel;
uniform sampler2D modelMatrices;
uniform sampler2D modelShapes;
uniform vec4 modelShape;
out vec3 position, normal;
out vec4 uv, tone;
flat out vec3 dye;
flat out vec2 traits;
vec4 poseTexel(int index) { return texelFetch(modelMatrices, ivec2(index % ${ROW * 4}, index / ${ROW * 4}), 0); }
vec4 shapeTexel(int index) { return texelFetch(modelShapes, ivec2(index % ${SHAPES_ROW}, index / ${SHAPES_ROW}), 0); }
mat4 matrixOf(float slot) {
  int index = int(instance2.w + slot);
  ivec2 at = ivec2(index % ${ROW} * 4, index / ${ROW});
  return mat4(texelFetch(modelMatrices, at, 0), texelFetch(modelMatrices, at + ivec2(1, 0), 0),
    texelFetch(modelMatrices, at + ivec2(2, 0), 0), texelFetch(modelMatrices, at + ivec2(3, 0), 0));
}
vec3 turned(vec3 v, vec4 turn) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
void main() {
  vec4 turn = instance0, size = instance1, tint = instance2;
  float kind = instance3.x;
  int copies = int(modelShape.x), targets = int(modelShape.y), fronts = int(modelShape.w);
  vec3 point = corner, outward = facing;
  if (targets > 0) {
    int firstDelta = copies * 4 + gl_VertexID % fronts * targets * 2;
    int firstWeight = int(tint.w) * 4 + int(modelShape.z);
    float side = gl_VertexID < fronts ? 1.0 : -1.0;
    for (int target = 0; target < targets; target++) {
      float weight = poseTexel(firstWeight + target).x;
      point += shapeTexel(firstDelta + target * 2).xyz * weight;
      outward += shapeTexel(firstDelta + target * 2 + 1).xyz * weight * side;
    }
  }
  mat4 skin = matrixOf(slots.x) * weights.x;
  if (weights.x < 1.0) skin += matrixOf(slots.y) * weights.y + matrixOf(slots.z) * weights.z + matrixOf(slots.w) * weights.w;
  if (copies > 0) {
    int first = gl_InstanceID % copies * 4;
    skin = skin * mat4(shapeTexel(first), shapeTexel(first + 1), shapeTexel(first + 2), shapeTexel(first + 3));
  }
  position = instancePosition() + turned((skin * vec4(point, 1.0)).xyz * size.xyz, turn);
  mat3 cofactors = mat3(cross(skin[1].xyz, skin[2].xyz), cross(skin[2].xyz, skin[0].xyz), cross(skin[0].xyz, skin[1].xyz));
  float mirror = dot(skin[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0;
  normal = turned(cofactors * outward * mirror / size.xyz, turn);
  // A corner without a normal keeps none, and its triangle is shaded flat.
  if (dot(normal, normal) > 0.0) normal = normalize(normal);
  uv = vec4(texel, emissiveTexel);
  tone = paint;
  dye = toLinear(tint.rgb);
  traits = vec2(kind, size.w);
  // A kind of 0 casts a shadow and nothing more.
  gl_Position = kind == 0.0 && !SHADOW_PASS ? vec4(2.0, 2.0, 2.0, 1.0) : project(position);
}`;

/*
 * `modelAlpha` is the lowest opacity that is drawn, the opacity from which nothing is, and 1 if the pass blends.
 * `modelLook` is the part's glow, and 1 if it is unlit.
 */
const fragment = `
uniform sampler2D modelImage;
uniform sampler2D modelEmissiveImage;
uniform vec3 modelEmission;
uniform vec3 modelAlpha;
uniform vec2 modelLook;
in vec3 position, normal;
in vec4 uv, tone;
flat in vec3 dye;
flat in vec2 traits;
Surface surface() {
  vec4 paint = tone * texture(modelImage, uv.xy);
  vec3 emitted = modelEmission * texture(modelEmissiveImage, uv.zw).rgb;
  vec3 flatNormal = cross(dFdx(position), dFdy(position));
  float alpha = clamp(paint.a, 0.0, 1.0);
  // A model need not be closed, so its back faces are no caps.
  if (alpha < modelAlpha.x || alpha >= modelAlpha.y || !gl_FrontFacing) discard;
  vec3 facing = normalize(dot(normal, normal) > 0.0 ? normal : flatNormal);
  // An unlit part gives off its colour. Full glow shuts out all other light, and adds only what the entity's own asks for.
  float unlit = modelLook.y;
  gableEmission = mix(emitted, paint.rgb, unlit) * dye;
  vec3 colour = paint.rgb * dye * mix(1.0, traits.y * 0.5, unlit);
  float glow = max(max(traits.y, modelLook.x), unlit);
  return Surface(position, facing, colour, mix(1.0, alpha, modelAlpha.z), 1.0, glow, traits.x == 1.0 ? BODY : EXEMPT);
}`;

export const MODEL_MATERIAL: MaterialSource = { vertex, fragment, sameFlats: true };
