import {
  type Box,
  GableError,
  type Marker,
  PatchBuilder,
  type Vec3,
  add,
  boxBetween,
  cellAt,
  regionOf,
  sameVec,
  union,
  vec,
} from '@gable/core';
import type { Pick } from '@gable/plugin-cursor';
import type { Gizmos } from '@gable/render';
import type { Stroke, Tool } from './contract.ts';
import { type Selection, boxAt } from './selection.ts';
import type { EditorContext, EditorState } from './state.ts';

export const PREVIEW = '#ffc857';

/** The cells from one to another, both included. */
export function lineOf(from: Vec3, to: Vec3): Vec3[] {
  const steps = Math.max(...add(to, from, -1).map(Math.abs));
  return Array.from({ length: steps + 1 }, (_, step) =>
    vec((axis) => from[axis] + Math.round(((to[axis] - from[axis]) * step) / (steps || 1))),
  );
}

/** The dragged rectangle, made `depth` thick: out of the face, or into it. */
const slabOf = ({ from, to, pick, depth }: Stroke, way: 1 | -1): Box =>
  boxBetween(from, add(to, pick.normal, (depth - 1) * way));

export function outline(gizmos: Gizmos, cells: Box, colour = PREVIEW): void {
  gizmos.box(regionOf(cells), colour);
  gizmos.fill(regionOf(cells), colour, 0.14);
}

/** A tool that changes each cell that the pointer passes. Each is an edit of its own, so one refusal spoils no other. */
function brush(only: 'empty' | 'filled', blockOf: (stroke: Stroke) => string): Partial<Tool> {
  const dab = (stroke: Stroke, cell: Vec3) => stroke.edit({ cell, block: blockOf(stroke), only });
  return {
    press: (stroke) => dab(stroke, stroke.from),
    drag: (stroke, before) =>
      Promise.all(
        lineOf(before, stroke.to)
          .slice(1)
          .map((cell) => dab(stroke, cell)),
      ),
  };
}

/** A paste stands on a floor, hangs from a ceiling or leans on a wall, with the cursor at its middle. */
const pasteCorner = ({ placement, normal }: Pick, size: Vec3): Vec3 =>
  vec(
    (axis) =>
      placement[axis] -
      (normal[axis] > 0 ? 0 : normal[axis] < 0 ? size[axis] - 1 : axis === 1 ? 0 : Math.floor(size[axis] / 2)),
  );

