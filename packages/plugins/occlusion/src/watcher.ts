import { type Box, type Vec3, add, grow, length, overlaps, regionOf } from '@gable/core';
import { isNear } from './region.ts';
import type { Room } from './room.ts';

/** How far clear of a room someone must be before it closes. */
const CLEAR = 1;
/** How far round a room its doors and walls were looked at. */
const READ_AROUND = 20;

/** `indoors` says that the feet are within a room that was too large to find whole. */
export type Find = (feet: Vec3, indoors: boolean) => Generator<void, Room | null>;

/** The rooms that are open for one entity. */
export class Watcher {
  /** The room that it is in or has only just left; and the one before, until it is clear of that. */
  rooms: Room[] = [];
  /** The room that events have said it is in. A doorway is no room of its own. */
  inside: Room | undefined;
  lookedFrom: Vec3 | undefined;
  /** Something that the last look read has changed. */
  stale = true;
  height = 0;

  hasMoved(feet: Vec3, threshold: number): boolean {
    const distance = this.lookedFrom ? length(add(feet, this.lookedFrom, -1)) : Infinity;
    return distance > 0 && distance >= threshold;
  }

  /** Whether the last look may have read a cell of any of these boxes. */
  hasRead(boxes: readonly Box[]): boolean {
    const spots = [
      ...this.rooms.map(({ region }) => region.bounds),
      ...(this.lookedFrom ? [{ min: this.lookedFrom, max: this.lookedFrom }] : []),
    ];
    const anyHeight = ({ min, max }: Box): Box => ({
      min: [min[0], -Infinity, min[2]],
      max: [max[0], Infinity, max[2]],
    });
    const read = spots.map((spot) => anyHeight(grow(spot, READ_AROUND)));
    return boxes.some((cells) => read.some((area) => overlaps(area, regionOf(cells))));
  }

  *look(feet: Vec3, find: Find): Generator<void, void> {
    const { stale } = this;
    this.stale = false;
    this.lookedFrom = feet;
    const indoors = this.rooms.some(
      ({ region, fromDoorway }) => region.truncated && !fromDoorway && isNear(region, feet, 0),
    );
    const now = yield* find(feet, indoors);
    const kept: Room[] = [];
    for (const old of this.rooms) {
      const [from] = old.region.probe;
      const door = [Math.floor(from[0]) + 0.5, feet[1], Math.floor(from[2]) + 0.5] as const;
      const lingers = old.fromDoorway
        ? !now?.fromDoorway && length(add(feet, door, -1)) <= CLEAR + 0.5 && isNear(old.region, feet, CLEAR)
        : isNear(old.region, feet, CLEAR) &&
          !(now && isNear(now.region, from, 0)) &&
          !(now && isNear(old.region, feet, 0));
      if (!lingers) continue;
      const room = stale ? yield* find(from, false) : old;
      if (room) kept.push(room);
    }
    this.rooms = [...(now ? [now] : []), ...kept].slice(0, 2);
  }

  /** Brings `inside` up to date, and returns the room left and the room entered. */
  crossing(): [left: Room | undefined, entered: Room | undefined] {
    const [now] = this.rooms;
    const { inside } = this;
    if (now?.fromDoorway) return [undefined, undefined];
    this.inside = now;
    const same =
      now && inside && now.zone === inside.zone && (now.zone !== null || isNear(inside.region, now.region.probe[0], 0));
    return same ? [undefined, undefined] : [inside, now];
  }
}
