/** Finds the meshes that a file shows many times, so that the GPU holds each of them once. */
import type { Mesh, Node } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat4, type quat, type vec3 } from 'gl-matrix';
import { countOf } from './corners.ts';
import type { Nodes } from './nodes.ts';

/** A node with a mesh. If there are copies, the mesh is drawn once for each, in the node's frame. */
export interface Placement {
  readonly node: Node;
  readonly copies?: readonly mat4[] | undefined;
}

/** Copies take a draw call of their own, so they are used for a repeated mesh only if they save this many corners. */
const CORNERS_WORTH_A_DRAW = 20_000;

const instancingOf = (node: Node) => node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');

/** The matrices that EXT_mesh_gpu_instancing gives a node, if it does. */
function instancesOf(node: Node): mat4[] | undefined {
  const instances = instancingOf(node);
  const count = instances?.listAttributes()[0]?.getCount();
  if (!instances || count === undefined || node.getSkin()) return undefined;
  return Array.from({ length: count }, (_, copy) => {
    const read = (name: string, fallback: number[]) => instances.getAttribute(name)?.getElement(copy, []) ?? fallback;
    const rotation = read('ROTATION', [0, 0, 0, 1]) as quat;
    const translation = read('TRANSLATION', [0, 0, 0]) as vec3;
    const scale = read('SCALE', [1, 1, 1]) as vec3;
    return mat4.fromRotationTranslationScale(mat4.create(), rotation, translation, scale);
  });
}

/** The nodes show one mesh, and stand still. The first stands for all, if that is worth it. */
function placeRepeats(mesh: Mesh, repeats: readonly Node[], nodes: Nodes): Placement[] {
  const corners = mesh.listPrimitives().reduce((sum, primitive) => sum + countOf(primitive), 0);
  const first = repeats[0]!;
  const isWorthIt = corners * (repeats.length - 1) >= CORNERS_WORTH_A_DRAW;
  const intoFirst = isWorthIt && mat4.invert(mat4.create(), nodes.restMatrixOf(first));
  if (!intoFirst) return repeats.map((node) => ({ node }));
  const copies = repeats.map((node) => mat4.multiply(mat4.create(), intoFirst, nodes.restMatrixOf(node)));
  return [{ node: first, copies }];
}

export function placementsOf(nodes: Nodes): Placement[] {
  const groups = new Map<Mesh | Node, Node[]>();
  for (const node of nodes.shown) {
    const mesh = node.getMesh();
    if (!mesh) continue;
    const isUnique = nodes.moves(node) || node.getSkin() || node.getWeights().length > 0 || instancingOf(node);
    const key = isUnique ? node : mesh;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(node);
  }
  return [...groups.values()].flatMap((group) => {
    const node = group[0]!;
    return group.length > 1 ? placeRepeats(node.getMesh()!, group, nodes) : [{ node, copies: instancesOf(node) }];
  });
}
