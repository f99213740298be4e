import { GableError, type Marker, type Ray, type Vec3, add, length, sameVec, vec, viewAxes } from '@gable/core';
import { computed, effect, signal } from '@gable/ui';
import type { EditorCutaway } from '../cutaway.ts';
import type { Changes } from '../history.ts';
import { markerKey, placeOf } from '../marker-changes.ts';
import type { EditorContext, EditorState, Subject } from '../state.ts';
import { type Kind, Kinds, freeName } from './kinds.ts';
import { bodyOf, cellsIn, moved, quarterTurned, withName } from './shapes.ts';

/** The name of the tool that selects a marker of any kind. */
export const OBJECT_TOOL = 'object';
/** Only so many markers are drawn: those nearest to what the camera looks at. */
const MOST_NEARBY = 500;
/** They are sorted again when the camera has moved by about this many cells. */
const RESORT_AFTER = 4;

/** A marker, with its place in the map's list. */
export interface Listed {
  readonly index: number;
  readonly marker: Marker;
  readonly kind: Kind;
}

/** Puts a changed marker in the place of the one that it was made from. */
export type Replace = (changes: Pick<Changes, 'setMarkers'>, marker: Marker) => Promise<void>;

/** The map's markers as things to select and change. Every change is a step of the history. */
export class Objects {
  readonly kinds = new Kinds();
  readonly markers = signal<readonly Marker[]>([]);
  /** A marker that has only just been placed has no handles, which would be in the way of placing the next. */
  readonly hasHandles = signal(false);
  /** Gives the index of the marker whose name is shown where a ray points. */
  namedAt: (ray: Ray) => number | undefined = () => undefined;
  readonly #ctx: EditorContext;
  readonly #state: EditorState;
  readonly #cutaway: EditorCutaway;
  readonly #index = signal(-1);
  readonly #selected = computed(() => this.at(this.#index.value));
  /** Counts the calls of `select`. */
  #choices = 0;
  #nearby: { markers: readonly Marker[]; around: Vec3; indexes: number[] } | undefined;

