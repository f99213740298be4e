import { AXES, type Axis, type Box, type Vec3, ZERO, rgb, sameVec, vec } from '@gable/core';
import type { Gizmos } from './api.ts';
import { FLOATS } from './gizmo-drawer.ts';

/** A mark is a line or a lone corner of a tint: two points, a width in pixels or 0, a colour and an opacity. */
const MARK = 9;
/** Where each of those starts within a mark. */
const FROM = 0;
const TO = 3;
const WIDTH = 6;
const COLOUR = 7;
const OPACITY = 8;

/** A line is two triangles. For each of their corners, this is the end that it lies at, and its side as seen from there. */
const LINE_ENDS = [FROM, FROM, TO, TO, TO, FROM];
const LINE_SIDES = [1, -1, -1, 1, -1, -1];
/** The two triangles of a box's face, in the numbers of `cornerOf`. */
const FACE_CORNERS = [0, 1, 3, 0, 3, 2];

/** A corner of a box's cross-section, at `level` along an axis. The two bits of `corner` choose the high side of the other axes. */
function cornerOf({ min, max }: Box, axis: Axis, level: number, corner: number): Vec3 {
  return vec((other) => {
    if (other === axis) return level;
    const bit = other === (axis + 1) % 3 ? 1 : 2;
    return corner & bit ? max[other] : min[other];
  });
}

/** Gathers one frame's lines and tints. They become triangles only when they differ from the last frame's. */
export class GizmoList implements Gizmos {
  /** Whether `relativeTo` last had to make the corners anew. */
  fresh = true;
  /** In world space, so in doubles until the frame's origin is known. */
  #marks = new Float64Array(MARK * 64);
  #size = 0;
  #changed = true;
  #corners = new Float32Array(0);
  #made = { size: 0, origin: ZERO, corners: this.#corners };
  #colour = { text: '', bits: 0 };

  get empty(): boolean {
    return this.#size === 0;
  }

  clear = (): void => {
    this.#size = 0;
  };

  line = (from: Vec3, to: Vec3, colour: string, opacity = 1): void => this.#mark(from, to, 2, colour, opacity);

  box = (region: Box, colour: string, opacity = 1): void => {
    for (const axis of AXES) {
      for (let edge = 0; edge < 4; edge++) {
        const from = cornerOf(region, axis, region.min[axis], edge);
        const to = cornerOf(region, axis, region.max[axis], edge);
        this.line(from, to, colour, opacity);
      }
    }
  };

  fill = (region: Box, colour: string, opacity: number): void => {
    for (const axis of AXES) {
      const low = region.min[axis];
      const high = region.max[axis];
      const levels = low === high ? [low] : [low, high];
      for (const level of levels) {
        for (const corner of FACE_CORNERS) {
          const point = cornerOf(region, axis, level, corner);
          this.#mark(point, point, 0, colour, opacity);
        }
      }
    }
  };

  segments = (points: ArrayLike<number>, colour: string, opacity = 1): void => {
    const at = (first: number) => vec((axis) => points[first + axis]!);
    for (let i = 0; i + 5 < points.length; i += 6) this.#mark(at(i), at(i + 3), 1, colour, opacity);
  };

  relativeTo(origin: Vec3): Float32Array {
    const marks = this.#marks;
    this.fresh = this.#changed || this.#size !== this.#made.size || !sameVec(origin, this.#made.origin);
    if (!this.fresh) return this.#made.corners;
    if (this.#corners.length < (this.#size / MARK) * 6 * FLOATS)
      this.#corners = new Float32Array((marks.length / MARK) * 6 * FLOATS);
    const corners = this.#corners;
    let at = 0;
    for (let mark = 0; mark < this.#size; mark += MARK) {
      const width = marks[mark + WIDTH]!;
      const count = width ? LINE_ENDS.length : 1;
      for (let corner = 0; corner < count; corner++) {
        const here = LINE_ENDS[corner]!;
        const there = here === FROM ? TO : FROM;
        for (let axis = 0; axis < 3; axis++) {
          corners[at + axis] = marks[mark + here + axis]! - origin[axis]!;
          corners[at + 3 + axis] = marks[mark + there + axis]! - origin[axis]!;
          corners[at + 7 + axis] = ((marks[mark + COLOUR]! >> (16 - axis * 8)) & 255) / 255;
        }
        corners[at + 6] = width * LINE_SIDES[corner]!;
        corners[at + 10] = marks[mark + OPACITY]!;
        at += FLOATS;
      }
    }
    this.#changed = false;
    this.#made = { size: this.#size, origin, corners: corners.subarray(0, at) };
    return this.#made.corners;
  }

  #mark(from: Vec3, to: Vec3, width: number, colour: string, opacity: number): void {
    if (this.#size === this.#marks.length) {
      const larger = new Float64Array(this.#size * 2);
      larger.set(this.#marks);
      this.#marks = larger;
    }
    if (colour !== this.#colour.text) this.#colour = { text: colour, bits: rgb(colour) };
    for (let axis = 0; axis < 3; axis++) this.#append(from[axis]!);
    for (let axis = 0; axis < 3; axis++) this.#append(to[axis]!);
    this.#append(width);
    this.#append(this.#colour.bits);
    this.#append(opacity);
  }

  /** Writes over the last frame's number, and notes whether that changed it. */
  #append(value: number): void {
    if (this.#marks[this.#size] !== value) this.#changed = true;
    this.#marks[this.#size++] = value;
  }
}
