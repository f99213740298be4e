import {
  type Box,
  type Dispose,
  type Edit,
  type EditResult,
  type GableMap,
  type Marker,
  type Patch,
  type Ray,
  type Vec3,
  definePlugin,
  option,
  port,
  service,
} from '@gable/core';
import cursor, { type Indicator, type Pick } from '@gable/plugin-cursor';
import type { Gizmos } from '@gable/render';
import type { Cutaway, MarkerKind } from './marker-kind.ts';

export type { Advice, Cutaway, MarkerKind } from './marker-kind.ts';

/** One use of a tool, from the press to the release. All that it changes is one step of the history. */
export interface Stroke {
  /** What was under the pointer at the press. */
  readonly pick: Pick;
  /** The ray that found it, or `null` if the keyboard's cursor did. */
  readonly ray: Ray | null;
  /** The cell where it began, and the one where it is now, on the plane that it began on. */
  readonly from: Vec3;
  readonly to: Vec3;
  readonly dragged: boolean;
  /** Whether Shift was down at the press. */
  readonly shifted: boolean;
  /** The toolbar's block, turned to suit the face and the view; its depth; and its name field. */
  readonly block: string;
  readonly depth: number;
  readonly name: string;
  /** The toolbar's size of a brush, in cells across. */
  readonly size: number;
  /** A refusal is shown in the status line. */
  edit(edit: Edit): Promise<EditResult>;
  setMarkers(markers: readonly Marker[]): Promise<void>;
  /** Selects a box of cells. Undoing the stroke's edits brings the old selection back. */
  select(box: Box): void;
}

/** A tool's callbacks run one after another, and each waits for the promise of the one before. */
export interface Tool {
  readonly name: string;
  readonly label: string;
  /** One sentence for the status line. */
  readonly hint: string;
  /** Takes its place for someone who uses a finger, which taps, or holds and then drags. */
  readonly touchHint?: string;
  /** A letter. */
  readonly key?: string;
  /** Which cell the cursor shows, and so which one a stroke begins in. */
  readonly indicator: Indicator;
  /** It can be used while playing too. */
  readonly inPlay?: boolean;
  /** The toolbar's fields that it reads. */
  readonly fields?: readonly ('depth' | 'name' | 'size')[];
  /** Its picture in the toolbar: the data of an SVG path, which is stroked in a square of 24. */
  readonly icon?: string;
  press?(stroke: Stroke): unknown;
  /** Called in place of a stroke when the press points at no cell, as at the sky. */
  pressSky?(ray: Ray): unknown;
  /** The stroke has moved to another cell, from `before`. */
  drag?(stroke: Stroke, before: Vec3): unknown;
  release?(stroke: Stroke): unknown;
  /** Called in place of `release` when Escape ends the stroke. Its changes have been taken back by then. */
  cancel?(stroke: Stroke): unknown;
  /** Called each frame while it is the chosen tool. */
  draw?(gizmos: Gizmos, now: { readonly pick: Pick | null; readonly stroke: Stroke | undefined }): unknown;
}

/** A map that New offers to start from. */
export interface Template {
  readonly label: string;
  /** A few words under the label. */
  readonly hint: string;
  /** The data of an SVG path, which is stroked in a square of 24. */
  readonly icon?: string;
  /** The user is asked for a seed. It is false by default. */
  readonly seeded?: boolean;
  /** `palette` has the standard blocks and those of the config's map, so that a new level can look like the game. */
  make(seed: number, palette: GableMap['palette']): GableMap | Promise<GableMap>;
}

export interface Editor {
  /** Whether the game is being edited rather than played. */
  editing: boolean;
  /** The chosen tool's name, and the chosen block's. */
  tool: string;
  block: string;
  addTool(tool: Tool): Dispose;
  /** Stands in for the tool of the same name, in its place and with its key, until the result is called. */
  replaceTool(tool: Tool): Dispose;
  addTemplate(template: Template): Dispose;
  /** Says that all that these plugins keep in a map is progress of play. A level is saved and tested without it. */
  leaveOut(plugins: readonly string[]): Dispose;
  /** Lets the markers of a kind be placed and edited. Of two declarations of one kind, the later counts. */
  addMarkerKind(kind: MarkerKind): Dispose;
  /** For a plugin that can hide parts of the map. The editor then offers its Cutaway button, and this is the choice. */
  useCutaway(): Cutaway;
  /** Shows the list of keys, as H does. */
  showKeys(): void;
  /** Makes changes by code, as one step of the history. */
  change(work: (changes: { edit: Stroke['edit']; setMarkers: Stroke['setMarkers'] }) => unknown): Promise<void>;
  /** Each resolves to whether there was anything to take back or to do again. */
  undo(): Promise<boolean>;
  redo(): Promise<boolean>;
  /** Puts a map's voxels on the clipboard, and chooses the Paste tool. */
  stamp(map: GableMap): Promise<void>;
}

export default definePlugin({
  id: 'editor',
  source: import.meta.url,
  requires: [cursor],
  optional: ['camera', 'character', 'levels', 'autosave', 'models'],
  savesMaps: true,
  listsFiles: true,
  options: {
    /** The oldest steps are forgotten beyond this. The newest one is always kept. */
    historyMegabytes: option.number(64, { min: 0, max: 4096 }),
    /** The most cells that the Fill tool changes. Beyond it, nothing is. */
    fillLimit: option.integer(2_000_000, { min: 1, max: 16_000_000 }),
    /** Place and Remove work while playing. */
    inPlay: option.boolean(true),
    /** An Edit button shows while playing. If this and `inPlay` are false, a player meets only the keys Tab and H. */
    editButton: option.boolean(true),
  },
  ports: {
    /** The patch that gives `block` to the cells like the one at `start` that touch it, or `null` if they are too many. */
    flood: port.request<{ start: Vec3; block: string; across: 0 | 1 | 2 | null }, Patch | null>(),
    /** The lowest and the highest cell of the map's chunks, or `null` if it has none. */
    heights: port.request<void, { min: number; max: number } | null>(),
  },
  mainService: service<Editor>(),
});
