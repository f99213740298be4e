import { Compiling } from './compile.ts';
import { SKY } from './glsl.ts';
import { NO_ATTRIBUTES } from './no-attributes.ts';

const VERTEX = `${NO_ATTRIBUTES}
out vec3 ray;
void main() {
  vec2 corner = vec2(vertexIndex() == 1 ? 3.0 : -1.0, vertexIndex() == 2 ? 3.0 : -1.0);
  vec3 right = transpose(gable.viewProjection)[0].xyz, up = transpose(gable.viewProjection)[1].xyz;
  ray = gable.forward + (corner.x * right / dot(right, right) + corner.y * up / dot(up, up)) * (1.0 - gable.orthographic);
  gl_Position = vec4(corner, 1.0, 1.0);
}`;

const FRAGMENT = `${SKY}
in vec3 ray;
out vec4 colour;
float noise(vec2 p) {
  ivec3 cell = ivec3(floor(p), 0);
  vec2 t = smoothstep(0.0, 1.0, fract(p));
  return mix(mix(hash(cell), hash(cell + ivec3(1, 0, 0)), t.x), mix(hash(cell + ivec3(0, 1, 0)), hash(cell + ivec3(1, 1, 0)), t.x), t.y);
}
void main() {
  vec3 direction = normalize(ray);
  vec3 sky = skyIn(direction) + gable.sunColour * 4.0 * smoothstep(0.9992, 0.9996, dot(direction, gable.sun));
  if (direction.y > 0.0 && gable.clouds > 0.0) {
    vec2 p = direction.xz / (direction.y + 0.14) * 1.7 + gable.time * 0.012;
    float density = noise(p) * 0.58 + noise(p * 2.3) * 0.28 + noise(p * 5.7) * 0.14;
    float cloud = smoothstep(0.0, 0.2, density - mix(0.85, 0.25, gable.clouds)) * smoothstep(0.01, 0.2, direction.y);
    sky = mix(sky, gable.horizonColour * 0.55 + gable.sunColour * 0.6, cloud * 0.85);
  }
  colour = vec4(toScreen(sky) + (hash(ivec3(gl_FragCoord.xy, 0)) - 0.5) / 255.0, 1.0);
}`;

export const createSky = (gl: WebGL2RenderingContext): Compiling => new Compiling(gl, VERTEX, FRAGMENT);
