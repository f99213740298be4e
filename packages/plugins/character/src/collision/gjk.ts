/** The distance algorithm of Gilbert, Johnson and Keerthi, for a convex set that is known by its farthest points. */
import { type Vec3, add, cross, dot, length, scale } from '@gable/core';
import type { Separation } from './obstacle.ts';

const PRECISION = 1e-8;
const MOST_ROUNDS = 40;

/** The point of a simplex that is nearest to the origin, and the corners of the part that it lies on. */
interface Nearest {
  readonly point: Vec3;
  readonly corners: readonly Vec3[];
}

/**
 * The plane that parts a convex set from the origin with the widest gap, or nothing if the origin is inside.
 * `farthest` gives the set's last point in a direction, and `guess` is roughly the direction from the set to the origin.
 */
export function separate(farthest: (way: Vec3) => Vec3, guess: Vec3): Separation | undefined {
  const first = farthest(guess);
  let nearest: Nearest | undefined = { point: first, corners: [first] };
  let best: Separation | undefined;
  for (let round = 0; nearest && round < MOST_ROUNDS; round++) {
    const distance = length(nearest.point);
    if (distance < PRECISION) break;
    const normal = scale(nearest.point, -1 / distance);
    const corner = farthest(normal);
    const gap = -dot(corner, normal);
    if (gap > (best?.gap ?? 0)) best = { gap, normal };
    if (distance - gap < PRECISION) break;
    nearest = nearestWith(corner, nearest.corners);
  }
  return best;
}

/** Only the parts that have the new corner can be nearer than before. It gives nothing if the origin is enclosed. */
function nearestWith(added: Vec3, others: readonly Vec3[]): Nearest | undefined {
  if (others.length === 3 && encloses(added, others[0]!, others[1]!, others[2]!)) return undefined;
  let best: Nearest = { point: added, corners: [added] };
  function consider(part: Nearest | undefined): void {
    // Rounding must not make a face lose to its own edge, because a face's normal is the more exact.
    if (part && dot(part.point, part.point) <= dot(best.point, best.point) * (1 + 1e-12)) best = part;
  }
  for (const other of others) consider(onEdge(added, other));
  for (let i = 0; i < others.length; i++) {
    for (let k = i + 1; k < others.length; k++) consider(onFace(added, others[i]!, others[k]!));
  }
  return best;
}

function onEdge(a: Vec3, b: Vec3): Nearest | undefined {
  const edge = add(b, a, -1);
  const share = -dot(a, edge) / dot(edge, edge);
  return share > 0 && share < 1 ? { point: add(a, edge, share), corners: [a, b] } : undefined;
}

function onFace(a: Vec3, b: Vec3, c: Vec3): Nearest | undefined {
  const normal = cross(add(b, a, -1), add(c, a, -1));
  const area = dot(normal, normal);
  const inside = volume(normal, a, b) >= 0 && volume(normal, b, c) >= 0 && volume(normal, c, a) >= 0;
  return inside && area > 1e-30 ? { point: scale(normal, dot(a, normal) / area), corners: [a, b, c] } : undefined;
}

function encloses(a: Vec3, b: Vec3, c: Vec3, d: Vec3): boolean {
  const parts = [volume(b, c, d), -volume(a, c, d), volume(a, b, d), -volume(a, b, c)];
  return parts.every((part) => part > 0) || parts.every((part) => part < 0);
}

/** Six times the signed volume between three points and the origin. */
const volume = (a: Vec3, b: Vec3, c: Vec3) => dot(a, cross(b, c));
