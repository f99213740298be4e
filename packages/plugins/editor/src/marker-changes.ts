import type { Marker } from '@gable/core';

/** A marker, and its place in the map's list. */
export type Listed = readonly [index: number, marker: Marker];

/** How one list of markers became another. It names only those that differ, so it can be undone after other changes. */
export interface MarkerChange {
  /** By their places in the old list. */
  readonly removed: readonly Listed[];
  /** By their places in the new list. */
  readonly added: readonly Listed[];
}

/** Markers have no ids, and their list is copied at each change. Two with the same key cannot be told apart. */
export const markerKey = ({ kind, name, position, data }: Marker): string =>
  JSON.stringify([kind, name, position, data]);

export function markerChange(before: readonly Marker[], after: readonly Marker[]): MarkerChange {
  const places = new Map<string, number[]>();
  // Each list of places runs downwards, so that `pop` gives the first.
  for (let index = before.length - 1; index >= 0; index--) {
    const key = markerKey(before[index]!);
    const found = places.get(key) ?? [];
    found.push(index);
    places.set(key, found);
  }
  const kept = new Set<number>();
  const added: Listed[] = [];
  let lastKept = -1;
  for (const [index, marker] of after.entries()) {
    const place = places.get(markerKey(marker))?.pop();
    if (place !== undefined && place > lastKept) {
      kept.add(place);
      lastKept = place;
    } else {
      added.push([index, marker]);
    }
  }
  const removed = [...before.entries()].filter(([index]) => !kept.has(index));
  return { removed, added };
}

/** Where a marker is now: at its old place, unless something else has changed the list. */
export function placeOf(markers: readonly Marker[], [index, marker]: Listed, taken: ReadonlySet<number>): number {
  const key = markerKey(marker);
  const matches = (other: Marker | undefined, at: number) =>
    other?.kind === marker.kind && !taken.has(at) && markerKey(other) === key;
  return matches(markers[index], index) ? index : markers.findIndex(matches);
}

/** Whether a marker that took another's place has since been changed or deleted. Undoing would then make two of it. */
export function isOvertaken(markers: readonly Marker[], { removed, added }: MarkerChange): boolean {
  return removed.length > 0 && added.some((listed) => placeOf(markers, listed, new Set()) < 0);
}

/** The list with a change taken back. What has been added to it by other means stays. */
export function withoutChange(markers: readonly Marker[], { removed, added }: MarkerChange): Marker[] {
  const leaving = new Set<number>();
  for (const listed of added) leaving.add(placeOf(markers, listed, leaving));
  const staying = markers.filter((_, index) => !leaving.has(index));
  const result: Marker[] = [];
  let next = 0;
  for (const [index, marker] of removed) {
    while (result.length < index && next < staying.length) {
      result.push(staying[next]!);
      next++;
    }
    result.push(marker);
  }
  return result.concat(staying.slice(next));
}
