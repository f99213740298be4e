import { CHUNK, Trait, type Vec3, add, cellsOf, chunkCoords } from '@gable/core';
import type { ProposedEdit, ReadonlyGrid } from '@gable/physics-worker';
import type { Cast } from './cast.ts';
import type { Size } from './collision/obstacle.ts';
import type { Occupant } from './scene/occupant.ts';
import type { Scene } from './scene/scene.ts';
import type { CharacterContext } from './tunings.ts';

/** A block that reaches less far than this into a character only touches it. */
const TOUCH = 0.001;

/** Refuses the edits that would put a solid block inside a character. */
export function keepCharactersClear(ctx: CharacterContext, cast: Cast): void {
  ctx.voxels.veto((edit) => {
    cast.scene.sync();
    const buried = charactersNear(cast.scene, edit).find(({ entity }) =>
      buries(edit, ctx.grid, cast.feetOf(entity), cast.sizeOf(entity)),
    );
    if (buried === undefined) return null;
    return buried.isPlayer ? 'The player is in the way.' : 'A character is in the way.';
  });
}

/** Most edits are in one chunk, and need not look at the characters elsewhere. */
function charactersNear(scene: Scene, { patch }: ProposedEdit): readonly Occupant[] {
  if (patch.size !== 1) return scene.oldestFirst;
  const [x, , z] = chunkCoords([...patch.keys()][0]!);
  return scene.charactersNear({ minX: x * CHUNK, minZ: z * CHUNK, maxX: (x + 1) * CHUNK, maxZ: (z + 1) * CHUNK });
}

function buries(edit: ProposedEdit, grid: ReadonlyGrid, feet: Vec3, { radius, height }: Size): boolean {
  const { min, max } = cellsOf({
    min: add(feet, [-radius, TOUCH, -radius]),
    max: add(feet, [radius, height - TOUCH, radius]),
  });
  for (let x = min[0]; x <= max[0]; x++) {
    for (let z = min[2]; z <= max[2]; z++) {
      const underFootprint = gapTo(x, feet[0]) ** 2 + gapTo(z, feet[2]) ** 2 < (radius - TOUCH) ** 2;
      if (!underFootprint) continue;
      for (let y = min[1]; y <= max[1]; y++) if (addsSolid(edit, grid, x, y, z)) return true;
    }
  }
  return false;
}

/** The distance along one axis from a point to a cell. */
const gapTo = (cell: number, at: number) => Math.max(cell - at, at - cell - 1, 0);

/** A solid block in place of another of the same shape is only a repainting, and buries nobody. */
function addsSolid(edit: ProposedEdit, grid: ReadonlyGrid, x: number, y: number, z: number): boolean {
  const { palette } = grid;
  const block = edit.blockAt(x, y, z);
  if (block === undefined || !(palette.traits[block]! & Trait.SOLID)) return false;
  if (!grid.is(x, y, z, Trait.SOLID)) return true;
  return JSON.stringify(palette.boxes(block)) !== JSON.stringify(palette.boxes(grid.get(x, y, z)));
}
