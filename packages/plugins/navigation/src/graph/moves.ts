/** Says by which move a character gets from one place to another nearby, if by any. */
import { flat } from '../area.ts';
import { FLOATING_DEPTH, type Gait } from '../gait.ts';
import { type Point, SLACK, Section } from '../terrain/section.ts';
import type { Terrain } from '../terrain/terrain.ts';
import type { Place } from './spots.ts';

/** Saved routes hold indexes into this list. A `jump` goes up onto something, and a `leap` goes over a gap. */
export const MOVES = ['walk', 'drop', 'jump', 'leap', 'climb', 'swim'] as const;
export type MoveKind = (typeof MOVES)[number];

export interface Move {
  readonly kind: MoveKind;
  /** The height that the feet must have to get across. */
  readonly level: number;
  readonly cost: number;
  /** The place that it goes to first, and how, if the move cannot be made in a straight line. */
  readonly via?: (Place & Move) | undefined;
}

/** What each move costs beyond its length, in cells of plain ground. */
const EFFORT: Record<MoveKind, number> = { walk: 0, drop: 1, jump: 2, leap: 3, climb: 0.5, swim: 0 };
const DOOR_COST = 2;
/** The cost of each cell that the feet rise or fall. */
export const HEIGHT_COST = 0.5;
/** Cells to spare under the top of a jump, and over the head of one who enters an opening from the air. */
export const MARGIN = 0.09;
/** A character is taken to keep to the ground on a fall of up to this many cells, as it does by default. */
const SNAP = 0.55;
/** The most columns that a leap spans, however well the character jumps. */
const LONGEST_LEAP = 6;

/** The most that any one move raises the feet. */
export const highestRise = ({ step, jump, height }: Gait): number => Math.max(1, jump, step + height * FLOATING_DEPTH);

export function moveOf(kind: MoveKind, a: Place, b: Place, level = b.y, doors = 0): Move {
  const way = flat(b.x - a.x, b.z - a.z) + Math.abs(b.y - a.y) * HEIGHT_COST;
  return { kind, level, cost: (way * (a.cost + b.cost)) / 2 + EFFORT[kind] + (doors > 0 ? DOOR_COST : 0) };
}

/** The doors of a section that are in the way of feet at this height. */
export function doorsAt(section: Section, y: number) {
  return section.doors.filter(({ bottom, top }) => y > bottom + SLACK && y < top - SLACK);
}

const isDiagonal = (a: Point, b: Point) => Math.min(Math.abs(b.x - a.x), Math.abs(b.z - a.z)) > 0.5;

/** The move between two places in the same column, or in columns that touch. */
export function moveBetween(terrain: Terrain, a: Place, b: Place): Move | undefined {
  const { gait } = terrain;
  const rise = b.y - a.y;
  if (rise > riseFrom(gait, a) + SLACK || -rise > fallTo(terrain, a, b) + SLACK) return undefined;

  const section = new Section(terrain, a, b, Math.min(a.y, b.y) - gait.step, a.y + highestRise(gait) + MARGIN);
  const doors = doorsAt(section, a.y).length + doorsAt(section, b.y).length;
  const isWet = a.medium === 'water' || b.medium === 'water';
  // Across a corner, it may slide past the lower of two steps.
  const isAskew = isDiagonal(a, b) && rise > gait.step + SLACK;
  if (a.onFloor && b.onFloor && !isAskew) {
    // One who falls into a dip on the way slides along its far side, and so off a floor that only its rim is on.
    const isSafe = (y: number, at: number) => y > Math.min(a.y, b.y) - SNAP || section.isFirm(y, at, 0);
    const walk = section.walk(a.y, isSafe);
    const deepest = b.medium === 'ladder' ? fallTo(terrain, a, b) : gait.drop;
    if (walk && Math.abs(walk.y - b.y) < SLACK && walk.fall <= deepest + SLACK) {
      const onLand = walk.fall > gait.step + SLACK ? 'drop' : 'walk';
      return moveOf(isWet ? 'swim' : onLand, a, b, b.y, doors);
    }
  }

  // Otherwise it goes up where it is, across at one level, and down at the other end.
  const level = section.freeFrom(Math.max(a.y, b.y));
  const kind = kindOfCrossing(terrain, section, a, b, level);
  if (!kind) return undefined;
  const walksOff = a.onFloor && level === a.y;
  return moveOf(kind, a, b, walksOff ? b.y : level, doors);
}

