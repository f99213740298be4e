import {
  type Ray,
  type Vec3,
  type View,
  ZERO,
  add,
  clamp,
  cross,
  dot,
  length,
  normalize,
  project,
  viewAxes,
} from '@gable/core';
import type { Gizmos } from '@gable/render';

/** How a handle looks and where it is. Whatever the distance, it is of one size on the screen. */
export interface HandleShape {
  /** An arrow starts at `origin` and a knob sits on it; both slide along `axis`. A ring goes round the axis, and turns. */
  readonly shape: 'arrow' | 'knob' | 'ring';
  readonly origin: Vec3;
  /** Of unit length. */
  readonly axis: Vec3;
  readonly colour: string;
}

// These are in half heights of the picture.
const ARROW_START = 0.04;
const ARROW_LENGTH = 0.3;
const HEAD_LENGTH = 0.075;
const HEAD_RADIUS = 0.026;
const KNOB_RADIUS = 0.02;
const RING_RADIUS = 0.2;
const STROKE_RADIUS = 0.004;

const RING_SIDES = 32;
/** Solid shapes are drawn as lines, which are 2 pixels wide. They lie this many pixels apart. */
const LINE_GAP = 1.5;
/** Within about 8° of the line of sight, an axis is too short on the screen to drag along, and a plane too thin. */
const LEAST_SLANT = 0.14;
/** Near the horizon a small move of the pointer is a long way along an axis. */
const LONGEST_SLIDE = 512;

/** The cells that half the picture's height spans at a point. It is 0 behind the camera. */
function sizeAt(view: View, point: Vec3): number {
  if (view.orthographicHeight > 0) return view.orthographicHeight / 2;
  return Math.max(0, project(view, point).depth) * Math.tan(view.fov / 2);
}

/** Two directions at right angles to an axis. From the first to the second is anticlockwise about it. */
function sidesOf(axis: Vec3): [Vec3, Vec3] {
  const first = normalize(cross(axis, Math.abs(axis[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]));
  return [first, cross(axis, first)];
}

/** The corners of a circle, with the first one again at the end. */
export function circle(centre: Vec3, axis: Vec3, radius: number, sides: number): Vec3[] {
  const [first, second] = sidesOf(axis);
  return Array.from({ length: sides + 1 }, (_, side) => {
    const angle = (side / sides) * 2 * Math.PI;
    return add(add(centre, first, Math.cos(angle) * radius), second, Math.sin(angle) * radius);
  });
}

/** The line that a handle is grabbed by, as its corners. */
function pathOf({ shape, origin, axis }: HandleShape, size: number): Vec3[] {
  if (shape === 'ring') return circle(origin, axis, RING_RADIUS * size, RING_SIDES);
  if (shape === 'knob') return [origin, origin];
  return [add(origin, axis, ARROW_START * size), add(origin, axis, ARROW_LENGTH * size)];
}

/** The part of a vector that is at right angles to a unit direction. */
const across = (vector: Vec3, way: Vec3) => add(vector, way, -dot(vector, way));

function gapBetween({ origin, direction }: Ray, from: Vec3, to: Vec3): number {
  const way = normalize(direction);
  const start = across(add(from, origin, -1), way);
  const run = across(add(to, from, -1), way);
  const share = dot(run, run) > 0 ? clamp(-dot(start, run) / dot(run, run), 0, 1) : 0;
  return length(add(start, run, share));
}

/** How far a ray passes from a handle, in half heights of the picture. */
export function missOf(view: View, handle: HandleShape, ray: Ray): number {
  const size = sizeAt(view, handle.origin);
  if (size === 0 || amountAt(handle, ray) === undefined) return Infinity;
  const path = pathOf(handle, size);
  const gaps = path.slice(1).map((to, index) => gapBetween(ray, path[index]!, to));
  // A knob can lie on an arrow, which is easy to grab elsewhere.
  return Math.min(...gaps) / size - (handle.shape === 'knob' ? KNOB_RADIUS : 0);
}

/** Where a ray points on a handle: cells along its axis, or degrees anticlockwise round a ring. */
export function amountAt({ shape, origin, axis }: HandleShape, ray: Ray): number | undefined {
  const way = normalize(ray.direction);
  const toOrigin = add(origin, ray.origin, -1);
  if (shape === 'ring') {
    const slant = dot(way, axis);
    const distance = dot(toOrigin, axis) / slant;
    if (Math.abs(slant) < LEAST_SLANT || distance < 0) return undefined;
    const spoke = add(add(ray.origin, way, distance), origin, -1);
    const [first, second] = sidesOf(axis);
    return (Math.atan2(dot(spoke, second), dot(spoke, first)) * 180) / Math.PI;
  }
  const run = across(axis, way);
  if (length(run) < LEAST_SLANT) return undefined;
  const cells = -dot(across(toOrigin, way), run) / dot(run, run);
  const isInFront = dot(add(toOrigin, axis, cells), way) > 0;
  return isInFront && Math.abs(cells) <= LONGEST_SLIDE ? cells : undefined;
}

/** `height` is the picture's, in pixels. */
export function drawHandle(gizmos: Gizmos, view: View, height: number, handle: HandleShape): void {
  const { shape, origin, axis, colour } = handle;
  const size = sizeAt(view, origin);
  if (size === 0) return;
  const { forward } = viewAxes(view);
  const linesOver = (span: number) => Math.ceil((span * height) / 2 / LINE_GAP);
  const disc = (centre: Vec3, normal: Vec3, radius: number) =>
    circle(centre, normal, radius * size, linesOver(2 * Math.PI * radius));
  const line = (from: Vec3, to: Vec3) => gizmos.line(inFront(view, from), inFront(view, to), colour);
  const thickLine = (from: Vec3, to: Vec3) => {
    line(from, to);
    for (const by of disc(ZERO, forward, STROKE_RADIUS)) line(add(from, by), add(to, by));
  };

  if (shape === 'knob') {
    for (const rim of disc(origin, forward, KNOB_RADIUS)) line(origin, rim);
    return;
  }
  const path = pathOf(handle, size);
  if (shape === 'ring') {
    for (const [index, to] of path.slice(1).entries()) thickLine(path[index]!, to);
    return;
  }
  const tip = path[1]!;
  const neck = add(tip, axis, -HEAD_LENGTH * size);
  thickLine(path[0]!, neck);
  for (const rim of disc(neck, axis, HEAD_RADIUS)) {
    line(rim, tip);
    line(rim, neck);
  }
}

/** How far from the camera handles are drawn, in cells. */
const DRAWN_DEPTH = 0.8;

/** The point just before the camera that covers the same pixel, so that no voxel hides a handle. */
function inFront(view: View, point: Vec3): Vec3 {
  const { depth } = project(view, point);
  if (depth <= DRAWN_DEPTH) return point;
  if (view.orthographicHeight > 0) return add(point, viewAxes(view).forward, DRAWN_DEPTH - depth);
  return add(view.position, add(point, view.position, -1), DRAWN_DEPTH / depth);
}
