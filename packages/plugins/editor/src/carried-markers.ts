/** How markers go with a selection. One with `data.max` is a box of cells, as a zone is, and `data.yaw` is its facing. */
import { type Box, type Marker, type Vec3, add, boxBetween, cellAt, contains, vec } from '@gable/core';
import type { MarkerKind } from './marker-kind.ts';
import { freeName } from './objects/kinds.ts';
import { type Turn, turnYaw } from './turns.ts';

/** Finds what a plugin has declared about a kind of marker. */
export type KindOf = (kind: string) => MarkerKind | undefined;

function fieldsOf({ data }: Marker): Record<string, unknown> {
  const isRecord = typeof data === 'object' && data !== null && !Array.isArray(data);
  return isRecord ? (data as Record<string, unknown>) : {};
}

function farCorner(marker: Marker): Vec3 | undefined {
  const { max } = fieldsOf(marker);
  const isCell = Array.isArray(max) && max.length === 3 && max.every(Number.isInteger);
  return isCell ? (max as unknown as Vec3) : undefined;
}

/** Sums leave errors in the last digits, which would keep a marker that is moved and moved back from being where it was. */
const tidy = (value: number) => Number(value.toFixed(9)) + 0;

/** A point is in a box of cells if its cell is. A box must lie wholly within it. */
export function isWithin(box: Box, marker: Marker): boolean {
  return contains(box, cellAt(marker.position)) && contains(box, farCorner(marker) ?? box.min);
}

export function moveMarker(marker: Marker, by: Vec3): Marker {
  const position = vec((axis) => tidy(marker.position[axis] + by[axis]));
  const max = farCorner(marker);
  if (!max) return { ...marker, position };
  return { ...marker, position, data: { ...fieldsOf(marker), max: add(max, by) } };
}

/** `turnCell` says where the turn takes a cell. */
export function turnMarker(marker: Marker, turn: Turn, turnCell: (cell: Vec3) => Vec3, kindOf: KindOf): Marker {
  const max = farCorner(marker);
  if (max) {
    const box = boxBetween(turnCell(marker.position), turnCell(max));
    return { ...marker, position: box.min, data: { ...fieldsOf(marker), max: box.max } };
  }
  // A cell is named by its low corner, so a point turns as the cell whose middle it is. Upside down, it still stands on
  // the bottom of its cell.
  const [x, y, z] = marker.position;
  const floor = Math.floor(y);
  const turned = add(turnCell([x - 0.5, floor, z - 0.5]), [0.5, y - floor, 0.5]);
  const position = vec((axis) => tidy(turned[axis]));
  return withFacing({ ...marker, position }, turn, kindOf(marker.kind)?.turns ?? false);
}

/** A marker of a kind that turns faces 0 if it has no `yaw`, and is given none for that. Any other marker has a facing only if it has a `yaw`. */
function withFacing(marker: Marker, turn: Turn, kindTurns: boolean): Marker {
  const { yaw = kindTurns ? 0 : undefined, ...others } = fieldsOf(marker);
  if (typeof yaw !== 'number') return marker;
  const turned = tidy(turnYaw(yaw, turn));
  if (turned === yaw) return marker;
  if (turned !== 0 || !kindTurns) return { ...marker, data: { ...fieldsOf(marker), yaw: turned } };
  const { data: _, ...bare } = marker;
  return Object.keys(others).length > 0 ? { ...bare, data: others } : bare;
}

/** The markers of a paste as the map can take them: with no second one of a single kind, and no unique name twice. */
export function fitToMap(pasted: readonly Marker[], existing: readonly Marker[], kindOf: KindOf): Marker[] {
  const all = [...existing];
  for (const marker of pasted) {
    const { single, names } = kindOf(marker.kind) ?? {};
    if (single && all.some(({ kind }) => kind === marker.kind)) continue;
    if (names === 'unique' && marker.name) all.push({ ...marker, name: freeName(all, marker.kind, marker.name) });
    else all.push(marker);
  }
  return all.slice(existing.length);
}
