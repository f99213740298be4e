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
  vec,
  viewAxes,
} from '@gable/core';
import cursor, { type Aim, type Pick } from '@gable/plugin-cursor';
import type { Stroke, Tool } from './contract.ts';
import type { EditorContext, EditorState } from './state.ts';

/** How far the pointer must travel, in half heights of the picture, before a click becomes a drag. */
const DRAG_FROM = 0.015;
/** Near the horizon a small move of the pointer is a long way on the plane. */
const LONGEST_DRAG = 512;

type Live = { -readonly [Key in keyof Stroke]: Stroke[Key] };

interface Gesture {
  readonly tool: Tool;
  readonly pressedAt: readonly [number, number] | null;
  aim: Aim;
  stroke?: Live;
}

/** Turns the `use` action and the pointer into strokes of the chosen tool. Returns what gives the one under way. */
export function handleStrokes(ctx: EditorContext, state: EditorState): () => Stroke | undefined {
  const picker = ctx.use(cursor).service;
  const contexts = ['play', 'edit'];
  const shift = ctx.input.button('editor.shift', {
    label: "A tool's other way",
    bindings: ['ShiftLeft', 'ShiftRight'],
    contexts: ['edit'],
  });
  const use = ctx.input.button('use', {
    label: 'Use the tool',
    bindings: ['Mouse0', 'Enter', 'PadRT', 'TouchTap'],
    contexts,
  });
  let gesture: Gesture | undefined;
  const later = (work: () => unknown) => state.attempt(() => state.inTurn(work));

  use.onPress(() => {
    const { tool } = state;
    state.using = true;
    if (!tool || (ctx.canvas && !state.editing.value && !ctx.options.inPlay)) return;
    // The ray is taken now, and resolved afresh: the cursor's last answer may be for where the pointer was before.
    const { aim } = picker;
    const own: Gesture = (gesture = { tool, aim, pressedAt: ctx.pointer.position });
    const given = { shifted: shift.down, depth: state.depth.value, name: state.name.value };
    const [block, { yaw }] = [state.block.value, ctx.view];
    later(async () => {
      const pick = await picker.resolve(aim);
      if (!pick) return;
      const from = tool.indicator === 'placement' ? pick.placement : pick.cell;
      own.stroke = {
        ...given,
        ...state.begin(),
        pick,
        from,
        to: from,
        dragged: false,
        block: turned(ctx.voxels.palette, block, pick, yaw),
      };
      await tool.press?.(own.stroke);
    });
  });

  function follow(): void {
    const own = gesture;
    const { aim } = picker;
    if (!own || !aim || JSON.stringify(aim) === JSON.stringify(own.aim)) return;
    const [now, then] = [ctx.pointer.position, own.pressedAt];
    const resting =
      'ray' in aim &&
      !ctx.pointer.aim &&
      now &&
      then &&
      Math.hypot((now[0] - then[0]) * ctx.view.aspect, now[1] - then[1]) < DRAG_FROM;
    if (resting && !own.stroke?.dragged) return;
    own.aim = aim;
    later(() => {
      const { stroke, tool } = own;
      const to =
        stroke && ('ray' in aim ? onPlane(stroke, aim.ray) : add(aim.cell, add(stroke.from, stroke.pick.cell, -1)));
      if (!stroke || !to || sameVec(to, stroke.to)) return undefined;
      const before = stroke.to;
      Object.assign(stroke, { to, dragged: true });
      return tool.drag?.(stroke, before);
    });
  }
  ctx.system('update', follow);

  use.onRelease(() => {
    state.using = false;
    follow();
    const own = gesture;
    gesture = undefined;
    if (own) later(() => own.stroke && own.tool.release?.(own.stroke));
  });
  return () => gesture?.stroke;
}

/** The cell that a ray points at, in the plane of the face that the stroke began on. */
function onPlane({ pick: { normal, point }, from }: Stroke, { origin, direction }: Ray): Vec3 | undefined {
  const way = normalize(direction);
  const distance = dot(add(point, origin, -1), normal) / dot(way, normal);
  const at = add(origin, way, distance);
  if (
    !(distance >= 0) ||
    !(length(add(at, point, -1)) <= LONGEST_DRAG) ||
    at.some((part) => Math.abs(part) >= WORLD_LIMIT)
  )
    return undefined;
  return vec((axis) => (normal[axis] ? from[axis] : Math.floor(at[axis]) + 0));
}

/** A shape faces away from the viewer. Placed under something, or high on a wall, it is upside down; a pillar sticks out. */
function turned(palette: readonly Block[], name: string, { normal, point }: Pick, yaw: number): string {
  const shape = palette.find((block) => block.name === name)?.shape ?? 'cube';
  if (shape === 'cube' || name.includes('@')) return name;
  const quarter = viewAxes({ yaw: (Math.round(yaw / (Math.PI / 2)) * Math.PI) / 2, pitch: 0 });
  const onWall = normal[1] === 0;
  if (shape === 'pillar' && onWall) return `${name}@${rotationOf({ up: normal, forward: [0, 1, 0] })}`;
  const hangs = shape !== 'fence' && (onWall ? point[1] - Math.floor(point[1]) > 0.5 : normal[1] < 0);
  const forward = vec((axis) => (onWall && shape !== 'fence' ? -normal[axis] : Math.round(quarter.forward[axis])));
  return `${name}@${rotationOf({ up: [0, hangs ? -1 : 1, 0], forward })}`;
}
