/** The characters round one that is about to move, and who has the right of way. */
import { type Vec3, mix } from '@gable/core';
import { SLACK } from '../collision/obstacle.ts';
import type { Occupant } from '../scene/occupant.ts';
import type { Turn } from '../turn.ts';

/** Another character, as one of them sees it. */
export interface Neighbour {
  readonly other: Occupant;
  /** The unit direction to it. */
  readonly x: number;
  readonly z: number;
  /** Cells between the two. It is negative where they overlap. */
  readonly gap: number;
  /** The unit direction that it is steered in, or 0, 0. */
  readonly wayX: number;
  readonly wayZ: number;
}

/** A unit direction as seen from above, or 0, 0. */
export interface Way {
  readonly x: number;
  readonly z: number;
}

/** Two ways are opposite where the cosine between them is below this. */
export const OPPOSITE = -0.7;
/** Of two who meet head on, the one whose way is nearer to this goes first. No usual corridor lies across it. */
const FAVOURED: Way = { x: 0.92, z: 0.39 };

export const NOWHERE: Way = { x: 0, z: 0 };

export function wayOf(x: number, z: number): Way {
  const size = Math.sqrt(x * x + z * z);
  return size > 1e-6 ? { x: x / size, z: z / size } : NOWHERE;
}

/** Those who are level with the character and within `sight` cells of it, oldest first. */
export function neighboursOf({ scene, self, tuning }: Turn, feet: Vec3, sight: number): Neighbour[] {
  const { steerX, steerZ } = scene.characters;
  const reach = tuning.radius + sight;
  const area = { minX: feet[0] - reach, minZ: feet[2] - reach, maxX: feet[0] + reach, maxZ: feet[2] + reach };
  const layers = scene.layersMeeting(tuning.layer);
  const neighbours: Neighbour[] = [];
  for (const other of scene.charactersNear(area)) {
    if (other === self || !other.isUpright) continue;
    const isLevel = Math.abs(other.y - feet[1] - tuning.height / 2) < other.half[1] + tuning.height / 2 - SLACK;
    const dx = other.x - feet[0];
    const dz = other.z - feet[2];
    const distance = Math.sqrt(dx * dx + dz * dz);
    const gap = distance - tuning.radius - other.half[0];
    if (!isLevel || gap >= sight || !scene.isSolid(other, layers)) continue;
    const way = other.standing.wavering > 0 ? NOWHERE : wayOf(steerX[other.index]!, steerZ[other.index]!);
    const to = distance > 1e-6 ? { x: dx / distance, z: dz / distance } : partingOf(self, other);
    neighbours.push({ other, x: to.x, z: to.z, gap, wayX: way.x, wayZ: way.z });
  }
  return neighbours;
}

/** Two on the very same spot part in a direction that differs from one pair to the next. */
function partingOf(self: Occupant, other: Occupant): Way {
  const bits = mix(self.entity + other.entity);
  const sign = self.entity < other.entity ? 1 : -1;
  return wayOf(sign * ((bits & 255) - 127.5), sign * (((bits >> 8) & 255) - 127.5));
}

export const isWalking = ({ wayX, wayZ }: Neighbour): boolean => wayX !== 0 || wayZ !== 0;

/**
 * Whether a character that is steered along `way` must make room for this neighbour. Of two walkers, exactly one does.
 * That is the one behind, so a crowd that makes for one place is ordered by distance and its front is never held up.
 * `byTicket` overrules that, unless it is 0.
 */
export function yieldsTo(self: Occupant, way: Way, neighbour: Neighbour, byTicket: number): boolean {
  const { other, x, z, wayX, wayZ } = neighbour;
  if (way === NOWHERE) return isWalking(neighbour) || other.yields === 'always';
  if (!isWalking(neighbour)) return false;
  if (other.isPlayer) return self.yields === 'always';
  if (other.yields === 'never') return true;
  if (byTicket !== 0) return byTicket > 0;

  const isHeadOn = way.x * wayX + way.z * wayZ < OPPOSITE;
  const lead = isHeadOn
    ? (wayX - way.x) * FAVOURED.x + (wayZ - way.z) * FAVOURED.z
    : (wayX + way.x) * x + (wayZ + way.z) * z;
  return Math.abs(lead) > 1e-9 ? lead > 0 : other.entity < self.entity;
}
