/** The nodes of a glTF file, as a rig. */
import { IDENTITY } from '@gable/core';
import type { AnimationChannel, Node, Root, Skin } from '@gltf-transform/core';
import type { Visibility } from '@gltf-transform/extensions';
import { mat4 } from 'gl-matrix';
import type { Rig } from '../asset.ts';
import { nodeMatrix } from '../pose.ts';
import { floatsOf } from './accessors.ts';

/** The weight at rest of each morph target of a node's mesh. */
export function morphWeightsOf(node: Node): number[] {
  const mesh = node.getMesh();
  if (!mesh) return [];
  const given = node.getWeights().length > 0 ? node.getWeights() : mesh.getWeights();
  const counts = mesh.listPrimitives().map((primitive) => primitive.listTargets().length);
  return Array.from({ length: Math.max(0, ...counts) }, (_, target) => given[target] ?? 0);
}

function poseOf(node: Node): number[] {
  const rotation = node.getRotation();
  // A node that is given as a matrix has no rotation to be found if its scale is 0.
  const turned = rotation.every(Number.isFinite) ? rotation : IDENTITY;
  return [...node.getTranslation(), ...turned, ...node.getScale()];
}

function visibleFrom(node: Node, without: readonly string[]): Node[] {
  const isHidden = node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false;
  if (isHidden || without.includes(node.getName())) return [];
  return [node, ...node.listChildren().flatMap((child) => visibleFrom(child, without))];
}

export class Nodes {
  /** Those of the scene. A joint may lie outside it. */
  readonly shown: readonly Node[];
  /** Every node's number. A parent's is lower than its children's. */
  readonly numbers = new Map<Node, number>();
  /** For each node whose morph targets are animated, the place of its first weight among those of the rig. */
  readonly firstWeights = new Map<Node, number>();
  /** Its slots grow in number as they are asked for. */
  readonly rig: Rig;
  readonly #slots: Rig['slots'][number][] = [];
  readonly #firstSlots = new Map<Node | Skin, number>();
  /** The nodes that some clip moves, and those below them. */
  readonly #moving = new Set<Node>();

  /** The nodes that `without` names are not shown, nor are those below them. */
  constructor(root: Root, without: readonly string[]) {
    const tops = root.listNodes().filter((node) => !node.getParentNode());
    for (const top of tops) top.traverse((node) => this.numbers.set(node, this.numbers.size));
    const scene = root.getDefaultScene() ?? root.listScenes()[0];
    this.shown = (scene?.listChildren() ?? tops).flatMap((top) => visibleFrom(top, without));

    const all = [...this.numbers.keys()];
    const poses = all.flatMap(poseOf);
    const channels = root.listAnimations().flatMap((animation) => animation.listChannels());
    for (const node of new Set(channels.map((channel) => channel.getTargetNode())))
      node?.traverse((below) => this.#moving.add(below));
    const weights = this.#placeWeights(channels);
    this.rig = {
      parents: all.map((node) => this.numbers.get(node.getParentNode()!) ?? -1),
      names: all.map((node) => node.getName()),
      rest: Float32Array.from([...poses, ...weights]),
      slots: this.#slots,
    };
  }

  moves(node: Node): boolean {
    return this.#moving.has(node);
  }

  /** In the model's frame. */
  restMatrixOf(node: Node): mat4 {
    return nodeMatrix(mat4.create(), this.rig, this.rig.rest, this.numbers.get(node)!);
  }

  slotOf(node: Node): number {
    if (!this.#firstSlots.has(node)) {
      this.#firstSlots.set(node, this.#slots.length);
      this.#slots.push({ node: this.numbers.get(node)!, bind: null });
    }
    return this.#firstSlots.get(node)!;
  }

  /** The slots of its other joints follow. */
  firstSlotOf(skin: Skin): number {
    if (!this.#firstSlots.has(skin)) {
      this.#firstSlots.set(skin, this.#slots.length);
      const accessor = skin.getInverseBindMatrices();
      const binds = accessor && floatsOf(accessor);
      for (const [at, joint] of skin.listJoints().entries())
        this.#slots.push({ node: this.numbers.get(joint)!, bind: binds && binds.slice(at * 16, at * 16 + 16) });
    }
    return this.#firstSlots.get(skin)!;
  }

  /** Whether a slot mirrors what it moves while the model is at rest. */
  mirrors(slot: number): boolean {
    const { node, bind } = this.#slots[slot]!;
    const matrix = nodeMatrix(mat4.create(), this.rig, this.rig.rest, node);
    if (bind) mat4.multiply(matrix, matrix, bind);
    return mat4.determinant(matrix) < 0;
  }

  /** Returns the weights at rest of all the morph targets that some clip moves. */
  #placeWeights(channels: readonly AnimationChannel[]): number[] {
    const weights: number[] = [];
    for (const channel of channels) {
      const node = channel.getTargetNode();
      if (channel.getTargetPath() !== 'weights' || !node || this.firstWeights.has(node)) continue;
      this.firstWeights.set(node, weights.length);
      weights.push(...morphWeightsOf(node));
    }
    return weights;
  }
}
