/** What each node of a glTF file draws, and how that is merged into as few parts as can be. */
import type { Primitive } from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import { CORNER, DELTA, type Morph, NORMAL, type Part, SLOTS } from '../asset.ts';
import { SHAPES_ROW } from '../shader.ts';
import type { Placement } from './copies.ts';
import { bindToSkin, bindToSlot, cornersOf, countOf, deltasOf, trianglesOf } from './corners.ts';
import type { Material } from './materials.ts';
import { type Nodes, morphWeightsOf } from './nodes.ts';

/** One primitive, as one node shows it. It has only its front side. */
export interface Piece extends Pick<Part, 'corners' | 'indexes' | 'morph' | 'copies'> {
  readonly material: Material;
}

/** The numbers that a part's texture of copies and morph targets can hold. */
const MOST_SHAPE_NUMBERS = SHAPES_ROW * SHAPES_ROW * 4;

function morphOf(primitive: Primitive, firstWeight: number | undefined, omitted: Set<string>): Morph | null {
  const targets = primitive.listTargets().length;
  if (firstWeight === undefined || targets === 0) return null;
  if (countOf(primitive) * targets * DELTA > MOST_SHAPE_NUMBERS) {
    omitted.add('the animation of its morph targets (they are too large)');
    return null;
  }
  return { targets, firstWeight, deltas: deltasOf(primitive) };
}

/** A mirror turns a triangle over, so mirrored copies make a piece of their own. */
function withCopies(piece: Piece, copies: readonly mat4[]): Piece[] {
  return [false, true].flatMap((mirrored) => {
    const alike = copies.filter((matrix) => mat4.determinant(matrix) < 0 === mirrored);
    if (alike.length === 0) return [];
    const indexes = mirrored ? piece.indexes.toReversed() : piece.indexes;
    return [{ ...piece, indexes, copies: Float32Array.from(alike.flatMap((matrix) => [...matrix])) }];
  });
}

export function piecesOf(
  { node, copies }: Placement,
  primitive: Primitive,
  material: Material,
  nodes: Nodes,
  omitted: Set<string>,
): Piece[] {
  const triangles = trianglesOf(primitive);
  if (triangles.length === 0) return [];
  const corners = cornersOf(primitive, material, morphWeightsOf(node));
  const skin = primitive.getAttribute('JOINTS_0') && node.getSkin();
  if (skin) bindToSkin(corners, primitive, nodes.firstSlotOf(skin), skin.listJoints().length);
  else bindToSlot(corners, nodes.slotOf(node));

  const indexes = nodes.mirrors(corners[SLOTS]!) ? triangles.toReversed() : triangles;
  const morph = morphOf(primitive, nodes.firstWeights.get(node), omitted);
  const piece = { material, corners, indexes, morph, copies: null };
  return copies ? withCopies(piece, copies) : [piece];
}

/** The pieces share a material. Back faces are never drawn, so one with two sides gets each triangle twice. */
function merge(pieces: readonly Piece[]): Part {
  const { material, morph, copies } = pieces[0]!;
  const { sides, look } = material;
  const frontCorners = pieces.reduce((sum, { corners }) => sum + corners.length / CORNER, 0);
  const frontIndexes = pieces.reduce((sum, { indexes }) => sum + indexes.length, 0);
  const corners = new Float32Array(frontCorners * CORNER * sides);
  const indexes = new Uint32Array(frontIndexes * sides);

  // The front is drawn last, so that the near wall of a blended shape lies over its far one.
  const front = indexes.subarray(indexes.length - frontIndexes);
  let firstCorner = 0;
  let firstIndex = 0;
  for (const piece of pieces) {
    corners.set(piece.corners, firstCorner * CORNER);
    for (let at = 0; at < piece.indexes.length; at++) front[firstIndex + at] = firstCorner + piece.indexes[at]!;
    firstCorner += piece.corners.length / CORNER;
    firstIndex += piece.indexes.length;
  }

  if (sides === 2) {
    corners.copyWithin(frontCorners * CORNER, 0, frontCorners * CORNER);
    for (let at = frontCorners * CORNER + NORMAL; at < corners.length; at += CORNER) {
      for (let axis = 0; axis < 3; axis++) corners[at + axis]! *= -1;
    }
    indexes.set(front.map((index) => index + frontCorners).reverse());
  }
  return { corners, indexes, sides, look, morph, copies };
}

/** There is a part for each material, and one for each piece that has copies or animated morph targets. */
export function partsOf(pieces: readonly Piece[]): Part[] {
  const groups = new Map<Material | Piece, Piece[]>();
  for (const piece of pieces) {
    const key = piece.morph || piece.copies ? piece : piece.material;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(piece);
  }
  return [...groups.values()].map(merge);
}