/** The move that gets past a thin block in two parts, each along an axis. One of them is a plain walk. */
export function sidleBetween(terrain: Terrain, a: Place, b: Place): Move | undefined {
  const aside = Math.min(Math.abs(b.x - a.x), Math.abs(b.z - a.z));
  if (!a.onFloor || !b.onFloor || aside === 0 || aside > 0.5) return undefined;
  const corners = [a.y, b.y].flatMap((y) => [
    { x: a.x, y, z: b.z },
    { x: b.x, y, z: a.z },
  ]);
  for (const { x, y, z } of corners) {
    if (terrain.costAt(x, y, z) === Infinity) continue;
    const via = { ...a, x, y, z, medium: terrain.mediumAt(x, y, z) };
    const isFirm = canStroll(terrain, a, via) || canStroll(terrain, b, via);
    const first = isFirm && moveBetween(terrain, a, via);
    const second = first && moveBetween(terrain, via, b);
    if (second) return { ...second, via: { ...via, ...first }, cost: first.cost + second.cost };
  }
  return undefined;
}

/** The most that a move from this place can raise the feet. */
function riseFrom(gait: Gait, { onFloor, medium }: Place): number {
  if (medium === 'water') return Math.max(1, gait.step + gait.height * FLOATING_DEPTH);
  // Stairs rise by two steps between one column's middle and the next.
  const onFoot = onFloor ? Math.max(gait.step * 2, Math.min(gait.step * 4, 1.5), gait.jump) : 0;
  return Math.max(onFoot, medium === 'ladder' ? 1 : 0);
}

/** The most that a move can lower the feet. Ladders and liquids are gone down a cell at a time. */
function fallTo(terrain: Terrain, a: Place, b: Place): number {
  const { drop, height } = terrain.gait;
  if (b.medium === 'ladder' && a.onFloor) {
    // A ladder breaks a fall at its top.
    return terrain.mediumAt(b.x, b.y + 0.9, b.z) === 'ladder' ? drop + 1 : Math.max(drop, 1);
  }
  if (b.medium === 'air' || (b.onFloor && b.medium === 'ladder')) return a.medium === 'air' ? drop : Math.max(drop, 1);
  const floating = height * FLOATING_DEPTH;
  const isSurface = b.medium === 'water' && terrain.depthAt(b.x, b.y, b.z) < floating + 0.1;
  return isSurface && a.medium !== 'water' ? drop + floating : 1;
}

/** Whether a climber holds a ladder, with its feet at `y`, when its rim gets to the other place's column or ledge. */
function keepsHold(terrain: Terrain, { length, barriers }: Section, a: Place, b: Place, y: number): boolean {
  // A place that is not in the middle of its column may be on the very brink of its ledge.
  const ledges = barriers.filter(({ bottom, top }) => top > a.y + SLACK && bottom < b.y - SLACK);
  const toLedge = ledges.length > 0 ? Math.min(...ledges.map(({ from }) => from)) : 0;
  const share = Math.max(length - 0.5 - terrain.gait.radius, toLedge, 0) / (length || 1);
  return terrain.touchesLadder(a.x + (b.x - a.x) * share, y, a.z + (b.z - a.z) * share);
}

/** Whether the first thing that a swimmer at the height `y` meets is a bank that takes it up to `level`. */
function leadsUpBank({ step }: Gait, section: Section, y: number, level: number): boolean {
  const low = y - MARGIN;
  const walls = section.barriers.filter(({ bottom, top }) => bottom + SLACK < low && top > y);
  if (walls.length === 0) return false;
  const at = Math.max(Math.min(...walls.map(({ from }) => from)), 0);
  const ledge = section.freeFrom(low, at, at + SLACK);
  // The haul ends on top of that bank, as on the lower of two at a corner. The rest must be a step.
  return level - ledge <= step + SLACK && section.roofOver(y, 0, at - SLACK) > ledge - SLACK;
}

