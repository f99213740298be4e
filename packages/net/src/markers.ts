/** A change of the map's markers in a form that can be made after another editor's, and leaves that one standing. */
import { type Marker, check } from '@gable/core';
import { checkMarkers } from '@gable/core/host';

/** A run of markers that gives way to another. Either may be empty. */
export interface Splice {
  /** Where the run began in the list that its maker saw. */
  readonly index: number;
  /** The markers that were there. */
  readonly removed: readonly Marker[];
  /** Those that take their place. */
  readonly added: readonly Marker[];
}

/** Markers have no ids, so one is known by all that it holds. */
const keyOf = ({ kind, name, position, data }: Marker) => JSON.stringify([kind, name, position, data]);

/** What makes `after` of `before`. */
export function splicesBetween(before: readonly Marker[], after: readonly Marker[]): Splice[] {
  const keys = before.map(keyOf);
  const known = new Set(keys);
  const splices: Splice[] = [];
  let index = 0;
  let added: Marker[] = [];
  function closeAt(end: number): void {
    if (end > index || added.length > 0) splices.push({ index, removed: before.slice(index, end), added });
    index = end + 1;
    added = [];
  }
  for (const marker of after) {
    const key = keyOf(marker);
    const place = known.has(key) ? keys.indexOf(key, index) : -1;
    if (place < 0) added.push(marker);
    else closeAt(place);
  }
  closeAt(before.length);
  return splices;
}

/** The list with the splices made. It gives nothing if a marker that they change is no longer as their maker saw it. */
export function spliced(markers: readonly Marker[], splices: readonly Splice[]): Marker[] | undefined {
  const keys: (string | undefined)[] = markers.map(keyOf);
  const placesByKey = new Map<string | undefined, Set<number>>();
  for (const [place, key] of keys.entries())
    placesByKey.set(key, (placesByKey.get(key) ?? new Set<number>()).add(place));
  function take(marker: Marker, expected: number): number | undefined {
    const places = placesByKey.get(keyOf(marker)) ?? new Set<number>();
    const [place] = places.has(expected) ? [expected] : places;
    if (place === undefined) return undefined;
    places.delete(place);
    keys[place] = undefined;
    return place;
  }
  const arriving = new Map<number, (readonly Marker[])[]>();
  for (const { index, removed, added } of splices) {
    const places = removed.map((marker, at) => take(marker, index + at));
    if (places.includes(undefined)) return undefined;
    const place = places[0] ?? Math.min(index, markers.length);
    if (!arriving.has(place)) arriving.set(place, []);
    arriving.get(place)!.push(added);
  }
  const body = markers.flatMap((marker, place) => {
    const inserted = arriving.get(place)?.flat() ?? [];
    return keys[place] === undefined ? inserted : [...inserted, marker];
  });
  return [...body, ...(arriving.get(markers.length)?.flat() ?? [])];
}

/** Whether the list has every marker that the splices add. */
export function hasAdded(markers: readonly Marker[], splices: readonly Splice[]): boolean {
  const keys = new Set(markers.map(keyOf));
  const added = splices.flatMap((splice) => splice.added);
  return added.length > 0 && added.every((marker) => keys.has(keyOf(marker)));
}

export function checkSplices(given: unknown): Splice[] {
  return Array.from(check.list('The changes of the markers', given), (one) => {
    const { index, removed, added } = check.record('A change of the markers', one);
    return {
      index: check.integer('Its index', index, 0, Number.MAX_SAFE_INTEGER),
      removed: checkMarkers(removed),
      added: checkMarkers(added),
    };
  });
}
