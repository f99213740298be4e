import type { Dispose, Owner } from '@gable/core';
import cursor from '@gable/plugin-cursor';
import { useRender } from '@gable/render';
import type { EditorCutaway } from '../cutaway.ts';
import type { Handles } from '../handles.ts';
import type { MarkerKind } from '../marker-kind.ts';
import type { EditorContext, EditorState } from '../state.ts';
import type { ToolList } from '../tool-list.ts';
import { drawMarkers } from './draw.ts';
import { handlesOf } from './handles.ts';
import { type Kind, PLACE, SPAWN, declared } from './kinds.ts';
import { Objects } from './objects.ts';
import { Props } from './props.ts';
import { markerFor, objectTool, toolOf } from './tools.ts';

const PIN = 'M12 21c-4-4-7-7.5-7-11a7 7 0 0 1 14 0c0 3.5-3 7-7 11zM12 10v.01';

export interface ObjectParts {
  readonly objects: Objects;
  readonly props: Props;
  declare(owner: Owner, kind: MarkerKind): Dispose;
}

/** Adds the tools, handles and outlines for markers, and the editor's own kinds of them. */
export function setUpObjects(
  ctx: EditorContext,
  state: EditorState,
  { tools, handles, cutaway }: { tools: ToolList; handles: Handles; cutaway: EditorCutaway },
): ObjectParts {
  const objects = new Objects(ctx, state, cutaway);
  const props = new Props(ctx, state);
  const picker = ctx.use(cursor).service;

  function addKind(owner: Owner, kind: Kind): Dispose {
    const tool = toolOf(objects, kind);
    const removeTool = objects.kinds.find(kind.kind) ? tools.replace(owner, tool) : tools.add(owner, tool);
    const removeKind = objects.kinds.add(owner, kind);
    return () => {
      removeTool();
      removeKind();
    };
  }

  tools.add(ctx, objectTool(objects));
  for (const kind of [SPAWN, props.kind, PLACE]) addKind(ctx, kind);
  handles.add(ctx, () => handlesOf(objects));

  const render = useRender(ctx);
  ctx.system('update', () => {
    if (!render || !state.editing.value) return;
    const { aim, pick } = picker;
    const ray = aim && 'ray' in aim ? aim.ray : null;
    const isPointing = aim && objects.inUse && !handles.hot;
    const hovered = isPointing ? markerFor(objects, state.toolName.value, objects.nearby(), { ray, pick }) : undefined;
    drawMarkers(render.gizmos, objects, hovered);
  });

  return { objects, props, declare: (owner, kind) => addKind(owner, { icon: PIN, ...declared(owner, kind) }) };
}
