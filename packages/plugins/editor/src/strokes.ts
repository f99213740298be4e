import {
  type Block,
  type Ray,
  type Vec3,
  WORLD_LIMIT,
  add,
  dot,
  length,
  normalize,
  rotationOf,
  sameVec,
  scale,
  vec,
  viewAxes,
} from '@gable/core';
import cursor, { type Aim, type Pick } from '@gable/plugin-cursor';
import type { Stroke, Tool } from './contract.ts';
import type { Handles } from './handles.ts';
import type { Changes } from './history.ts';
import type { EditorContext, EditorState } from './state.ts';

/** How far the pointer must travel, in half heights of the picture, before a click becomes a drag. */
const DRAG_FROM = 0.015;
/** Near the horizon a small move of the pointer is a long way on the plane. */
const LONGEST_DRAG = 512;

type Live = { -readonly [Key in keyof Stroke]: Stroke[Key] } & Changes;

interface Gesture {
  readonly tool: Tool;
  readonly pressedAt: readonly [number, number] | null;
  aim: Aim;
  stroke?: Live;
}

/** Turns the `use` action and the pointer into strokes of the chosen tool. Returns what gives the one under way. */
export function handleStrokes(ctx: EditorContext, state: EditorState, handles: Handles): () => Stroke | undefined {
  const picker = ctx.use(cursor).service;
  const shift = ctx.input.button('editor.shift', {
    label: "A tool's other way",
    bindings: ['ShiftLeft', 'ShiftRight'],
    contexts: ['edit'],
  });
  const use = ctx.input.button('use', {
    label: 'Use the tool',
    bindings: ['Mouse0', 'Enter', 'PadRT', 'TouchTap'],
  });
  state.alsoInPlay(use);
  // A plain drag of a finger turns the camera. In play a hold interacts, so this is live only while editing.
  const hold = ctx.input.button('editor.hold', {
    label: 'Drag with the tool',
    bindings: ['TouchHeld'],
    contexts: ['edit'],
  });
  let gesture: Gesture | undefined;

  function press(): void {
    const { tool } = state;
    // The ray is taken now, and resolved afresh: the cursor's last answer may be for where the pointer was before.
    const { aim } = picker;
    if (aim && 'ray' in aim && handles.press(aim.ray)) return;
    state.using = true;
    if (!tool || (ctx.canvas && !state.editing.value && !state.options.value.inPlay)) return;
    const own: Gesture = { tool, aim, pressedAt: ctx.pointer.position };
    gesture = own;
    const given = { shifted: shift.down, depth: state.depth.value, name: state.name.value, size: state.size.value };
    const block = state.block.value;
    const { yaw } = ctx.view;
    state.later(async () => {
      const pick = await picker.resolve(aim);
      const ray = aim && 'ray' in aim ? aim.ray : null;
      if (!pick && ray) await tool.pressSky?.(ray);
      if (!pick) return;
      const from = tool.indicator === 'placement' ? pick.placement : pick.cell;
      own.stroke = {
        ...given,
        ...state.begin(),
        pick,
        ray,
        from,
        to: from,
        dragged: false,
        block: turned(ctx.voxels.palette, block, pick, yaw),
      };
      await tool.press?.(own.stroke);
    });
  }

  /** Whether the pointer is still so near to where it was pressed that this is a click. */
  function isResting({ pressedAt }: Gesture, aim: NonNullable<Aim>): boolean {
    const now = ctx.pointer.position;
    if (!('ray' in aim) || ctx.pointer.aim || !now || !pressedAt) return false;
    const across = (now[0] - pressedAt[0]) * ctx.view.aspect;
    const up = now[1] - pressedAt[1];
    return Math.hypot(across, up) < DRAG_FROM;
  }

  function follow(): void {
    const own = gesture;
    const { aim } = picker;
    if (!own || !aim || JSON.stringify(aim) === JSON.stringify(own.aim)) return;
    if (isResting(own, aim) && !own.stroke?.dragged) return;
    own.aim = aim;
    state.later(() => {
      const { stroke, tool } = own;
      // A tool that waits for a server at each step would fall ever further behind the pointer.
      if (!stroke || (state.access.online && own.aim !== aim)) return undefined;
      const to = cellAimedAt(stroke, aim);
      if (!to || sameVec(to, stroke.to)) return undefined;
      const before = stroke.to;
      stroke.to = to;
      stroke.dragged = true;
      return tool.drag?.(stroke, before);
    });
  }
  ctx.system('update', follow);

  function release(): void {
    state.using = false;
    handles.release(ctx.pointer.ray);
    follow();
    const own = gesture;
    gesture = undefined;
    if (!own) return;
    state.later(async () => {
      if (!own.stroke) return;
      await state.sentAhead;
      await own.tool.release?.(own.stroke);
    });
  }

  function cancel(): boolean {
    const own = gesture;
    gesture = undefined;
    if (!own) return false;
    state.using = false;
    state.later(async () => {
      if (!own.stroke) return;
      await state.sentAhead;
      await own.stroke.revert();
      await own.tool.cancel?.(own.stroke);
    });
    return true;
  }
  state.dragCancellers.add(ctx, cancel);

  for (const action of [use, hold]) {
    action.onPress(press);
    action.onRelease(release);
  }
  return () => gesture?.stroke;
}

/** Where a stroke has got to. If it began beside the picked cell, it stays on that side of the cell aimed at. */
function cellAimedAt(stroke: Stroke, aim: NonNullable<Aim>): Vec3 | undefined {
  if ('ray' in aim) return onPlane(stroke, aim.ray);
  const beside = add(stroke.from, stroke.pick.cell, -1);
  return add(aim.cell, beside);
}

/** The cell that a ray points at, in the plane of the face that the stroke began on. */
function onPlane({ pick: { normal, point }, from }: Stroke, { origin, direction }: Ray): Vec3 | undefined {
  const way = normalize(direction);
  const distance = dot(add(point, origin, -1), normal) / dot(way, normal);
  const at = add(origin, way, distance);
  // A ray along the plane gives a distance that is infinite or NaN, and fails this test too.
  const inReach = distance >= 0 && length(add(at, point, -1)) <= LONGEST_DRAG;
  if (!inReach || at.some((part) => Math.abs(part) >= WORLD_LIMIT)) return undefined;
  // Adding 0 turns -0 into 0.
  return vec((axis) => (normal[axis] ? from[axis] : Math.floor(at[axis]) + 0));
}

/** A shape faces away from the viewer. Placed under something, or high on a wall, it is upside down; a pillar sticks out. */
function turned(palette: readonly Block[], name: string, { normal, point }: Pick, yaw: number): string {
  const shape = palette.find((block) => block.name === name)?.shape ?? 'cube';
  if (shape === 'cube' || name.includes('@')) return name;
  const quarter = viewAxes({ yaw: (Math.round(yaw / (Math.PI / 2)) * Math.PI) / 2, pitch: 0 });
  const onWall = normal[1] === 0;
  if (shape === 'pillar' && onWall) return `${name}@${rotationOf({ up: normal, forward: [0, 1, 0] })}`;
  const facing = vec((axis) => Math.round(quarter.forward[axis]));
  if (shape === 'fence') return `${name}@${rotationOf({ up: [0, 1, 0], forward: facing })}`;
  const heightInCell = point[1] - Math.floor(point[1]);
  const hangs = onWall ? heightInCell > 0.5 : normal[1] < 0;
  const up: Vec3 = hangs ? [0, -1, 0] : [0, 1, 0];
  const forward = onWall ? scale(normal, -1) : facing;
  return `${name}@${rotationOf({ up, forward })}`;
}