  constructor(ctx: EditorContext, state: EditorState, cutaway: EditorCutaway) {
    this.#ctx = ctx;
    this.#state = state;
    this.#cutaway = cutaway;
    ctx.system('receive', () => this.refresh());
    ctx.map.onOpen(() => this.deselect());
    const subject: Subject = {
      delete: () => this.delete(),
      rotate: () => this.change(quarterTurned),
      move: (by) => this.change((marker, kind) => moved(marker, kind, by)),
      deselect: () => this.deselect(),
    };
    ctx.onDispose(
      effect(() => {
        state.subject.value = this.selected ? subject : null;
      }),
    );
    ctx.onDispose(
      effect(() => {
        if (state.selection.value) this.deselect();
      }),
    );
    ctx.onDispose(effect(() => this.#followTool(state.toolName.value, state.editing.value)));
  }

  get selected(): Listed | undefined {
    return this.#selected.value;
  }

  /** Whether the chosen tool works on markers. */
  get inUse(): boolean {
    const tool = this.#state.toolName.value;
    return tool === OBJECT_TOOL || this.kinds.find(tool) !== undefined;
  }

  at(index: number): Listed | undefined {
    const marker = this.markers.value[index];
    return marker && { index, marker, kind: this.kinds.of(marker) };
  }

  /** Those that are not sliced away, of the given places in the list or else of all. */
  shown(indexes: Iterable<number> = this.markers.value.keys()): Listed[] {
    const top = this.#cutaway.top;
    return Array.from(indexes, (index) => this.at(index)!).filter(({ marker }) => marker.position[1] <= top);
  }

  /** The nearest first. */
  nearby(): Listed[] {
    const { view } = this.#ctx;
    const markers = this.markers.value;
    const focus = add(view.position, viewAxes(view).forward, view.focusDistance);
    const around = vec((axis) => Math.round(focus[axis] / RESORT_AFTER));
    if (this.#nearby?.markers !== markers || !sameVec(this.#nearby.around, around)) {
      const distances = markers.map(({ position }) => length(add(position, focus, -1)));
      const sorted = [...markers.keys()].sort((a, b) => distances[a]! - distances[b]!);
      this.#nearby = { markers, around, indexes: sorted.slice(0, MOST_NEARBY) };
    }
    return this.shown(this.#nearby.indexes);
  }

  select(index: number, withHandles = true): void {
    if (index >= 0) this.#state.selection.value = null;
    this.#choices++;
    this.#index.value = index;
    this.hasHandles.value = withHandles;
  }

  deselect(): void {
    this.select(-1);
  }

  /** Catches up with the map. Markers have no ids, so the selected one is found again by what it holds, or by its place. */
  refresh(): void {
    const before = this.markers.peek();
    const now = this.#ctx.map.markers;
    if (now === before) return;
    const index = this.#index.peek();
    const old = before[index];
    this.markers.value = now;
    if (!old) return this.deselect();
    const changedInPlace = now.length === before.length && now[index]!.kind === old.kind;
    const key = markerKey(old);
    const isSame = (other: Marker | undefined) => other?.kind === old.kind && markerKey(other) === key;
    if (isSame(now[index])) return;
    const found = now.findIndex(isSame);
    if (found >= 0 || !changedInPlace) this.#index.value = found;
  }

  /** Adds a marker and selects it. */
  async add(changes: Pick<Changes, 'setMarkers'>, marker: Marker, withHandles: boolean): Promise<void> {
    const complete = await this.#completed(marker);
    const { markers } = this.#ctx.map;
    await changes.setMarkers([...markers, complete]);
    this.refresh();
    this.select(this.#find(markers.length, complete), withHandles);
  }

  /** Gives what replaces a marker, any number of times. It keeps to that marker, however others change the list. */
  hold({ index, marker }: Listed): Replace {
    let held = { index, marker };
    return async (changes, changed) => {
      const complete = await this.#completed(changed);
      this.refresh();
      const { markers } = this.#ctx.map;
      const place = this.#find(held.index, held.marker);
      if (markers[place]?.kind !== changed.kind) throw new GableError('That marker is no longer there.');
      const wasSelected = this.#index.peek() === place;
      await changes.setMarkers(markers.with(place, complete));
      this.refresh();
      held = { index: this.#find(place, complete), marker: complete };
      if (wasSelected) this.#index.value = held.index;
    };
  }

  /** Changes the selected marker. */
  change(make: (marker: Marker, kind: Kind) => Marker): Promise<void> {
    return this.#withSelected((changes, listed) => this.hold(listed)(changes, make(listed.marker, listed.kind)));
  }

  rename(name: string): Promise<void> {
    return this.change((marker, { kind, names, label }) => {
      if (names !== 'unique' || name === marker.name) return withName(marker, name);
      if (name === '') throw new GableError(`Each ${label.toLowerCase()} needs a name.`);
      if (freeName(this.markers.value, kind, name) !== name)
        throw new GableError(`Another ${label.toLowerCase()} is called "${name}". Each needs a name of its own.`);
      return withName(marker, name);
    });
  }

  delete(): Promise<void> {
    return this.#withSelected(async (changes, { index }) => {
      await changes.setMarkers(this.markers.value.toSpliced(index, 1));
      this.deselect();
      this.refresh();
    });
  }

  /** The copy stands beside the selected marker. */
  duplicate(): Promise<void> {
    return this.#withSelected((changes, { marker, kind }) => {
      const { min, max } = bodyOf(marker, kind);
      const copy = moved(marker, kind, [Math.max(1, Math.ceil(max[0] - min[0])), 0, 0]);
      const keepsName = marker.name === undefined || kind.fresh || kind.unknown || cellsIn(marker, kind);
      const named = keepsName && kind.names !== 'unique' ? copy : this.#renumbered(copy);
      return this.add(changes, named, true);
    });
  }

  /** Where a marker is now. On a server, whatever else is in its old place is another editor's, so it may be -1. */
  #find(index: number, marker: Marker): number {
    const { markers, world } = this.#ctx.map;
    const place = placeOf(markers, [index, marker], new Set());
    return place < 0 && !world.online ? index : place;
  }

  #renumbered(marker: Marker): Marker {
    return withName(marker, freeName(this.markers.value, marker.kind, marker.name ?? marker.kind));
  }

  async #completed(marker: Marker): Promise<Marker> {
    return (await this.kinds.of(marker).complete?.(marker)) ?? marker;
  }

  #withSelected(work: (changes: Changes, selected: Listed) => Promise<void>): Promise<void> {
    // A field reports its value as it loses the focus, which may be to a click that selects something else.
    const chosen = this.#selected.peek();
    const choices = this.#choices;
    return this.#state.change((changes) => {
      this.refresh();
      const isStillChosen = choices === this.#choices;
      const listed = chosen && this.at(isStillChosen ? this.#index.peek() : this.#find(chosen.index, chosen.marker));
      return listed && work(changes, listed);
    });
  }

  /** A selection lasts while editing, with the tool that selects, or with the one that places its kind. */
  #followTool(tool: string, editing: boolean): void {
    const kind = this.#selected.peek()?.kind.kind;
    if (!editing || (tool !== OBJECT_TOOL && tool !== kind)) this.deselect();
    if (tool === OBJECT_TOOL) this.hasHandles.value = true;
  }
}
