import { type Box, GableError, PatchBuilder, type Vec3, add, boxBetween, regionOf, union, vec } from '@gable/core';
import type { Pick } from '@gable/plugin-cursor';
import type { Gizmos } from '@gable/render';
import { boxAt } from './clip.ts';
import type { Stroke, Tool } from './contract.ts';
import type { Selection } from './selection.ts';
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
function brush(state: EditorState, only: 'empty' | 'filled', blockOf: (stroke: Stroke) => string): Partial<Tool> {
  const dab = (stroke: Stroke, cell: Vec3) => stroke.edit({ cell, block: blockOf(stroke), only });
  return {
    press: (stroke) => dab(stroke, stroke.from),
    drag(stroke, before) {
      const passed = lineOf(before, stroke.to).slice(1);
      return state.sendAhead(Promise.all(passed.map((cell) => dab(stroke, cell))));
    },
  };
}

/** A paste stands on a floor, hangs from a ceiling or leans on a wall, with the cursor at its middle. */
function pasteCorner({ placement, normal }: Pick, size: Vec3): Vec3 {
  return vec((axis) => {
    if (normal[axis] < 0) return placement[axis] - (size[axis] - 1);
    if (normal[axis] > 0 || axis === 1) return placement[axis];
    return placement[axis] - Math.floor(size[axis] / 2);
  });
}

export function buildingTools(ctx: EditorContext, state: EditorState): Tool[] {
  const placing = brush(state, 'empty', ({ block }) => block);

  return [
    {
      name: 'place',
      label: 'Place',
      key: 'p',
      indicator: 'placement',
      inPlay: true,
      ...placing,
      hint: 'Click or drag to place voxels.',
      touchHint: 'Tap, or hold and drag, to place voxels.',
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
      touchHint: 'Tap, or hold and drag, to remove voxels.',
      ...brush(state, 'filled', () => 'air'),
    },
    {
      name: 'paint',
      label: 'Paint',
      key: 'n',
      indicator: 'cell',
      hint: 'Click or drag to give voxels the chosen block.',
      touchHint: 'Tap, or hold and drag, to give voxels the chosen block.',
      ...brush(state, 'filled', ({ block }) => block),
    },
    {
      name: 'eyedropper',
      label: 'Eyedropper',
      key: 'i',
      indicator: 'cell',
      hint: 'Click a voxel to choose its block.',
      touchHint: 'Tap a voxel to choose its block.',
      press({ pick }) {
        if (!pick.block) return;
        const { name } = ctx.voxels.palette[pick.block]!;
        state.chooseBlock(name.replace(/@\d+$/, ''));
      },
    },
    {
      name: 'box',
      label: 'Box',
      key: 'b',
      indicator: 'placement',
      fields: ['depth'],
      hint: 'Drag a rectangle to build on it. With Shift, it is dug out.',
      touchHint: 'Hold, then drag a rectangle to build on it.',
      release(stroke) {
        if (stroke.shifted) return stroke.edit({ box: digOf(stroke), block: 'air' });
        return stroke.edit({ box: slabOf(stroke, 1), block: stroke.block, only: 'empty' });
      },
      draw(gizmos, { stroke }) {
        if (stroke) outline(gizmos, stroke.shifted ? digOf(stroke) : slabOf(stroke, 1));
      },
    },
    {
      name: 'line',
      label: 'Line',
      key: 'l',
      indicator: 'placement',
      hint: 'Drag from one end to the other.',
      touchHint: 'Hold at one end, then drag to the other.',
      async release({ from, to, block, edit }) {
        const index = await ctx.voxels.resolve(block);
        const patch = new PatchBuilder();
        for (const cell of lineOf(from, to)) patch.set(...cell, index);
        await edit({ patch: patch.build(), only: 'empty' });
      },
      draw(gizmos, { stroke }) {
        if (!stroke) return;
        for (const cell of lineOf(stroke.from, stroke.to))
          gizmos.fill(regionOf({ min: cell, max: cell }), PREVIEW, 0.3);
      },
    },
    {
      name: 'fill',
      label: 'Fill',
      key: 'g',
      indicator: 'cell',
      hint: 'Click to change all the touching voxels of one block. With Shift, it floods a closed layer of air.',
      touchHint: 'Tap to change all the touching voxels of one block.',
      async press({ pick, shifted, block, edit }) {
        const inAir = shifted || pick.block === 0;
        const across = inAir ? (pick.normal.findIndex(Boolean) as 0 | 1 | 2) : null;
        // The player's own worker finds the cells, and only a server can add the block to its palette.
        if (ctx.map.world.online) await ctx.voxels.resolve(block);
        const patch = await ctx.ports.flood.request({ start: inAir ? pick.placement : pick.cell, block, across });
        if (!patch)
          throw new GableError(
            `That is open, or larger than editor.fillLimit (${ctx.options.fillLimit} cells), so nothing was filled.`,
          );
        await edit({ patch });
      },
    },
  ];
}

export function selectingTools(state: EditorState, selection: Selection): Tool[] {
  return [
    {
      name: 'select',
      label: 'Select',
      key: 'm',
      indicator: 'cell',
      fields: ['depth'],
      hint: 'Drag to select, and with Shift to select more. The dots resize the selection, and the arrows move it.',
      touchHint: 'Hold, then drag to select. The dots resize the selection, and the arrows move it.',
      release(stroke) {
        const old = stroke.shifted && state.selection.value;
        state.selection.value = old ? union(old, slabOf(stroke, -1)) : slabOf(stroke, -1);
      },
      draw(gizmos, { stroke }) {
        if (stroke) outline(gizmos, slabOf(stroke, -1));
      },
    },
    {
      name: 'paste',
      label: 'Paste',
      indicator: 'none',
      hint: 'Each click pastes what was copied or imported. Drag the arrows to move the last one.',
      touchHint: 'Each tap pastes what was copied or imported.',
      press(stroke) {
        const { size } = selection.clipboard();
        return selection.pasteNow(pasteCorner(stroke.pick, size));
      },
      draw(gizmos, { pick }) {
        const clip = state.clip.value;
        // It has no tint, since a whole building's box often has the camera in it.
        if (pick && clip) gizmos.box(regionOf(boxAt(pasteCorner(pick, clip.size), clip.size)), PREVIEW);
      },
    },
    { name: 'camera', label: 'Camera', key: 'c', indicator: 'none', hint: 'Drag to turn the camera.' },
  ];
}

/** The dragged rectangle, moved from the empty cells in front of the face to the filled ones behind it. */
function digOf(stroke: Stroke): Box {
  const inwards = add(stroke.pick.cell, stroke.from, -1);
  return slabOf({ ...stroke, from: stroke.pick.cell, to: add(stroke.to, inwards) }, -1);
}
