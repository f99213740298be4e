/** From a surveyed room to the height at which each column is cut: the room's own, its walls, eaves and solid islands. */
import type { Vec3 } from '@gable/core';
import { SKY, SPAN, xOf, zOf } from './columns.ts';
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
  const { columns, found } = survey;
  const area = areaOf(survey);
  const { minX, minY, minZ, maxX, maxY, maxZ } = area;
  const bounds = {
    min: [columns.x0 + minX, minY, columns.z0 + minZ],
    max: [columns.x0 + maxX, maxY, columns.z0 + maxZ],
  } as const;
  const region = emptyRegion(bounds, { columns: found.length, truncated: survey.truncated, probe });
  const { width, cuts } = region;
  const indexOf = (column: number) => (zOf(column) - minZ + BORDER) * width + xOf(column) - minX + BORDER;

  const edge: number[] = [];
  for (let z = minZ; z <= maxZ; z++)
    copyRow(survey, z * SPAN + minX, maxX - minX + 1, region, indexOf(z * SPAN + minX), edge);
  const walls = wallsOf(survey, edge);
  const count = walls.size;
  closeGaps(survey, walls);
  const islands = survey.truncated ? [] : islandsOf(survey, walls, area);
  function cutAt({ cut }: Wall, column: number): void {
    cuts[indexOf(column)] = Math.min(cuts[indexOf(column)]!, cut);
  }
  const eaves = eavesOf(survey, walls, walls);
  // The corners of the eaves overhang no wall, only other eaves.
  for (const part of [walls, new Map(islands), eaves, eavesOf(survey, eaves, walls)]) part.forEach(cutAt);
  return { region, walls: count };
}

function areaOf({ found, floors, ceilings }: Survey) {
  const area = { minX: SPAN, minY: SKY, minZ: SPAN, maxX: 0, maxY: -SKY, maxZ: 0 };
  for (let index = 0; index < found.length; index++) {
    const column = found[index]!;
    const x = xOf(column);
    const z = zOf(column);
    if (x < area.minX) area.minX = x;
    if (x > area.maxX) area.maxX = x;
    if (z < area.minZ) area.minZ = z;
    if (z > area.maxZ) area.maxZ = z;
    if (floors[column]! < area.minY) area.minY = floors[column]!;
    if (ceilings[column]! > area.maxY) area.maxY = ceilings[column]! - 1;
  }
  return area;
}

/** Copies the room's own columns into the region, and notes those that have anything but floor beside them. */
function copyRow(
  { parts, floors, ceilings }: Survey,
  first: number,
  count: number,
  region: Region,
  index: number,
  edge: number[],
): void {
  for (let column = first; column < first + count; column++, index++) {
    if (parts[column] === Part.NONE) continue;
    region.floors[index] = floors[column]!;
    if (parts[column] === Part.OPENING) continue;
    region.cuts[index] = ceilings[column]!;
    if (parts[column - 1]! * parts[column + 1]! * parts[column - SPAN]! * parts[column + SPAN]! !== Part.FLOOR)
      edge.push(column);
  }
}

/** A wall is cut where the ceiling beside it is. Doors and windows count as wall, and so keep their lintels. */
function wallsOf({ columns, parts, floors, ceilings }: Survey, edge: readonly number[]): Map<number, Wall> {
  const walls = new Map<number, Wall>();
  for (const steps of [STEPS, CORNERS]) {
    const beside = steps === STEPS ? new Set<number>() : new Set(walls.keys());
    for (const from of edge) {
      const floor = floors[from]!;
      const cut = ceilings[from]!;
      for (const step of steps) {
        const column = from + step;
        if (parts[column] === Part.FLOOR || beside.has(column)) continue;
        const blocks =
          parts[column] === Part.OPENING || (parts[column] === Part.NONE && columns.ceiling(column, floor) < cut);
        const along = Math.round(step / SPAN);
        const inCorner = steps === STEPS || (beside.has(from + along * SPAN) && beside.has(column - along * SPAN));
        if (!blocks || !inCorner) continue;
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
      while (
        end <= from + step * WIDEST_GAP &&
        parts[end] === Part.NONE &&
        !walls.has(end) &&
        columns.solid(end, wall.cut - 1)
      )
        end += step;
      if (walls.has(end)) for (let column = from + step; column < end; column += step) walls.set(column, wall);
    }
  }
}

/** The overhangs beyond `sources` that would otherwise be left floating. */
function eavesOf(
  { columns, parts }: Survey,
  sources: ReadonlyMap<number, Wall>,
  walls: ReadonlyMap<number, Wall>,
): Map<number, Wall> {
  const eaves = new Map<number, Wall>();
  sources.forEach(({ floor }, from) => {
    for (const step of STEPS) {
      for (let depth = 0, column = from + step; depth <= DEEPEST_EAVE; depth++, column += step) {
        if (parts[column] !== Part.NONE || columns.solid(column, floor + 1) || walls.has(column)) break;
        if (columns.ceiling(column, floor + 1) <= floor + HIGHEST_EAVE) continue;
        for (let eave = from + step; eave !== column; eave += step)
          eaves.set(eave, { cut: columns.ceiling(eave, floor + 1), floor });
        break;
      }
    }
  });
  return eaves;
}

/** The insides of pillars and the like: solid columns that the room goes all round. */
function islandsOf(
  { columns, parts }: Survey,
  walls: ReadonlyMap<number, Wall>,
  area: Record<'minX' | 'maxX' | 'minZ' | 'maxZ', number>,
) {
  const beyond = (column: number) =>
    xOf(column) <= area.minX || xOf(column) >= area.maxX || zOf(column) <= area.minZ || zOf(column) >= area.maxZ;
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
          const solid =
            parts[next] === Part.NONE &&
            !island.has(next) &&
            (walls.has(next) || columns.solid(next, inherited.cut - 1));
          if (solid) island.set(next, walls.get(next) ?? inherited);
        }
      }
    }
    if (enclosed) islands.push(...island);
  }
  return islands;
}
