import { type Box, type Marker, type Vec3, cellAt, check, contains, grow, regionOf, union } from '@gable/core';
import { emptyRegion, indexIn } from './region.ts';
import type { Room } from './room.ts';

/** How far from its watcher a zone opens. */
const REACH = 216;

export interface ZoneBox extends Box {
  readonly name: string;
}

/** A zone's box is a marker of the kind `zone` at its lowest cell, with the highest as `data.max`. Its ceiling is on top. */
export const markerOf = (name: string, { min, max }: Box): Marker => ({
  kind: 'zone',
  name,
  position: min,
  data: { max },
});

export function zoneBoxOf({ kind, name = '', position, data }: Marker): ZoneBox | undefined {
  if (kind !== 'zone') return undefined;
  try {
    return { name, ...check.box('zone', { min: position, max: check.record('data', data).max }, check.cell) };
  } catch {
    // Markers are free-form, so another plugin's `zone` may mean something else.
    return undefined;
  }
}

/** A list of markers is replaced whenever it changes, so each is gone through only once. */
const zonesByMarkers = new WeakMap<readonly Marker[], readonly ZoneBox[]>();

export function zonesOf(markers: readonly Marker[]): readonly ZoneBox[] {
  const zones = zonesByMarkers.get(markers) ?? markers.flatMap((marker) => zoneBoxOf(marker) ?? []);
  zonesByMarkers.set(markers, zones);
  return zones;
}

/** The zone round these feet. `kept` is the one that they were in, which lasts until they are a cell clear of it. */
export function zoneAt(markers: readonly Marker[], feet: Vec3, kept: string | null): Room | null {
  const all = zonesOf(markers);
  const cell = cellAt([feet[0], feet[1] + 0.05, feet[2]]);
  const volume = ({ min, max }: Box) => (max[0] - min[0] + 1) * (max[1] - min[1] + 1) * (max[2] - min[2] + 1);
  const here = all.filter((box) => contains(box, cell)).sort((a, b) => volume(a) - volume(b))[0];
  const name = (here ?? all.find((box) => box.name === kept && contains(grow(regionOf(box), 1), feet)))?.name;
  if (name === undefined) return null;

  const inReach = ({ min, max }: Box) =>
    cell.every((part, axis) => min[axis]! <= part + REACH && max[axis]! >= part - REACH);
  const clipped = ({ min, max }: Box): Box => ({
    min: [Math.max(min[0], cell[0] - REACH), Math.max(min[1], cell[1] - REACH), Math.max(min[2], cell[2] - REACH)],
    max: [Math.min(max[0], cell[0] + REACH), Math.min(max[1], cell[1] + REACH), Math.min(max[2], cell[2] + REACH)],
  });
  // Where boxes share a column the highest decides, unless the watcher is in one of them.
  const rank = (box: Box) => (box === here ? Infinity : box.max[1]);
  const boxes = all
    .filter((box) => box.name === name && inReach(box))
    .sort((a, b) => rank(a) - rank(b))
    .map(clipped);
  const region = emptyRegion(boxes.reduce(union), {
    columns: 0,
    truncated: false,
    probe: [feet, [feet[0], boxes.at(-1)!.max[1] + 1, feet[2]]],
  });
  for (const { min, max } of boxes) {
    for (let z = min[2]; z <= max[2]; z++) {
      region.cuts.fill(max[1] + 1, indexIn(region, min[0], z), indexIn(region, max[0], z) + 1);
      region.floors.fill(min[1], indexIn(region, min[0], z), indexIn(region, max[0], z) + 1);
    }
  }
  return {
    region: { ...region, columns: region.floors.filter(Number.isFinite).length },
    fromDoorway: false,
    zone: name,
  };
}
