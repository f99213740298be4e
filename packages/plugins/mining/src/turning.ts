import { type Block, type Vec3, boxesOf, rotationOf, scale } from '@gable/core';
import type { Target } from '@gable/plugin-pointing';

/** The axis of the ground that is nearest to a direction. */
function levelAxisOf([x, , z]: Vec3): Vec3 {
  if (Math.abs(x) > Math.abs(z)) return [Math.sign(x), 0, 0];
  return [0, 0, z > 0 ? 1 : -1];
}

function outlineOf(block: Block, rotation: number): string {
  const boxes = boxesOf(block.shape, rotation).map((box) => JSON.stringify(box));
  return boxes.sort().join();
}

/**
 * The name of a block as it is placed. Stairs rise away from the player, and a ladder hangs on the wall that they point
 * at. A slab or stairs go upside down under a ceiling, and on the upper half of a wall.
 */
export function turnedName(block: Block, { normal, point }: Target, looking: Vec3): string {
  if (block.shape === 'cube' || block.rotation !== 0) return block.name;
  const onWall = normal[1] === 0;
  const isHigh = onWall ? point[1] - Math.floor(point[1]) > 0.5 : normal[1] < 0;
  const hangs = isHigh && (block.shape === 'slab' || block.shape === 'stairs');
  const forward = levelAxisOf(block.ladder && onWall ? scale(normal, -1) : looking);
  const wanted = outlineOf(block, rotationOf({ up: [0, hangs ? -1 : 1, 0], forward }));
  // The first rotation that looks the same keeps the palette small.
  let rotation = 0;
  while (outlineOf(block, rotation) !== wanted) rotation++;
  return rotation === 0 ? block.name : `${block.name}@${rotation}`;
}
