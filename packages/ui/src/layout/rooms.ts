import type { Size } from '../overlay.ts';

/** In CSS pixels, from the top left of the area that panels may use. */
export interface Rect extends Size {
  x: number;
  y: number;
}

/** Pixels between two panels. */
export const GAP = 8;

const holds = (outer: Rect, inner: Rect) =>
  outer.x <= inner.x &&
  outer.y <= inner.y &&
  outer.x + outer.width >= inner.x + inner.width &&
  outer.y + outer.height >= inner.y + inner.height;

/** What is left of a room on each side of `used`. The parts overlap at their corners. */
function around(room: Rect, used: Rect): Rect[] {
  const left = used.x - GAP;
  const top = used.y - GAP;
  const right = used.x + used.width + GAP;
  const bottom = used.y + used.height + GAP;
  const roomRight = room.x + room.width;
  const roomBottom = room.y + room.height;
  if (left >= roomRight || right <= room.x || top >= roomBottom || bottom <= room.y) return [room];
  const parts = [
    { ...room, y: bottom, height: roomBottom - bottom },
    { ...room, height: top - room.y },
    { ...room, x: right, width: roomRight - right },
    { ...room, width: left - room.x },
  ];
  return parts.filter(({ width, height }) => width > 0 && height > 0);
}

/** Free space is kept as rooms: the largest empty rectangles. This gives those that remain once `used` is taken. */
export function without(rooms: readonly Rect[], used: Rect): Rect[] {
  let largest: Rect[] = [];
  for (const part of rooms.flatMap((room) => around(room, used))) {
    if (largest.some((other) => holds(other, part))) continue;
    largest = [...largest.filter((other) => !holds(part, other)), part];
  }
  return largest;
}
