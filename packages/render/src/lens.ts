import { type Vec3, type View, add, clamp, dot, viewAxes } from '@gable/core';

/** A box that is seen along parallel rays. `eye` is relative to the frame's origin, and the rest is measured from it. */
export interface ParallelView {
  readonly eye: Vec3;
  readonly axes: ReturnType<typeof viewAxes>;
  readonly halfWidth: number;
  readonly halfHeight: number;
  readonly near: number;
  readonly far: number;
}

let revisions = 0;

/** A camera for one pass: its matrix, relative to the frame's origin, and what it can see. */
export class Lens {
  readonly matrix = new Float32Array(16);
  /** Where it looks from, in world space, or nothing for parallel rays. */
  eye: Vec3 | undefined;
  forward: Vec3 = [0, 0, -1];
  /** Six planes in world space, facing inwards. */
  readonly #planes = new Float64Array(24);
  readonly #rows = new Float64Array(16);
  /** No two lenses share one, and it changes whenever what this one can see does. */
  revision = 0;
  readonly #looked = new Float64Array(10).fill(NaN);

  look(view: View, origin: Vec3, far: number): void {
    if (!this.#hasMoved(view, far)) return;
    const axes = viewAxes(view);
    const { forward, right, up } = axes;
    const eye = add(view.position, origin, -1);
    const parallel = view.orthographicHeight > 0;
    const half = parallel ? view.orthographicHeight / 2 : Math.tan(view.fov / 2);
    if (parallel) {
      const box = { halfWidth: half * view.aspect, halfHeight: half, near: 0, far: view.focusDistance + far };
      this.lookParallel({ eye, axes, ...box }, origin);
      return;
    }
    this.forward = forward;
    this.eye = view.position;
    const near = clamp(view.focusDistance / 40, 0.05, 0.5);
    this.#row(0, right, eye, 1 / (half * view.aspect));
    this.#row(1, up, eye, 1 / half);
    this.#row(2, forward, eye, (far + near) / (far - near), (-2 * far * near) / (far - near));
    this.#row(3, forward, eye, 1);
    this.#finish(origin);
  }

  lookParallel({ eye, axes, halfWidth, halfHeight, near, far }: ParallelView, origin: Vec3): void {
    this.forward = axes.forward;
    this.eye = undefined;
    this.#row(0, axes.right, eye, 1 / halfWidth);
    this.#row(1, axes.up, eye, 1 / halfHeight);
    this.#row(2, axes.forward, eye, 2 / (far - near), -(far + near) / (far - near));
    this.#row(3, axes.right, eye, 0, 1);
    this.#finish(origin);
  }

  sees(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): boolean {
    const planes = this.#planes;
    for (let at = 0; at < 24; at += 4) {
      const a = planes[at]!;
      const b = planes[at + 1]!;
      const c = planes[at + 2]!;
      // If the corner that lies farthest inwards is outside a plane, so is the whole box.
      const x = a > 0 ? x1 : x0;
      const y = b > 0 ? y1 : y0;
      const z = c > 0 ? z1 : z0;
      if (a * x + b * y + c * z + planes[at + 3]! < 0) return false;
    }
    return true;
  }

  /** A bit for each of -X, +X, -Y, +Y, -Z and +Z, set if faces of that normal within the box can face this lens. */
  faces(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): number {
    const { eye, forward } = this;
    if (!eye) return (forward[0] > 0 ? 1 : 2) | (forward[1] > 0 ? 4 : 8) | (forward[2] > 0 ? 16 : 32);
    return (
      (eye[0] < x1 ? 1 : 0) |
      (eye[0] > x0 ? 2 : 0) |
      (eye[1] < y1 ? 4 : 0) |
      (eye[1] > y0 ? 8 : 0) |
      (eye[2] < z1 ? 16 : 0) |
      (eye[2] > z0 ? 32 : 0)
    );
  }

  #hasMoved({ position, yaw, pitch, fov, orthographicHeight, focusDistance, aspect }: View, far: number): boolean {
    const now = [
      position[0],
      position[1],
      position[2],
      yaw,
      pitch,
      fov,
      orthographicHeight,
      focusDistance,
      aspect,
      far,
    ];
    let moved = false;
    for (let at = 0; at < now.length; at++) if (now[at] !== this.#looked[at]) moved = true;
    if (moved) this.#looked.set(now);
    return moved;
  }

  /** A row that gives `times` the distance from `eye` along `axis`, and `plus`. */
  #row(row: number, axis: Vec3, eye: Vec3, times: number, plus = 0): void {
    for (let column = 0; column < 3; column++) this.#rows[column * 4 + row] = axis[column]! * times;
    this.#rows[12 + row] = plus - dot(axis, eye) * times;
  }

  #finish(origin: Vec3): void {
    const rows = this.#rows;
    const planes = this.#planes;
    this.matrix.set(rows);
    revisions++;
    this.revision = revisions;
    // Each plane is the matrix's last row, plus or minus one of the other three.
    for (let plane = 0; plane < 6; plane++) {
      const at = plane * 4;
      const row = plane >> 1;
      const sign = plane & 1 ? -1 : 1;
      for (let part = 0; part < 4; part++) planes[at + part] = rows[part * 4 + 3]! + rows[part * 4 + row]! * sign;
      planes[at + 3]! -= planes[at]! * origin[0] + planes[at + 1]! * origin[1] + planes[at + 2]! * origin[2];
    }
  }
}
