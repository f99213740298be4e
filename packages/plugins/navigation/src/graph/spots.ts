/** Finds the places in a column of cells where a character can stand, float or hang. */
import { FLOATING_DEPTH } from '../gait.ts';
import { type Point, SLACK, Section } from '../terrain/section.ts';
import type { Medium, Terrain } from '../terrain/terrain.ts';

/** A place where a character is, with what holds it up there. */
export interface Place extends Point {
  readonly onFloor: boolean;
  readonly medium: Medium;
  readonly cost: number;
}

/** A place that routes lead through. */
export interface Spot extends Place {
  readonly cellX: number;
  readonly cellZ: number;
  /** Whether it is in the middle of a column of whole cubes, and the character fits inside that column. */
  readonly isPlain: boolean;
  /** Whether it is one of those that only a close search uses. */
  readonly isEdge?: boolean;
  /** How high the feet can rise from a plain spot. It is known only up to a step above the band. */
  readonly roof: number;
}

/** A column's spots are found for this many cells of height at a time. */
export const BAND = 8;
/** How much lower the floor under a character's middle may be than the edge or the slope that it rests on. */
const LEDGE = 0.5;

/** Where in a column a character stands. One that is two cells wide stands on a corner, so it fits a gap of two. */
export const middleOf = (radius: number): number => (Math.ceil(radius * 2) % 2 === 1 ? 0.5 : 0);

export function spotsIn(terrain: Terrain, cellX: number, cellZ: number, band: number): Spot[] {
  const { radius, height, step } = terrain.gait;
  const middle = middleOf(radius);
  const low = band * BAND;
  const spots: Spot[] = [];
  const sectionAt = (point: Point) => new Section(terrain, point, point, low - 1, low + BAND + step + 1);
  const centre = { x: cellX + middle, y: low, z: cellZ + middle };
  const section = sectionAt(centre);

  function add({ x, z }: Point, y: number, onFloor: boolean): void {
    if (y < low || y >= low + BAND) return;
    const cost = terrain.costAt(x, y, z);
    const medium = terrain.mediumAt(x, y, z);
    const isHeld = onFloor || medium !== 'air';
    const isNew = !spots.some((spot) => spot.x === x && spot.z === z && Math.abs(spot.y - y) < 0.1);
    if (cost === Infinity || !isHeld || !isNew) return;
    const isPlain = section.isPlain && radius <= 0.5 && medium !== 'ladder';
    spots.push({ x, y, z, cellX, cellZ, onFloor, medium, cost, isPlain, roof: section.roofOver(y) });
  }

  for (const y of floorsOf(section)) add(centre, y, true);
  for (const y of holdsAt(terrain, centre, section)) add(centre, y, false);

  // The middle may be taken by a thin block or by the edge of a platform, with room beside it.
  const flush = Math.ceil(radius * 2) / 2 - radius;
  for (const [sideX, sideZ] of SIDES) {
    const aside = (by: number) => ({ x: centre.x + sideX * by, y: low, z: centre.z + sideZ * by });
    const corner = { x: centre.x + (sideX - sideZ) / 2, y: low, z: centre.z + (sideZ + sideX) / 2 };
    const found: number[] = [];
    for (const point of section.isPlain ? [] : [...[flush, 0.25, 0.5].map(aside), corner]) {
      for (const y of floorsOf(sectionAt(point))) {
        const isWanted = section.freeFrom(y) >= y + LEDGE || isRim(section, y);
        if (!isWanted || isAtWatersEdge(terrain, point, y) || found.includes(y)) continue;
        found.push(y);
        add(point, y, true);
      }
    }
    // A ladder that is solid is climbed from the next column, by leaning on it.
    const leaning = aside(flush);
    const wall = aside(flush + radius + 0.5);
    if (!terrain.hasSolidLadder(wall.x, wall.z, low, low + BAND + height)) continue;
    for (const y of holdsAt(terrain, leaning, sectionAt(leaning))) {
      const isNeeded = terrain.mediumAt(centre.x, y, centre.z) === 'air';
      if (isNeeded && terrain.hasSolidLadder(wall.x, wall.z, y, y + height)) add(leaning, y, false);
    }
  }
  return spots;
}

/** The edges and the corner that belong to a column, as offsets from its middle. The others belong to its neighbours. */
const EDGES = [
  [0.5, 0],
  [0, 0.5],
  [0.5, 0.5],
] as const;
/** How far from the water's edge a character stands, so that it is sure to be on one side. */
const DRY_MARGIN = 0.15;

