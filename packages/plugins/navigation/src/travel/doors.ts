import { type Registry, type Vec3 } from '@gable/core';
import { columnKey, flat } from '../area.ts';
import { doorsAt } from '../graph/moves.ts';
import type { DoorKind } from '../service.ts';
import { Section } from '../terrain/section.ts';
import { isNamed } from '../terrain/terrain.ts';
import type { Traveller } from './traveller.ts';

/** A door is opened from this many cells away. */
const ARM = 1;

/** The calls that open doors in this tick, by their columns. Two who come to one door must not open it twice. */
export type Openings = Map<number, () => unknown>;

/** Notes the shut door that is next in a character's way, if there is one. */
export function findDoor(traveller: Traveller, doors: Registry<DoorKind>, openings: Openings): void {
  const { ctx, entity, feet, progress, waypoints, view } = traveller;
  const { terrain } = view.graph;
  if (terrain.gait.doors.length === 0) return;
  const waypoint = waypoints[progress.next]!;
  const share = Math.min(ARM / flat(waypoint.x - feet.x, waypoint.z - feet.z), 1);
  const ahead = { x: feet.x + (waypoint.x - feet.x) * share, y: feet.y, z: feet.z + (waypoint.z - feet.z) * share };
  // The feet are about to be at another height before a step or a hatch.
  const soon = feet.y + Math.min(Math.max(waypoint.y - feet.y, -ARM), ARM);
  const section = new Section(terrain, feet, ahead, Math.min(feet.y, soon), Math.max(feet.y, soon));
  const inTheWay = [...doorsAt(section, feet.y), ...doorsAt(section, soon)];
  const first = inTheWay.sort((a, b) => a.from - b.from || a.top - b.top)[0]?.solid;
  if (!first) return;

  const cell: Vec3 = [Math.floor(first.x0), Math.floor(first.y0), Math.floor(first.z0)];
  const block = ctx.grid.palette.blocks[ctx.grid.get(...cell)]!;
  const door = doors.items.find((kind) => isNamed(block, kind.block) && (kind.mayOpen?.(entity) ?? true));
  const key = columnKey(cell[0], cell[2]);
  if (door && !openings.has(key)) openings.set(key, () => door.open(cell, entity));
}