function kindOfCrossing(terrain: Terrain, section: Section, a: Place, b: Place, level: number): MoveKind | undefined {
  const { gait } = terrain;
  const { length } = section;
  const lift = level - a.y;
  const isOpen = section.roofOver(a.y, 0, 0) > level - SLACK && section.roofOver(b.y, length, length) > level - SLACK;
  if (!isOpen || level - b.y > fallTo(terrain, a, b) + SLACK) return undefined;
  const walksOff = a.onFloor && lift < SLACK;
  if (!walksOff && length > 0 && section.roofOver(level) < level + MARGIN) return undefined;

  if (a.medium === 'water') {
    const staysAfloat = lift < SLACK || (b.medium === 'water' && level - b.y < SLACK && lift <= 1 + SLACK);
    const hasBank = leadsUpBank(gait, section, a.y, level) && !section.isBarred(a.y, level);
    // A ladder takes a swimmer up instead of the bank, and may end too soon.
    const isLetDown = keepsHold(terrain, section, a, b, a.y + 0.2) && !keepsHold(terrain, section, a, b, level - 0.3);
    // It would slide round the corner of something that is only on its way, and not be taken over it.
    const slidesPast = isDiagonal(a, b) && level - b.y > gait.step + SLACK;
    const getsOut = hasBank && !isLetDown && !slidesPast && lift <= gait.step + gait.height * FLOATING_DEPTH + SLACK;
    return staysAfloat || getsOut ? 'swim' : undefined;
  }
  if (walksOff) {
    if (b.medium === 'water') return 'swim';
    return b.medium === 'ladder' && !b.onFloor ? 'climb' : undefined;
  }
  if (a.medium === 'ladder' && lift <= 1 + SLACK && keepsHold(terrain, section, a, b, a.y)) return 'climb';
  if (!a.onFloor || lift > gait.jump - MARGIN) return undefined;
  if (b.medium === 'water') return 'swim';
  if (!b.onFloor) return 'climb';
  return fallsShort(gait, section, a.y, level) ? undefined : 'jump';
}

/** Whether a roof ends a jump from the height `y` so soon that it comes down in a gap before its ledge. */
function fallsShort(gait: Gait, section: Section, y: number, level: number): boolean {
  const apex = section.roofOver(level) - y;
  if (apex >= gait.jump) return false;
  const reach = carry(gait, apex, level - y);
  return reach < section.length && section.floorUnder(level, reach) < y - SLACK;
}

/** How far a standing jump carries a character that rises by `apex` and lands `rise` above where it took off. */
function carry(gait: Gait, apex: number, rise: number): number {
  const { jump } = gait;
  return flownIn(gait, timeToFall(gait, jump) - timeToFall(gait, jump - apex) + timeToFall(gait, apex - rise));
}

const timeToFall = ({ gravity }: Gait, height: number) => Math.sqrt((2 * height) / gravity);

function flownIn({ speed, airAcceleration }: Gait, time: number): number {
  const gathering = Math.min(time, speed / airAcceleration);
  return airAcceleration * gathering * (time - gathering / 2);
}

/** Whether a leap rises in front of a roof, is held at its side until it is low enough again, and so falls short. */
function isHeldBack(gait: Gait, { barriers, length }: Section, a: Point, b: Point): boolean {
  const toTop = timeToFall(gait, gait.jump);
  const flight = flownIn(gait, toTop + timeToFall(gait, a.y + gait.jump - b.y));
  return barriers.some(({ from, bottom }) => {
    const excess = a.y + gait.jump - bottom;
    if (excess <= 0 || bottom < Math.max(a.y, b.y)) return false;
    const aboveRoof = timeToFall(gait, excess);
    if (from <= flownIn(gait, toTop - aboveRoof)) return false;
    const lost = Math.max(flownIn(gait, toTop + aboveRoof) - from, 0);
    return flight - lost < length - SHORTFALL;
  });
}

/** How short of a spot a leap may fall, and still have the floor well under it. */
const SHORTFALL = 0.3;
/** A leap lands at most this far below its start. */
export const LEAP_DROP = 2;

/** The most columns that a leap of this gait spans. It is below 2 if it cannot leap. */
export function longestLeap(gait: Gait): number {
  if (gait.jump === 0) return 0;
  return Math.min(Math.floor(carry(gait, gait.jump, -LEAP_DROP) + SHORTFALL), LONGEST_LEAP);
}