/** The floors half way between a column's middle and its neighbours'. Only a close search uses them. */
export function edgesIn(terrain: Terrain, cellX: number, cellZ: number, band: number): Spot[] {
  const { radius, step } = terrain.gait;
  const low = band * BAND;
  const spots: Spot[] = [];
  const sectionAt = (point: Point) => new Section(terrain, point, point, low - 1, low + BAND + step + 1);
  for (const [dx, dz] of EDGES) {
    const edge = { x: cellX + middleOf(radius) + dx, y: low, z: cellZ + middleOf(radius) + dz };
    const section = sectionAt(edge);
    for (const y of floorsOf(section)) {
      if (y < low || y >= low + BAND || (section.isPlain && isOpenGround(terrain, edge, y))) continue;
      const isSure = (point: Point) => !isAtWatersEdge(terrain, point, y);
      const isDry = (point: Point) => terrain.mediumAt(point.x, y, point.z) !== 'water';
      const isAshore = (point: Point) => isSure(point) && isDry(point) && floorsOf(sectionAt(point)).includes(y);
      const point = isSure(edge) ? edge : pointsRound(edge).find(isAshore);
      if (!point) continue;
      const { x, z } = point;
      // One who stands on an edge touches the ground on every side of it.
      const cost = Math.max(...pointsRound(edge).map((side) => terrain.costAt(side.x, y, side.z)));
      if (cost === Infinity) continue;
      const medium = terrain.mediumAt(x, y, z);
      spots.push({ x, y, z, cellX, cellZ, onFloor: true, medium, cost, isPlain: false, isEdge: true, roof: y });
    }
  }
  return spots;
}

/** Whether there is dry floor on all sides of an edge. The middles of the columns then serve as well as it does. */
function isOpenGround(terrain: Terrain, edge: Point, y: number): boolean {
  return pointsRound(edge).every(({ x, z }) => terrain.isWall(x, y - 0.5, z) && terrain.mediumAt(x, y, z) === 'air');
}

function pointsRound({ x, y, z }: Point): Point[] {
  const offsets = [...SIDES, ...SIDES.map(([dx, dz]) => [dx - dz, dx + dz] as const)];
  return offsets.map(([dx, dz]) => ({ x: x + dx * DRY_MARGIN, y, z: z + dz * DRY_MARGIN }));
}

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const;

/** Whether a character that is a hair off a point may swim where it was meant to stand, or the other way round. */
function isAtWatersEdge(terrain: Terrain, { x, z }: Point, y: number): boolean {
  const isWet = (dx: number, dz: number) => terrain.mediumAt(x + dx * 0.1, y, z + dz * 0.1) === 'water';
  return SIDES.some(([dx, dz]) => isWet(dx - dz, dx + dz) !== isWet(0, 0));
}

/** Whether the feet would rest at this height on the character's rim alone. */
const isRim = (section: Section, y: number) => section.floorUnder(y, 0) === y && !section.isFirm(y, 0, LEDGE);

/** The heights at which a character can stand at a point, lowest first. */
function floorsOf(section: Section): number[] {
  const floors: number[] = [];
  for (const { top, solid } of section.barriers) {
    const isFree = solid.kind !== 'steep' && section.freeFrom(top) === top;
    if (isFree && !floors.includes(top) && section.isFirm(top, 0, LEDGE)) floors.push(top);
  }
  return floors.sort((a, b) => a - b);
}

/** The free heights at which a ladder or a liquid may hold a character: each whole one, and where it floats. */
function holdsAt(terrain: Terrain, { x, y: low, z }: Point, section: Section): number[] {
  const floating = terrain.gait.height * FLOATING_DEPTH;
  const heights: number[] = [];
  for (let y = low; y < low + BAND; y++) {
    if (section.freeFrom(y) !== y) continue;
    const isAfloat = terrain.depthAt(x, y, z) >= floating;
    if (isAfloat || terrain.mediumAt(x, y, z) === 'ladder') heights.push(y);
  }
  for (let surface = Math.ceil(low + floating); surface < low + BAND + floating; surface++) {
    const y = surface - floating;
    if (Math.abs(terrain.depthAt(x, y, z) - floating) < SLACK && section.freeFrom(y) === y) heights.push(y);
  }
  return heights;
}
