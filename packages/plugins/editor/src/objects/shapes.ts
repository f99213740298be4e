/** Where a marker is and how large, and the marker as it is after a move, a turn or a change of size. */
import {
  AXES,
  type Box,
  GableError,
  type Marker,
  type Quat,
  type Ray,
  type Values,
  type Vec3,
  ZERO,
  add,
  check,
  clamp,
  normalize,
  regionOf,
  rotate,
  scale,
  turn,
  unrotate,
  vec,
} from '@gable/core';
import type { Kind } from './kinds.ts';

export const LEAST_SCALE = 0.05;
export const MOST_SCALE = 100;
const SMALL: Box = { min: [-0.3, 0, -0.3], max: [0.3, 0.6, 0.3] };

/** A box that is turned about `origin`, and measured from there. */
export interface Body extends Box {
  readonly origin: Vec3;
  readonly rotation: Quat;
}

/** Sums of fractions would else store numbers such as 0.30000000000000004. Adding 0 turns -0 into 0. */
export const tidy = (amount: number): number => Math.round(amount * 1e4) / 1e4 + 0;

const isRecord = (data: unknown): data is Values => typeof data === 'object' && data !== null && !Array.isArray(data);

export const dataOf = ({ data }: Marker): Values => (isRecord(data) ? data : {});

/** A value of `undefined` takes its field out. */
export function withData(marker: Marker, values: Values): Marker {
  const { data: old, ...rest } = marker;
  if (old !== undefined && old !== null && !isRecord(old))
    throw new GableError('Its data is not an object, so it has no fields. Change its data as JSON first.');
  const entries = Object.entries({ ...old, ...values }).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? { ...rest, data: Object.fromEntries(entries) } : rest;
}

export function withName(marker: Marker, name: string): Marker {
  const { name: _, ...rest } = marker;
  return name === '' ? rest : { ...rest, name };
}

export function yawOf(marker: Marker): number {
  const { yaw } = dataOf(marker);
  return typeof yaw === 'number' ? yaw : 0;
}

export function scaleOf(marker: Marker): number {
  const { scale: factor } = dataOf(marker);
  return typeof factor === 'number' && factor > 0 ? factor : 1;
}

/** The cells of a marker that is a box. */
export function cellsIn(marker: Marker, kind: Kind): Box | undefined {
  const { max } = dataOf(marker);
  if (max === undefined || !(kind.region || kind.unknown)) return undefined;
  try {
    return check.box('The box', { min: marker.position, max }, check.cell);
  } catch {
    return undefined;
  }
}

export function withCells(marker: Marker, cells: Box): Marker {
  const { min, max } = check.box('The box', cells, check.cell);
  return withData({ ...marker, position: min }, { max });
}

export function bodyOf(marker: Marker, kind: Kind): Body {
  const rotation = turn([0, 1, 0], kind.turns ? (yawOf(marker) * Math.PI) / 180 : 0);
  const origin = marker.position;
  const cells = cellsIn(marker, kind);
  if (cells) return { origin, rotation: turn([0, 1, 0], 0), min: ZERO, max: add(regionOf(cells).max, origin, -1) };
  const { min, max } = kind.boundsOf?.(marker) ?? kind.bounds ?? SMALL;
  const factor = kind.scales ? scaleOf(marker) : 1;
  return { origin, rotation, min: scale(min, factor), max: scale(max, factor) };
}

/** A point of a body, by its share of the way from the lowest corner to the highest along each axis. */
export function pointIn({ origin, rotation, min, max }: Body, shares: Vec3): Vec3 {
  const local = vec((axis) => min[axis] + (max[axis] - min[axis]) * shares[axis]);
  return add(origin, rotate(local, rotation));
}

/** The distances at which a ray enters and leaves a body, if it meets it. */
export function spanThrough(body: Body, ray: Ray): { enters: number; leaves: number } | undefined {
  const from = unrotate(add(ray.origin, body.origin, -1), body.rotation);
  const way = unrotate(normalize(ray.direction), body.rotation);
  let enters = 0;
  let leaves = Infinity;
  for (const axis of AXES) {
    const isBetween = from[axis] >= body.min[axis] && from[axis] <= body.max[axis];
    if (way[axis] === 0 && !isBetween) return undefined;
    if (way[axis] === 0) continue;
    const low = (body.min[axis] - from[axis]) / way[axis];
    const high = (body.max[axis] - from[axis]) / way[axis];
    enters = Math.max(enters, Math.min(low, high));
    leaves = Math.min(leaves, Math.max(low, high));
  }
  return enters <= leaves ? { enters, leaves } : undefined;
}

export function moved(marker: Marker, kind: Kind, by: Vec3): Marker {
  const cells = cellsIn(marker, kind);
  if (cells) return withCells(marker, { min: add(cells.min, by), max: add(cells.max, by) });
  const position = vec((axis) => (by[axis] === 0 ? marker.position[axis] : tidy(marker.position[axis] + by[axis])));
  return { ...marker, position: check.vector('The position', position) };
}

/** The angle is kept above -180 and up to 180. */
export function withYaw(marker: Marker, degrees: number): Marker {
  const yaw = tidy(degrees - Math.ceil((degrees - 180) / 360) * 360);
  return withData(marker, { yaw: yaw === 0 ? undefined : yaw });
}

export function withScale(marker: Marker, factor: number): Marker {
  const kept = tidy(clamp(factor, LEAST_SCALE, MOST_SCALE));
  return withData(marker, { scale: kept === 1 ? undefined : kept });
}

/** A box of cells turns about its middle, as nearly as whole cells allow. */
export function quarterTurned(marker: Marker, kind: Kind): Marker {
  const cells = cellsIn(marker, kind);
  if (!cells && !kind.turns)
    throw new GableError(`A marker of the kind "${kind.kind}" faces no way, so it cannot turn.`);
  if (!cells) return withYaw(marker, yawOf(marker) + 90);
  const [width, height, depth] = add(cells.max, cells.min, -1);
  const shift = Math.trunc((width - depth) / 2);
  const min = add(cells.min, [shift, 0, -shift]);
  return withCells(marker, { min, max: add(min, [depth, height, width]) });
}
