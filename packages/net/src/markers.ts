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
  /** Each list runs from the last place to the first. */
  const placesByKey = new Map<string | undefined, number[]>();
  for (let place = keys.length - 1; place >= 0; place--) {
    if (!placesByKey.has(keys[place])) placesByKey.set(keys[place], []);
    placesByKey.get(keys[place])!.push(place);
  }
  function take(marker: Marker, expected: number): number | undefined {
    const key = keyOf(marker);
    let place: number | undefined = expected;
    while (place !== undefined && keys[place] !== key) place = placesByKey.get(key)?.pop();
    if (place !== undefined) keys[place] = undefined;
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
function hasAdded(markers: readonly Marker[], splices: readonly Splice[]): boolean {
  const keys = new Set(markers.map(keyOf));
  const added = splices.flatMap((splice) => splice.added);
  return added.length > 0 && added.every((marker) => keys.has(keyOf(marker)));
}

/** A change that a page has sent, and that the server has yet to answer. */
export interface SentChange {
  /** The list that the page had when it sent this. */
  readonly known: readonly Marker[];
  /** The list that the splices are for, and the one that they make of it. */
  readonly before: readonly Marker[];
  readonly after: readonly Marker[];
  readonly splices: readonly Splice[];
}

function areAlike(one: readonly Marker[], other: readonly Marker[]): boolean {
  return one.length === other.length && one.every((marker, place) => keyOf(marker) === keyOf(other[place]!));
}

/**
 * The list that the server will have once it has made these changes, oldest first. A listener hears of a new list a
 * moment before the request that made it is answered, so `known` may hold some of them already.
 */
export function expectedAfter(known: readonly Marker[], sent: readonly SentChange[]): readonly Marker[] {
  const isOwnWork = sent.some(({ before, after }) => areAlike(known, before) || areAlike(known, after));
  if (isOwnWork) return sent.at(-1)!.after;
  let expected = known;
  for (const change of sent) {
    const isMade = known !== change.known && hasAdded(expected, change.splices);
    if (!isMade) expected = spliced(expected, change.splices) ?? expected;
  }
  return expected;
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
