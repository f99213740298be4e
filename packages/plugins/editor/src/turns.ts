import {
  type Block,
  type BlockShape,
  type Mat3,
  ORIENTATIONS,
  type ShapeBox,
  type Vec3,
  applyMat3,
  boxesOf,
  rotationOf,
  sameVec,
  scale,
} from '@gable/core';

/** A quarter turn about Y, anticlockwise from above, or a mirror across an axis. */
export type Turn = 'rotate' | 'x' | 'y' | 'z';

export const MATRICES: Record<Turn, Mat3> = {
  rotate: [
    [0, 0, 1],
    [0, 1, 0],
    [-1, 0, 0],
  ],
  x: [
    [-1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  y: [
    [1, 0, 0],
    [0, -1, 0],
    [0, 0, 1],
  ],
  z: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, -1],
  ],
};

/** Ends the name of a block that is the mirror image of the one without it. */
const MIRRORED = '~mirrored';
/** A shape's boxes are in sixteenths of a cell. */
const SIDE = 16;

/** A block's name without its rotation. */
export const baseName = (name: string): string => name.replace(/@\d+$/, '');

function withRotation(block: Block, rotation: number): Block {
  const suffix = rotation === 0 ? '' : `@${rotation}`;
  return { ...block, rotation, name: baseName(block.name) + suffix };
}

export const unturned = (block: Block): Block => withRotation(block, 0);

/** The parts of the cell that a shape fills, as text. Two lists of boxes that make the same solid give the same text. */
function solidOf(shape: BlockShape, rotation: number): string {
  const rows = new Uint16Array(SIDE * SIDE);
  for (const box of boxesOf(shape, rotation)) {
    const [x0, y0, z0] = scale(box.min, SIDE);
    const [x1, y1, z1] = scale(box.max, SIDE);
    const bits = 2 ** x1 - 2 ** x0;
    for (let y = y0; y < y1; y++) {
      for (let z = z0; z < z1; z++) rows[y * SIDE + z]! |= bits;
    }
  }
  return rows.join();
}

const flipped = ([x0, y0, z0, x1, y1, z1]: ShapeBox): ShapeBox => [SIDE - x1, y0, z0, SIDE - x0, y1, z1];

/** The block with its own left and right swapped: itself in some rotation if that looks the same, and otherwise a twin. */
function mirrorImage(block: Block, up: Vec3): Block {
  // The named shapes are the same on their left and their right.
  if (typeof block.shape === 'string') return block;
  const shape = block.shape.map(flipped);
  const wanted = solidOf(shape, block.rotation);
  // Its top stays its top, since that may have a texture of its own.
  const upright = [...ORIENTATIONS.keys()].filter((rotation) => sameVec(ORIENTATIONS[rotation]!.up, up));
  const same = [block.rotation, ...upright].find((rotation) => solidOf(block.shape, rotation) === wanted);
  if (same !== undefined) return withRotation(block, same);
  const base = baseName(block.name);
  const name = base.endsWith(MIRRORED) ? base.slice(0, -MIRRORED.length) : base + MIRRORED;
  return withRotation({ ...block, name, shape }, block.rotation);
}

export function turnBlock(block: Block, turn: Turn): Block {
  if (block.shape === 'cube') return block;
  const before = ORIENTATIONS[block.rotation]!;
  const up = applyMat3(MATRICES[turn], before.up);
  const forward = applyMat3(MATRICES[turn], before.forward);
  const turned = withRotation(block, rotationOf({ up, forward }));
  // A rotation can follow a mirror in two of the shape's three axes. The third is its left and right.
  return turn === 'rotate' ? turned : mirrorImage(turned, up);
}

/** A marker's facing after a turn, in degrees anticlockwise about Y, from 0 up to 360. */
export function turnYaw(yaw: number, turn: Turn): number {
  const turned = { rotate: yaw + 90, x: -yaw, y: yaw, z: 180 - yaw }[turn];
  return ((turned % 360) + 360) % 360;
}
