import {
  GableError,
  IDENTITY_MAT3,
  type Mat3,
  type Vec3,
  WORLD_LIMIT,
  ZERO,
  add,
  applyMat3,
  multiplyMat3,
  vec,
} from '@gable/core';
import { type Attributes, MOST_NODES, type Model, type VoxFile } from './parse.ts';

export interface Placement {
  readonly model: Model;
  readonly rotation: Mat3;
  readonly translation: Vec3;
}

export const DEEPEST_SCENE = 256;
export const MOST_VOXELS = 200_000_000;

/** Where each visible model goes, in the file's own axes. */
export function placementsOf({ models, nodes, hiddenLayers }: VoxFile): Placement[] {
  if (nodes.size === 0) return [{ model: models[0]!, rotation: IDENTITY_MAT3, translation: ZERO }];
  const placements: Placement[] = [];
  const path = new Set<number>();
  let visits = 0;
  let voxels = 0;

  function visit(id: number, rotation: Mat3, translation: Vec3): void {
    const node = nodes.get(id);
    if (!node) throw new GableError(`It is damaged: its scene names node ${id}, which is not there.`);
    if (path.has(id)) throw new GableError(`Its scene has a cycle: node ${id} contains itself.`);
    if (path.size >= DEEPEST_SCENE)
      throw new GableError(`Its scene is nested more than ${DEEPEST_SCENE} deep, which is the limit.`);
    visits++;
    if (visits > MOST_NODES)
      throw new GableError(`Its scene unfolds to more than ${MOST_NODES} nodes, which is the limit.`);
    if (node.attributes.get('_hidden') === '1' || (node.kind === 'transform' && hiddenLayers.has(node.layer))) return;
    path.add(id);
    if (node.kind === 'group') for (const child of node.children) visit(child, rotation, translation);
    else if (node.kind === 'transform') {
      const frame = earliest(node.frames, (attributes) => attributes);
      const turn = matrixOf(frame?.get('_r'));
      const shift = shiftOf(frame?.get('_t'));
      visit(node.child, multiplyMat3(rotation, turn), add(translation, applyMat3(rotation, shift)));
    } else if (node.models.length > 0) {
      const [number] = earliest(node.models, ([, attributes]) => attributes)!;
      const model = models[number];
      if (!model) throw new GableError(`It is damaged: its scene names model ${number}, and it has ${models.length}.`);
      voxels += model.voxels.length / 4;
      if (voxels > MOST_VOXELS) throw new GableError(`It has more than ${MOST_VOXELS} voxels, which is the limit.`);
      placements.push({ model, rotation, translation });
    }
    path.delete(id);
  }

  visit(0, IDENTITY_MAT3, ZERO);
  return placements;
}

function earliest<T>(frames: readonly T[], attributesOf: (frame: T) => Attributes): T | undefined {
  const time = (frame: T) => Number(attributesOf(frame).get('_f') ?? 0);
  return frames.reduce<T | undefined>(
    (best, frame) => (best === undefined || time(frame) < time(best) ? frame : best),
    undefined,
  );
}

function matrixOf(text: string | undefined): Mat3 {
  if (text === undefined) return IDENTITY_MAT3;
  const bits = Number(text);
  const columns = [bits & 3, (bits >> 2) & 3, 3 - (bits & 3) - ((bits >> 2) & 3)];
  if (!Number.isInteger(bits) || columns.toSorted((a, b) => a - b).join() !== '0,1,2')
    throw new GableError(`It is damaged: ${JSON.stringify(text.slice(0, 20))} is no rotation.`);
  return columns.map((column, row) => {
    const sign = bits & (16 << row) ? -1 : 1;
    return vec((axis) => (axis === column ? sign : 0));
  }) as unknown as Mat3;
}

function shiftOf(text: string | undefined): Vec3 {
  const parts = text?.trim().split(/\s+/).map(Number) ?? ZERO;
  // The file's Y is Gable's Z mirrored, so the last cell of the world is one further out there.
  if (parts.length === 3 && parts.every((part) => Number.isInteger(part) && Math.abs(part) <= WORLD_LIMIT + 1))
    return parts as Vec3;
  throw new GableError(`It is damaged: ${JSON.stringify(text!.slice(0, 40))} is no translation within ${WORLD_LIMIT}.`);
}
