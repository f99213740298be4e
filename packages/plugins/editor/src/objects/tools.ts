import { type Box, type Marker, type Ray, type Vec3, add, boxBetween, vec } from '@gable/core';
import type { Pick } from '@gable/plugin-cursor';
import type { Stroke, Tool } from '../contract.ts';
import { outline } from '../tools.ts';
import { type Kind, freeName } from './kinds.ts';
import { type Listed, OBJECT_TOOL, type Objects, type Replace } from './objects.ts';
import { markerAlong, markerIn } from './pick.ts';
import { cellsIn, moved, tidy, withCells, withData, withName } from './shapes.ts';

/** The cells of air in a new box, where the toolbar's depth is left at 1. */
const ROOM_HEIGHT = 3;

/** What a tool's click would select: any marker for the tool that selects, and otherwise one of its own kind. */
export function markerFor(
  objects: Objects,
  tool: string,
  candidates: readonly Listed[],
  { ray, pick }: { readonly ray: Ray | null; readonly pick: Pick | null },
): Listed | undefined {
  const suited = candidates.filter(({ marker }) => tool === OBJECT_TOOL || marker.kind === tool);
  if (!ray) return pick ? markerIn(suited, pick.placement) : undefined;
  const named = tool === OBJECT_TOOL ? objects.namedAt(ray) : undefined;
  return named === undefined ? markerAlong(suited, ray, pick?.distance ?? Infinity) : objects.at(named);
}

/** Selects what a press is on, and has a drag carry it along the plane of the face behind it. */
function grabbing(objects: Objects, tool: string) {
  const held = new WeakMap<Stroke, Listed & { readonly replace: Replace }>();

  function selectAt(ray: Ray | null, pick: Pick | null): Listed | undefined {
    objects.refresh();
    const found = markerFor(objects, tool, objects.shown(), { ray, pick });
    objects.select(found?.index ?? -1);
    return found;
  }

  return {
    selectAt,
    /** Returns whether the press was on a marker. */
    grab(stroke: Stroke): boolean {
      const found = selectAt(stroke.ray, stroke.pick);
      if (found && !cellsIn(found.marker, found.kind)) held.set(stroke, { ...found, replace: objects.hold(found) });
      return found !== undefined;
    },
    drag(stroke: Stroke): Promise<void> | undefined {
      const found = held.get(stroke);
      if (!found) return undefined;
      return found.replace(stroke, moved(found.marker, found.kind, add(stroke.to, stroke.from, -1)));
    },
    pressSky: (ray: Ray) => selectAt(ray, null),
  };
}

export function objectTool(objects: Objects): Tool {
  const { grab, drag, pressSky } = grabbing(objects, OBJECT_TOOL);
  return {
    name: OBJECT_TOOL,
    label: 'Objects',
    key: 'x',
    indicator: 'none',
    hint: 'Click a marker, a prop or a zone to move it or change it.',
    touchHint: 'Tap a marker, a prop or a zone to move it or change it.',
    press: grab,
    drag,
    pressSky,
  };
}

/** The middle of the cell's floor. On a slab or a stair, it is the height of the face that was hit. */
function footOf({ placement, normal, point }: Pick): Vec3 {
  const height = normal[1] > 0 ? point[1] : placement[1];
  return [placement[0] + 0.5, tidy(height), placement[2] + 0.5];
}

function newMarker(objects: Objects, kind: Kind, position: Vec3): Marker {
  const bare = { kind: kind.kind, position };
  const defaults = Object.fromEntries(Object.entries(kind.fields ?? {}).map(([name, field]) => [name, field.default]));
  const numbered = kind.names === 'none' ? '' : freeName(objects.markers.value, kind.kind, kind.kind);
  const { name, data } = kind.fresh?.() ?? { name: numbered, data: defaults };
  return withData(withName(bare, name), data);
}

function pointTool(objects: Objects, kind: Kind): Omit<Tool, 'name' | 'label' | 'indicator'> {
  const { grab, drag, pressSky } = grabbing(objects, kind.kind);
  const how = kind.single ? 'to put it there, or on it' : 'to add one, or on one';
  return {
    hint: `${kind.help ?? ''} Click ${how} to select it.`.trim(),
    touchHint: `${kind.help ?? ''} Tap ${how} to select it.`.trim(),
    async press(stroke) {
      objects.refresh();
      if (!stroke.shifted && grab(stroke)) return;
      const position = vec((axis) => tidy(footOf(stroke.pick)[axis] + (axis === 1 ? (kind.lift ?? 0) : 0)));
      const index = kind.single ? objects.markers.value.findIndex((marker) => marker.kind === kind.kind) : -1;
      const old = objects.at(index);
      if (!old) return objects.add(stroke, newMarker(objects, kind, position), false);
      objects.select(index, false);
      await objects.hold(old)(stroke, { ...old.marker, position });
    },
    drag,
    pressSky,
  };
}

function draggedBox({ from, to, depth }: Stroke): Box {
  const height = depth > 1 ? depth : ROOM_HEIGHT;
  return boxBetween(from, from[1] === to[1] ? add(to, [0, height - 1, 0]) : to);
}

function regionTool(objects: Objects, kind: Kind): Omit<Tool, 'name' | 'label' | 'indicator'> {
  const { selectAt, pressSky } = grabbing(objects, kind.kind);
  return {
    fields: ['depth'],
    hint: `${kind.help ?? ''} Drag over a floor to draw one, or click one to select it.`.trim(),
    touchHint: `${kind.help ?? ''} Hold, then drag over a floor to draw one, or tap one to select it.`.trim(),
    async release(stroke) {
      objects.refresh();
      if (!stroke.dragged) {
        selectAt(stroke.ray, stroke.pick);
        return;
      }
      const cells = draggedBox(stroke);
      const index = kind.single ? objects.markers.value.findIndex((marker) => marker.kind === kind.kind) : -1;
      const old = objects.at(index);
      if (!old) return objects.add(stroke, withCells(newMarker(objects, kind, cells.min), cells), true);
      objects.select(index);
      await objects.hold(old)(stroke, withCells(old.marker, cells));
    },
    pressSky,
    draw(gizmos, { stroke }) {
      if (stroke?.dragged) outline(gizmos, draggedBox(stroke), kind.colour);
    },
  };
}

/** The tool that places the markers of one kind. */
export function toolOf(objects: Objects, kind: Kind): Tool {
  const { label, key, icon } = kind;
  return {
    name: kind.kind,
    label,
    indicator: 'placement',
    ...(key !== undefined && { key }),
    ...(icon !== undefined && { icon }),
    ...(kind.region ? regionTool(objects, kind) : pointTool(objects, kind)),
  };
}
