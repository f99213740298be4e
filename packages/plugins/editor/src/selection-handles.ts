import { AXES, type Axis, type Box, WORLD_LIMIT, clamp, regionOf, scale, vec } from '@gable/core';
import { AXIS_COLOURS, AXIS_DIRECTIONS, type Handle } from './handles.ts';
import type { Selection } from './selection.ts';
import type { EditorState } from './state.ts';

/** With any other tool, a handle would be in the way of its clicks. */
const TOOLS_WITH_HANDLES = ['select', 'paste'];

/** Arrows that move the selected cells, and a knob on each face of the box that changes which cells are selected. */
export function selectionHandles(state: EditorState, selection: Selection): Handle[] {
  const box = state.selection.value;
  if (!box || state.subject.value || !TOOLS_WITH_HANDLES.includes(state.toolName.value)) return [];
  const arrows = AXES.map((axis) => arrow(selection, box, axis));
  // Resizing would put down what floats, which a slip of the pointer should not do.
  if (state.floating.value) return arrows;
  return [...arrows, ...AXES.flatMap((axis) => [knob(state, box, axis, 'min'), knob(state, box, axis, 'max')])];
}

function middleOf(box: Box) {
  const { min, max } = regionOf(box);
  return vec((axis) => (min[axis] + max[axis]) / 2);
}

function arrow(selection: Selection, box: Box, axis: Axis): Handle {
  const direction = AXIS_DIRECTIONS[axis]!;
  const [x, , z] = middleOf(box);
  return {
    name: `move ${'xyz'[axis]}`,
    shape: 'arrow',
    origin: [x, box.max[1] + 1, z],
    axis: direction,
    colour: AXIS_COLOURS[axis],
    snap: 1,
    grab(changes) {
      let moved = 0;
      return {
        async move(cells) {
          await selection.moveNow(changes, scale(direction, cells - moved));
          moved = cells;
        },
        // A drag that ends where it began leaves no step.
        release: () => (moved === 0 ? changes.revert() : undefined),
      };
    },
  };
}

function knob(state: EditorState, box: Box, axis: Axis, side: 'min' | 'max'): Handle {
  const middle = middleOf(box);
  const face = regionOf(box)[side][axis];
  const [lowest, highest] = side === 'min' ? [-WORLD_LIMIT, box.max[axis]] : [box.min[axis], WORLD_LIMIT];
  return {
    name: `resize ${side} ${'xyz'[axis]}`,
    shape: 'knob',
    origin: vec((other) => (other === axis ? face : middle[other])),
    axis: AXIS_DIRECTIONS[axis]!,
    colour: AXIS_COLOURS[axis],
    snap: 1,
    grab: () => ({
      move(cells) {
        const edge = clamp(box[side][axis] + cells, lowest, highest);
        const corner = vec((other) => (other === axis ? edge : box[side][other]));
        state.selection.value = { ...box, [side]: corner };
      },
      cancel() {
        state.selection.value = box;
      },
    }),
  };
}
