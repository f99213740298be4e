import { AXES, type Block, type MainContext, boxesOf, vec } from '@gable/core';
import { INSTANCE_GLSL, type InstanceMesh, type Render } from '@gable/render';
import type contract from './contract.ts';
import { Mining } from './contract.ts';

const VERTEX = `${INSTANCE_GLSL}
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
out vec3 position, local;
flat out vec3 normal;
flat out float progress;
void main() {
  local = corner;
  normal = facing;
  progress = instance0.x;
  position = instancePosition() + corner - 0.5;
  // It lies a little off the block's face, and further when it is far away.
  gl_Position = project(position + facing * (0.003 + pixelSizeAt(position) * 0.3));
}`;

/** The cracks are the borders of a pattern of cells, at 16 texels a side. They spread from the middle of each face. */
const FRAGMENT = `
in vec3 position, local;
flat in vec3 normal;
flat in float progress;
int shardAt(vec2 texel, int face) {
  ivec2 home = ivec2(floor(texel / 5.0));
  float nearest = 1e6;
  int shard = 0;
  for (int i = 0; i < 9; i++) {
    ivec2 cell = home + ivec2(i % 3, i / 3) + 7;
    vec2 seed = (vec2(cell - 8) + vec2(hash(ivec3(cell, face)), hash(ivec3(cell, face + 8)))) * 5.0;
    float away = distance(seed, texel);
    if (away < nearest) { nearest = away; shard = cell.x * 32 + cell.y; }
  }
  return shard;
}
Surface surface() {
  int face = normal.x != 0.0 ? 1 : normal.y != 0.0 ? 2 : 3;
  vec2 texel = floor((face == 1 ? local.zy : face == 2 ? local.xz : local.xy) * 16.0) + 0.5;
  int shard = shardAt(texel, face);
  bool border = shard != shardAt(texel + vec2(1.0, 0.0), face) || shard != shardAt(texel + vec2(0.0, 1.0), face);
  float spread = 2.5 + progress * 9.0 + hash(ivec3(texel, face)) * 1.5;
  bool cracked = border && distance(texel, vec2(8.0)) < spread;
  return Surface(position, normal, vec3(0.0), cracked ? 0.8 : progress * 0.22, 1.0, 0.0, VOXEL);
}`;

/** The two triangles of a face, as its corners along the other two axes. */
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 0],
  [1, 1],
  [0, 1],
] as const;

/** The faces of a block's boxes, with a position and a normal for each corner. */
function cornersOf({ shape, rotation }: Block): Float32Array {
  const numbers: number[] = [];
  for (const { min, max } of boxesOf(shape, rotation)) {
    for (const axis of AXES) {
      for (const side of [0, 1]) {
        const normal = vec((other) => (other === axis ? side * 2 - 1 : 0));
        for (const [along, across] of side ? SQUARE : SQUARE.toReversed()) {
          const highs = [side, along, across];
          numbers.push(...vec((other) => (highs[(other - axis + 3) % 3] ? max[other] : min[other])), ...normal);
        }
      }
    }
  }
  return Float32Array.from(numbers);
}

/** Draws cracks on the block that each player is breaking. */
export function drawCracks(ctx: MainContext<typeof contract>, render: Render): void {
  const material = render.material({ vertex: VERTEX, fragment: FRAGMENT, sameFlats: true });
  const meshes = new WeakMap<Block, InstanceMesh>();
  const states = ctx.store(Mining);
  const changes = ctx.changes(Mining);

  function meshOf(block: Block): InstanceMesh {
    const mesh = meshes.get(block) ?? {
      parts: [{ material, corners: cornersOf(block), fields: [3, 3], blends: true }],
    };
    meshes.set(block, mesh);
    return mesh;
  }

  const instances = render.instances(() => {
    const { removed, written } = changes.take();
    for (const { entity } of removed) instances.delete(entity);
    for (const entity of written.map(ctx.entities.idOf)) {
      const { x, y, z, block, progress } = states.get(entity)!;
      const broken = block > 0 && ctx.voxels.palette[block];
      const instance = { x: x + 0.5, y: y + 0.5, z: z + 0.5, radius: 1, values: Float32Array.of(progress) };
      if (broken) instances.set(entity, meshOf(broken), instance);
      else instances.delete(entity);
    }
  });
}
