import * as check from '../check.ts';
import { GableError } from '../errors.ts';
import { TICK_RATE, type Vec3, add, cross, dot, length, normalize, vec } from '../math.ts';
import type { BodySpec, JointSpec, Shape } from './types.ts';

export const SMALLEST_SIZE = 0.001;
export const LARGEST_SIZE = 10_000;
/** Dynamic and kinematic bodies need the terrain's colliders all round them. */
export const LARGEST_MOVING_SIZE = 128;
/** Cells a second. A spin of up to this many radians a second is also accepted, and slowed to `FASTEST_SPIN`. */
export const FASTEST = 400;
/** Radians a second, about 47.1. Rapier turns a body at most an eighth of a turn a step, and has no setting for it. */
export const FASTEST_SPIN = (Math.PI / 4) * TICK_RATE;
/** The friction of a body that gives none. */
export const BODY_FRICTION = 0.6;
const MOST_HULL_POINTS = 256;

export const BODY_KINDS = ['fixed', 'dynamic', 'kinematic', 'sensor'] as const;

export function checkShape(value: unknown, largest = LARGEST_SIZE): Shape {
  const shape = check.record('shape', value);
  const type = check.choice('shape.type', shape.type, ['box', 'ball', 'capsule', 'cylinder', 'hull']);
  if (type === 'box') return { type, size: check.vector('shape.size', shape.size, SMALLEST_SIZE, largest) };
  if (type === 'hull') {
    const given = check.list('shape.points', shape.points, MOST_HULL_POINTS);
    const points = given.map((point) => check.vector('each of shape.points', point, -largest / 2, largest / 2));
    if (hasVolume(points)) return { type, points };
    throw new GableError('shape.points must enclose a volume: give at least four that do not lie in one plane.');
  }
  const radius = check.number('shape.radius', shape.radius, SMALLEST_SIZE, largest / 2);
  if (type === 'ball') return { type, radius };
  const least = type === 'capsule' ? radius * 2 : SMALLEST_SIZE;
  return { type, radius, height: check.number('shape.height', shape.height, least, largest) };
}

/** Looks for a point off the first one, then one off their line, and then one off the plane of those three. */
function hasVolume(points: readonly Vec3[]): boolean {
  const offsets = points.map((point) => add(point, points[0]!, -1));
  const farthest = (measure: (offset: Vec3) => number) => {
    const best = offsets.toSorted((a, b) => measure(b) - measure(a))[0];
    return best && measure(best) >= SMALLEST_SIZE ? best : undefined;
  };
  const first = farthest(length);
  if (!first) return false;
  const second = farthest((offset) => length(cross(normalize(first), offset)));
  if (!second) return false;
  const normal = normalize(cross(first, second));
  return farthest((offset) => Math.abs(dot(normal, offset))) !== undefined;
}

/** Half the size of the box round an unturned shape. */
export function halfExtents(shape: Shape): Vec3 {
  if (shape.type === 'box') return vec((axis) => shape.size[axis] / 2);
  if (shape.type === 'hull') return vec((axis) => Math.max(...shape.points.map((point) => Math.abs(point[axis]))));
  return [shape.radius, shape.type === 'ball' ? shape.radius : shape.height / 2, shape.radius];
}

export function checkBody(value: unknown): BodySpec {
  const body = check.record('the body', value);
  const kind = check.choice('kind', body.kind, BODY_KINDS);
  return {
    kind,
    shape: checkShape(body.shape, kind === 'dynamic' || kind === 'kinematic' ? LARGEST_MOVING_SIZE : LARGEST_SIZE),
    layer: check.text('layer', body.layer ?? 'default'),
    density: check.number('density', body.density ?? 1, 0.001, 100_000),
    friction: check.number('friction', body.friction ?? BODY_FRICTION, 0, 100),
    restitution: check.number('restitution', body.restitution ?? 0, 0, 1),
    gravityScale: check.number('gravityScale', body.gravityScale ?? 1, -100, 100),
    linearDamping: check.number('linearDamping', body.linearDamping ?? 0, 0, 1000),
    angularDamping: check.number('angularDamping', body.angularDamping ?? 0.1, 0, 1000),
    lockRotation: check.boolean('lockRotation', body.lockRotation ?? false),
    ccd: check.boolean('ccd', body.ccd ?? false),
    events: check.boolean('events', body.events ?? false),
  };
}

export function checkLimits(value: unknown): JointSpec['limits'] {
  if (value === null || value === undefined) return null;
  const [low, high] = check.list('limits', value, 2);
  const least = check.number('limits[0]', low, -Math.PI, Math.PI);
  return [least, check.number('limits[1]', high, least, Math.PI)];
}

export function checkJoint(value: unknown): JointSpec {
  const joint = check.record('the joint', value);
  if (joint.a === joint.b) throw new GableError('a and b must be two different bodies.');
  return {
    type: check.choice('type', joint.type, ['fixed', 'hinge', 'ball']),
    a: check.integer('a', joint.a, 1, Number.MAX_SAFE_INTEGER),
    b: check.integer('b', joint.b, 1, Number.MAX_SAFE_INTEGER),
    anchorA: check.vector('the anchor, measured from a,', joint.anchorA, -LARGEST_SIZE, LARGEST_SIZE),
    anchorB: check.vector('the anchor, measured from b,', joint.anchorB, -LARGEST_SIZE, LARGEST_SIZE),
    frameA: check.rotation('frameA', joint.frameA),
    frameB: check.rotation('frameB', joint.frameB),
    limits: checkLimits(joint.limits),
  };
}
