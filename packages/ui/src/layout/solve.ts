import { clamp } from '@gable/core';
import type { Place } from '../api.ts';
import type { Size } from '../overlay.ts';
import { type Rect, without } from './rooms.ts';

/** Something to be laid out. */
export interface Box {
  readonly place: Place;
  /** Whether it may be cut short, and scroll. */
  readonly scrolls: boolean;
  /** Its size under these limits, of which `Infinity` is none. What cannot shrink so far gives a larger size. */
  sizeWithin(limit: Size): Size;
}

/** Where a box goes, and the limits under which it has that size. */
export interface Spot extends Rect {
  readonly limit: Size;
}

export const UNLIMITED: Size = { width: Infinity, height: Infinity };

/** Pixels below which nothing is squeezed, since it would be of no use. */
const LEAST_WIDTH = 220;
const LEAST_HEIGHT = 88;
/** What a spot costs is counted in pixels of moving up or down. Panels stack, so moving sideways costs more. */
const SIDEWAYS_COST = 1.5;
/** The cost of losing all of the width, and of having all of the height scrolled away. */
const NARROWING_COST = 400;
const SCROLLING_COST = 800;
/** When tall panels leave no room for the rest, each is held to the next of these shares of the height. */
const HEIGHT_SHARES = [1, 0.5, 0.25];

/** How far along an axis a place is, from 0 to 1. */
function shareOf(place: Place, start: string, end: string): number {
  if (place.includes(start)) return 0;
  return place.includes(end) ? 1 : 0.5;
}

/** Where something of that size goes when nothing is in its way. */
export const wantedBy = (place: Place, { width, height }: Size, area: Size) => ({
  x: Math.round((area.width - width) * shareOf(place, 'left', 'right')),
  y: Math.round((area.height - height) * shareOf(place, 'top', 'bottom')),
});

/** The spot in one room that is nearest to a box's place, unless the box does not fit there. */
function spotIn(room: Rect, box: Box, area: Size, tallest: number): (Spot & { cost: number }) | undefined {
  const natural = box.sizeWithin(UNLIMITED);
  if (room.width < Math.min(natural.width, LEAST_WIDTH)) return undefined;
  if (room.height < Math.min(natural.height, LEAST_HEIGHT)) return undefined;

  let limit = natural.width > room.width ? { width: room.width, height: Infinity } : UNLIMITED;
  const wholeHeight = box.sizeWithin(limit).height;
  const mostHeight = Math.min(room.height, tallest);
  if (box.scrolls && wholeHeight > mostHeight) limit = { width: room.width, height: mostHeight };
  const { width, height } = box.sizeWithin(limit);
  if (width > room.width || height > room.height) return undefined;

  const wanted = wantedBy(box.place, { width, height }, area);
  const x = clamp(wanted.x, room.x, room.x + room.width - width);
  const y = clamp(wanted.y, room.y, room.y + room.height - height);
  // A box that only narrows has not moved, so this counts how far it sticks out of its usual span.
  const usualLeft = wantedBy(box.place, natural, area).x;
  const sideways = Math.max(0, usualLeft - x, x + width - usualLeft - natural.width);
  const moving = sideways * SIDEWAYS_COST + Math.abs(y - wanted.y);
  const narrowing = Math.max(0, 1 - width / natural.width) * NARROWING_COST;
  const scrolling = (1 - height / wholeHeight) * SCROLLING_COST;
  return { x, y, width, height, limit, cost: moving + narrowing + scrolling };
}

/** Gives each box in turn the best spot that is still free. Returns nothing if one of them finds none. */
export function placeInTurn<B extends Box>(boxes: readonly B[], area: Size, share: number): Map<B, Spot> | undefined {
  const tallest = Math.max(LEAST_HEIGHT, Math.floor(area.height * share));
  const spots = new Map<B, Spot>();
  let rooms = [{ x: 0, y: 0, ...area }];
  for (const box of boxes) {
    const candidates = rooms.flatMap((room) => spotIn(room, box, area, tallest) ?? []);
    const [best] = candidates.sort((a, b) => a.cost - b.cost);
    if (!best) return undefined;
    spots.set(box, best);
    rooms = without(rooms, best);
  }
  return spots;
}

/** Spots for all of the boxes, of which no two overlap, or nothing if they do not fit. Earlier boxes choose first. */
export function placeAll<B extends Box>(boxes: readonly B[], area: Size): Map<B, Spot> | undefined {
  for (const share of HEIGHT_SHARES) {
    const spots = placeInTurn(boxes, area, share);
    if (spots) return spots;
  }
  return undefined;
}

/** Spots for as many boxes as fit. `byNeed` lists the same boxes, with those first that must not be left out. */
export function placeMost<B extends Box>(boxes: readonly B[], byNeed: readonly B[], area: Size): Map<B, Spot> {
  let spots = new Map<B, Spot>();
  for (const next of byNeed) {
    const tried = boxes.filter((box) => box === next || spots.has(box));
    spots = placeAll(tried, area) ?? spots;
  }
  return spots;
}
