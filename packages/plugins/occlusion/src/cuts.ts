/** From a surveyed room to the height at which each column is cut: the room's own, its walls, eaves and solid islands. */
import type { Vec3 } from '@gable/core';
import { SKY, SPAN } from './columns.ts';
import type { Region } from './contract.ts';
import { BORDER, emptyRegion } from './region.ts';
import { Part, STEPS, type Survey } from './survey.ts';

const CORNERS = [SPAN + 1, SPAN - 1, -SPAN + 1, -SPAN - 1];
const DEEPEST_EAVE = 2;
const WIDEST_GAP = 8;
/** What hangs higher than this over the foot of a wall is no eave of it. */
const HIGHEST_EAVE = 24;

interface Wall {
  cut: number;
  floor: number;
}

/** Returns the region, and how many columns of wall the room has. */
export function cutOut(survey: Survey, probe: readonly [Vec3, Vec3]): { region: Region; walls: number } {
  const { columns, parts, floors, ceilings, found } = survey;
  let [minX, minY, minZ, maxX, maxY, maxZ] = [SPAN, SKY, SPAN, 0, -SKY, 0];
  for (let i = 0; i < found.length; i++) {
    const column = found[i]!;
    minX = Math.min(minX, column & (SPAN - 1));
    maxX = Math.max(maxX, column & (SPAN - 1));
    minZ = Math.min(minZ, column >> 9);
    maxZ = Math.max(maxZ, column >> 9);
    minY = Math.min(minY, floors[column]!);
    maxY = Math.max(maxY, ceilings[column]! - 1);
  }
  const bounds = { min: [columns.x0 + minX, minY, columns.z0 + minZ], max: [columns.x0 + maxX, maxY, columns.z0 + maxZ] } as const;
  const region = emptyRegion(bounds, { columns: found.length, truncated: survey.truncated, probe });
  const { width, cuts, floors: regionFloors } = region;
  const indexOf = (column: number) => ((column >> 9) - minZ + BORDER) * width + (column & (SPAN - 1)) - minX + BORDER;

  const edge: number[] = [];
  for (let i = 0; i < found.length; i++) {
    const column = found[i]!;
    regionFloors[indexOf(column)] = floors[column]!;
    if (parts[column] === Part.OPENING) continue;
    cuts[indexOf(column)] = ceilings[column]!;
    const around = parts[column - 1]! | parts[column + 1]! | parts[column - SPAN]! | parts[column + SPAN]!;
    if (around !== Part.FLOOR || !(parts[column - 1] && parts[column + 1] && parts[column - SPAN] && parts[column + SPAN])) edge.push(column);
  }

  const walls = wallsOf(survey, edge);
  const count = walls.size;
  closeGaps(survey, walls);
  const islands = survey.truncated ? [] : islandsOf(survey, walls, { minX, maxX, minZ, maxZ });
  for (const [column, { cut }] of [...walls, ...islands, ...eavesOf(survey, eavesOf(survey, walls))]) {
    cuts[indexOf(column)] = Math.min(cuts[indexOf(column)]!, cut);
  }
  return { region, walls: count };
}

/** A wall is cut where the ceiling beside it is. Doors and windows count as wall, and so keep their lintels. */
function wallsOf({ columns, parts, floors, ceilings }: Survey, edge: readonly number[]): Map<number, Wall> {
  const walls = new Map<number, Wall>();
  for (const steps of [STEPS, CORNERS]) {
    const beside = new Set(walls.keys());
    for (const from of edge) {
      const [floor, cut] = [floors[from]!, ceilings[from]!];
      for (const step of steps) {
        const column = from + step;
        const blocks = parts[column] === Part.OPENING || (parts[column] === Part.NONE && columns.ceiling(column, floor) < cut);
        const along = (step + SPAN / 2) >> 9;
        const inCorner = steps === STEPS || (beside.has(from + along * SPAN) && beside.has(column - along * SPAN));
        if (!blocks || !inCorner || beside.has(column)) continue;
        if (cut < (walls.get(column)?.cut ?? Infinity)) walls.set(column, { cut, floor });
      }
    }
  }
  return walls;
}

/** What is solid between two stretches of wall is wall too, such as the wall behind a chimney breast. */
function closeGaps({ columns, parts }: Survey, walls: Map<number, Wall>): void {
  for (const [from, wall] of [...walls]) {
    for (const step of [1, SPAN]) {
      let end = from + step;
      while (end <= from + step * WIDEST_GAP && parts[end] === Part.NONE && !walls.has(end) && columns.solid(end, wall.cut - 1)) end += step;
      if (walls.has(end)) for (let column = from + step; column < end; column += step) walls.set(column, wall);
    }
  }
}

/** The walls, and the overhangs beyond them that would otherwise be left floating. */
function eavesOf({ columns, parts }: Survey, walls: ReadonlyMap<number, Wall>): Map<number, Wall> {
  const all = new Map(walls);
  for (const [from, { floor }] of walls) {
    for (const step of STEPS) {
      const overhang: [number, Wall][] = [];
      for (let column = from + step; overhang.length <= DEEPEST_EAVE && parts[column] === Part.NONE && !walls.has(column); column += step) {
        const cut = columns.ceiling(column, floor + 1);
        if (cut > floor + HIGHEST_EAVE) for (const [eave, wall] of overhang) all.set(eave, wall);
        if (cut > floor + HIGHEST_EAVE || cut === floor + 1) break;
        overhang.push([column, { cut, floor }]);
      }
    }
  }
  return all;
}

/** The insides of pillars and the like: solid columns that the room goes all round. */
function islandsOf({ columns, parts }: Survey, walls: ReadonlyMap<number, Wall>, area: Record<'minX' | 'maxX' | 'minZ' | 'maxZ', number>) {
  const beyond = (column: number) => (column & (SPAN - 1)) <= area.minX || (column & (SPAN - 1)) >= area.maxX || column >> 9 <= area.minZ || column >> 9 >= area.maxZ;
  const seen = new Set<number>();
  const islands: [number, Wall][] = [];
  for (const [first, wall] of walls) {
    if (seen.has(first) || beyond(first) || parts[first] !== Part.NONE) continue;
    const island = new Map([[first, wall]]);
    let enclosed = true;
    for (const [column, inherited] of island) {
      seen.add(column);
      if (beyond(column)) enclosed = false;
      else {
        for (const step of STEPS) {
          const next = column + step;
          const solid = parts[next] === Part.NONE && !island.has(next) && (walls.has(next) || columns.solid(next, inherited.cut - 1));
          if (solid) island.set(next, walls.get(next) ?? inherited);
        }
      }
    }
    if (enclosed) islands.push(...island);
  }
  return islands;
}
