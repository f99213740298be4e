import { type Axis, PatchBuilder, type Vec3, add, boxBetween, scale, vec } from '@gable/core';
import type { Pick } from '@gable/plugin-cursor';
import type { Gizmos } from '@gable/render';
import type { Stroke, Tool } from './contract.ts';
import { circle } from './handle-shapes.ts';
import { AXIS_DIRECTIONS } from './handles.ts';
import type { Selection } from './selection.ts';
import type { EditorContext, EditorState } from './state.ts';
import { PREVIEW, lineOf } from './tools.ts';

/** One touch of a brush. */
interface Dab {
  /** The cell that it is on, and the direction in which a cylinder grows from there. */
  readonly cell: Vec3;
  readonly way: Vec3;
  readonly size: number;
  readonly depth: number;
}

interface BrushShape {
  /** Adds the dab's cells to a patch. */
  fill(patch: PatchBuilder, dab: Dab, block: number): void;
  draw(gizmos: Gizmos, dab: Dab): void;
}

const OUTLINE_SIDES = 32;
/** The dabs of a drag are at most this share of the brush's width apart. */
const SPACING = 0.25;
/** Taken off the radius, so that a brush of 3 cells is round and not square. */
const TRIM = 0.1;

/** A brush of an odd width is centred on its cell, and one of an even width on that cell's low corner. */
const middleOf = ({ cell, size }: Dab): Vec3 => add(cell, [0.5, 0.5, 0.5], size % 2);

/** Visits the cells across a round brush, in two axes, with the square of how far its ball reaches out of their plane. */
function eachInDisc(size: number, visit: (first: number, second: number, reachSquared: number) => void): void {
  const low = -Math.floor(size / 2);
  const offset = size % 2 === 0 ? 0.5 : 0;
  const radius = size / 2 - TRIM;
  for (let first = low; first < low + size; first++) {
    for (let second = low; second < low + size; second++) {
      const reachSquared = radius ** 2 - (first + offset) ** 2 - (second + offset) ** 2;
      if (reachSquared >= 0) visit(first, second, reachSquared);
    }
  }
}

function drawCircle(gizmos: Gizmos, centre: Vec3, axis: Vec3, radius: number): Vec3[] {
  const corners = circle(centre, axis, radius, OUTLINE_SIDES);
  for (let side = 0; side < OUTLINE_SIDES; side++) gizmos.line(corners[side]!, corners[side + 1]!, PREVIEW);
  return corners;
}

const SPHERE: BrushShape = {
  fill(patch, dab, block) {
    const middle = middleOf(dab)[1];
    eachInDisc(dab.size, (across, along, reachSquared) => {
      const reach = Math.sqrt(reachSquared);
      const bottom = Math.ceil(middle - reach - 0.5);
      const top = Math.floor(middle + reach - 0.5);
      const x = dab.cell[0] + across;
      const z = dab.cell[2] + along;
      if (bottom <= top) patch.fill({ min: [x, bottom, z], max: [x, top, z] }, block);
    });
  },
  draw(gizmos, dab) {
    for (const axis of AXIS_DIRECTIONS) drawCircle(gizmos, middleOf(dab), axis, dab.size / 2);
  },
};

const axisOf = (way: Vec3) => way.findIndex(Boolean) as Axis;

const CYLINDER: BrushShape = {
  fill(patch, { cell, way, size, depth }, block) {
    const firstSide = AXIS_DIRECTIONS[(axisOf(way) + 1) % 3]!;
    const secondSide = AXIS_DIRECTIONS[(axisOf(way) + 2) % 3]!;
    eachInDisc(size, (first, second) => {
      const foot = add(add(cell, firstSide, first), secondSide, second);
      patch.fill(boxBetween(foot, add(foot, way, depth - 1)), block);
    });
  },
  draw(gizmos, dab) {
    const { cell, way, size, depth } = dab;
    const middle = middleOf(dab);
    const foot = vec((axis) => (way[axis] ? cell[axis] + 0.5 - way[axis] / 2 : middle[axis]));
    const lower = drawCircle(gizmos, foot, way, size / 2);
    const upper = drawCircle(gizmos, add(foot, way, depth), way, size / 2);
    for (let side = 0; side < OUTLINE_SIDES; side += OUTLINE_SIDES / 8)
      gizmos.line(lower[side]!, upper[side]!, PREVIEW);
  },
};

/** A brush builds out of the face. With Shift it digs into it, from the voxel behind the face. */
function dabOf({ pick, from, shifted, size, depth }: Stroke, cell: Vec3): Dab {
  if (!shifted) return { cell, way: pick.normal, size, depth };
  const inwards = add(pick.cell, from, -1);
  return { cell: add(cell, inwards), way: scale(pick.normal, -1), size, depth };
}

function roundBrush(ctx: EditorContext, state: EditorState, shape: BrushShape): Partial<Tool> {
  async function dab(stroke: Stroke, cell: Vec3): Promise<void> {
    const { palette } = ctx.voxels;
    const name = stroke.shifted ? 'air' : stroke.block;
    const known = palette.findIndex((block) => block.name === name);
    const block = known >= 0 ? known : await ctx.voxels.resolve(name);
    const patch = new PatchBuilder();
    shape.fill(patch, dabOf(stroke, cell), block);
    await stroke.edit({ patch: patch.build(), only: stroke.shifted ? 'filled' : 'empty' });
  }
  const hovering = ({ placement, normal }: Pick): Dab => ({
    cell: placement,
    way: normal,
    size: state.size.value,
    depth: state.depth.value,
  });
  return {
    press: (stroke) => dab(stroke, stroke.from),
    drag(stroke, before) {
      const passed = lineOf(before, stroke.to).slice(1);
      const gap = Math.max(1, Math.floor(stroke.size * SPACING));
      const spaced = passed.filter((_, index) => (passed.length - 1 - index) % gap === 0);
      return state.sendAhead(Promise.all(spaced.map((cell) => dab(stroke, cell))));
    },
    draw(gizmos, { pick, stroke }) {
      if (stroke) shape.draw(gizmos, dabOf(stroke, stroke.to));
      else if (pick) shape.draw(gizmos, hovering(pick));
    },
  };
}

export function brushTools(ctx: EditorContext, state: EditorState, selection: Selection): Tool[] {
  return [
    {
      name: 'sphere',
      label: 'Sphere',
      key: 'Shift+o',
      indicator: 'placement',
      fields: ['size'],
      hint: 'Click or drag to build with a ball. With Shift, it digs.',
      touchHint: 'Tap, or hold and drag, to build with a ball.',
      ...roundBrush(ctx, state, SPHERE),
    },
    {
      name: 'cylinder',
      label: 'Cylinder',
      key: 'u',
      indicator: 'placement',
      fields: ['size', 'depth'],
      hint: 'Click or drag to build a cylinder out of the face. With Shift, it digs.',
      touchHint: 'Tap, or hold and drag, to build a cylinder out of the face.',
      ...roundBrush(ctx, state, CYLINDER),
    },
    {
      name: 'replace',
      label: 'Replace',
      key: 'j',
      indicator: 'cell',
      hint: 'Click a voxel to give all of its kind the chosen block: in the selection, or else in the whole map.',
      touchHint: 'Tap a voxel to give all of its kind the chosen block: in the selection, or else in the whole map.',
      press(stroke) {
        if (!stroke.pick.block) return undefined;
        return selection.replaceNow(stroke, ctx.voxels.palette[stroke.pick.block]!.name, state.block.value);
      },
    },
  ];
}