export function standardTools(ctx: EditorContext, state: EditorState, selection: Selection): Tool[] {
  const marking = (kind: string, alone: boolean) => (stroke: Stroke) => {
    const { markers } = ctx.map;
    const here = (marker: Marker) => marker.kind === kind && sameVec(cellAt(marker.position), stroke.from);
    if (markers.some(here)) return stroke.setMarkers(markers.filter((marker) => !here(marker)));
    const marker = {
      kind,
      position: add(stroke.from, [0.5, 0, 0.5]),
      ...(!alone && stroke.name && { name: stroke.name }),
    };
    return stroke.setMarkers([...markers.filter((other) => !alone || other.kind !== kind), marker]);
  };
  const placing = brush('empty', ({ block }) => block);

  return [
    {
      ...{ name: 'place', label: 'Place', key: 'p', indicator: 'placement', inPlay: true, ...placing },
      hint: 'Click or drag to place voxels.',
      async press(stroke) {
        await placing.press!(stroke);
        state.problem.value ||= stroke.pick.refusal ?? '';
      },
    },
    {
      name: 'remove',
      label: 'Remove',
      key: 'r',
      indicator: 'cell',
      inPlay: true,
      hint: 'Click or drag to remove voxels.',
      ...brush('filled', () => 'air'),
    },
    {
      name: 'paint',
      label: 'Paint',
      key: 'n',
      indicator: 'cell',
      hint: 'Click or drag to give voxels the chosen block.',
      ...brush('filled', ({ block }) => block),
    },
    {
      ...{ name: 'eyedropper', label: 'Eyedropper', key: 'i', indicator: 'cell' },
      hint: 'Click a voxel to choose its block.',
      press: ({ pick }) =>
        pick.block && (state.block.value = ctx.voxels.palette[pick.block]!.name.replace(/@\d+$/, '')),
    },
    {
      ...{ name: 'box', label: 'Box', key: 'b', indicator: 'placement', fields: ['depth'] },
      hint: 'Drag a rectangle to build on it. With Shift, it is dug out.',
      release: (stroke) =>
        stroke.edit(
          stroke.shifted
            ? { box: digOf(stroke), block: 'air' }
            : { box: slabOf(stroke, 1), block: stroke.block, only: 'empty' },
        ),
      draw: (gizmos, { stroke }) => stroke && outline(gizmos, stroke.shifted ? digOf(stroke) : slabOf(stroke, 1)),
    },
    {
      ...{ name: 'line', label: 'Line', key: 'l', indicator: 'placement' },
      hint: 'Drag from one end to the other.',
      async release({ from, to, block, edit }) {
        const index = await ctx.voxels.resolve(block);
        await edit({
          patch: lineOf(from, to)
            .reduce((patch, cell) => patch.set(...cell, index), new PatchBuilder())
            .build(),
          only: 'empty',
        });
      },
      draw: (gizmos, { stroke }) =>
        stroke &&
        lineOf(stroke.from, stroke.to).forEach((cell) => gizmos.fill(regionOf({ min: cell, max: cell }), PREVIEW, 0.3)),
    },
    {
      ...{ name: 'fill', label: 'Fill', key: 'g', indicator: 'cell' },
      hint: 'Click to change all the touching voxels of one block. With Shift, it floods a closed layer of air.',
      async press({ pick, shifted, block, edit }) {
        const inAir = shifted || pick.block === 0;
        const across = inAir ? (pick.normal.findIndex(Boolean) as 0 | 1 | 2) : null;
        const patch = await ctx.ports.flood.request({ start: inAir ? pick.placement : pick.cell, block, across });
        if (!patch)
          throw new GableError(
            `That is open, or larger than editor.fillLimit (${ctx.options.fillLimit} cells), so nothing was filled.`,
          );
        await edit({ patch });
      },
    },
    {
      ...{ name: 'select', label: 'Select', key: 'm', indicator: 'cell', fields: ['depth'] },
      hint: 'Drag to select. With Shift, the selection grows to take that in too.',
      release(stroke) {
        const old = stroke.shifted && state.selection.value;
        state.selection.value = old ? union(old, slabOf(stroke, -1)) : slabOf(stroke, -1);
      },
      draw: (gizmos, { stroke }) => stroke && outline(gizmos, slabOf(stroke, -1)),
    },
    {
      ...{ name: 'paste', label: 'Paste', indicator: 'none' },
      hint: 'Click to put down what was copied or imported.',
      press: (stroke) =>
        selection.put(stroke, selection.clipboard(), pasteCorner(stroke.pick, selection.clipboard().size)),
      draw: (gizmos, { pick }) =>
        pick &&
        state.clip.value &&
        outline(gizmos, boxAt(pasteCorner(pick, state.clip.value.size), state.clip.value.size)),
    },
    {
      name: 'spawn',
      label: 'Spawn point',
      indicator: 'placement',
      hint: 'Click where the player starts.',
      press: marking('spawn', true),
    },
    {
      name: 'prop',
      label: 'Prop',
      key: 'k',
      indicator: 'placement',
      fields: ['name'],
      hint: 'Click to mark a place for a prop of this name, or to unmark it.',
      press: marking('prop', false),
    },
    { name: 'camera', label: 'Camera', key: 'c', indicator: 'none', hint: 'Drag to turn the camera.' },
  ];
}

function digOf(stroke: Stroke): Box {
  const inwards = add(stroke.pick.cell, stroke.from, -1);
  return slabOf({ ...stroke, from: stroke.pick.cell, to: add(stroke.to, inwards) }, -1);
}
