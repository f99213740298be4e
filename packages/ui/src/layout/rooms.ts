import { clamp } from '@gable/core';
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

/** The nearest spot to `wanted` in any of the rooms. Where none is large enough, it stays. */
export function nearestFree(rooms: readonly Rect[], wanted: Rect): Rect {
  const { width, height } = wanted;
  const distance = ({ x, y }: Rect) => Math.hypot(x - wanted.x, y - wanted.y);
  const spots = rooms
    .filter((room) => room.width >= width && room.height >= height)
    .map((room) => ({
      x: clamp(wanted.x, room.x, room.x + room.width - width),
      y: clamp(wanted.y, room.y, room.y + room.height - height),
      width,
      height,
    }));
  return spots.sort((a, b) => distance(a) - distance(b))[0] ?? wanted;
}