/** The leap from one floor to another, if the character makes it from a standstill. */
export function leapBetween(terrain: Terrain, a: Place, b: Place): Move | undefined {
  const { gait } = terrain;
  const rise = b.y - a.y;
  const isDry = ({ x, y, z, onFloor }: Place) => onFloor && terrain.depthAt(x, y, z) === 0;
  if (rise > gait.jump - MARGIN || -rise > Math.min(LEAP_DROP, gait.drop)) return undefined;
  if (a.medium !== 'air' || !isDry(a) || !isDry(b)) return undefined;

  const level = Math.max(a.y, b.y);
  const section = new Section(terrain, a, b, Math.min(a.y, b.y), a.y + gait.jump);
  const { length } = section;
  if (section.freeFrom(level) > level || section.doors.length > 0) return undefined;
  // Up to where the far side begins, the way must be free from the height of the take-off.
  const gap = Math.max(length - 1 - gait.radius, 0);
  if (section.freeFrom(a.y, 0, gap) > a.y || section.roofOver(b.y, length, length) < level) return undefined;
  const apex = Math.min(gait.jump, section.roofOver(level) - a.y, section.roofOver(a.y, 0, gap) - a.y);
  if (apex < Math.max(rise, 0) + MARGIN || carry(gait, apex, rise) < length - SHORTFALL) return undefined;
  // A roof over the take-off keeps it low enough from the start.
  if (section.roofOver(a.y, 0, 0) > a.y + apex + SLACK && isHeldBack(gait, section, a, b)) return undefined;
  // Under a low roof it may come down again before it has left its own floor.
  if (rise < 0 && section.floorUnder(a.y, carry(gait, apex, 0)) > a.y - SLACK) return undefined;
  return crossesMedium(terrain, a, b, level, apex) ? undefined : moveOf('leap', a, b, a.y + gait.jump);
}

/** A ladder or a liquid on the way would slow a leap. */
function crossesMedium(terrain: Terrain, a: Point, b: Point, level: number, apex: number): boolean {
  const samples = Math.ceil(flat(b.x - a.x, b.z - a.z) * 2);
  for (let sample = 1; sample < samples - 1; sample++) {
    const x = a.x + ((b.x - a.x) * sample) / samples;
    const z = a.z + ((b.z - a.z) * sample) / samples;
    const slows = (y: number) => terrain.mediumAt(x, y, z) !== 'air' || terrain.depthAt(x, y, z) > 0;
    if (slows(level) || slows(a.y + apex)) return true;
  }
  return false;
}

/**
 * Whether a character can walk straight from one point to another, however far apart, without a care: the floor is firm
 * all the way, no fall is more than a step, and no ground costs more than that at the ends.
 */
export function canStroll(terrain: Terrain, a: Point, b: Point, tolerance = SLACK): boolean {
  return strolls(terrain, a, b, tolerance, () => true);
}

/** Whether it can stroll there at full speed. It takes no step while it is in the air, so it must land before each. */
export function canHurry(terrain: Terrain, a: Point, b: Point): boolean {
  const { speed, gravity } = terrain.gait;
  let feet = a.y;
  let lands = 0;
  return strolls(terrain, a, b, SLACK, (y, at) => {
    if (y > feet + SLACK && at < lands) return false;
    if (feet - y > SNAP) lands = Math.max(lands, at) + speed * Math.sqrt((2 * (feet - y)) / Math.max(gravity, SLACK));
    feet = y;
    return true;
  });
}

function strolls(
  terrain: Terrain,
  a: Point,
  b: Point,
  tolerance: number,
  accepts: (y: number, at: number) => boolean,
): boolean {
  const { step } = terrain.gait;
  const section = new Section(terrain, a, b, Math.min(a.y, b.y) - step, Math.max(a.y, b.y) + step);
  const dearest = Math.max(terrain.costAt(a.x, a.y, a.z), terrain.costAt(b.x, b.y, b.z));
  const walk = section.walk(a.y, (y, at) => {
    const share = at / (section.length || 1);
    const x = a.x + (b.x - a.x) * share;
    const z = a.z + (b.z - a.z) * share;
    const isClear = terrain.costAt(x, y, z) <= dearest && terrain.mediumAt(x, y, z) !== 'water';
    return isClear && section.isFirm(y, at, step) && accepts(y, at);
  });
  return walk !== undefined && Math.abs(walk.y - b.y) < tolerance && walk.fall <= step + SLACK;
}
