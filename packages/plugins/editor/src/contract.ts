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
  /** The cell where it began. */
  readonly from: Vec3;
  /** The cell where it is now, on the plane that it began on. */
  readonly to: Vec3;
  /** Whether it has moved to another cell since the press. */
  readonly dragged: boolean;
  /** Whether Shift was down at the press. */
  readonly shifted: boolean;
  /** The name of the block that is chosen in the toolbar, turned to suit the face and the view. */
  readonly block: string;
  /** The toolbar's Depth, in cells. */
  readonly depth: number;
  /** The text in the toolbar's Name field. */
  readonly name: string;
  /** The toolbar's size of a brush, in cells across. */
  readonly size: number;
  /** Makes an edit as a part of this step of the history. A refusal is shown in the status line. */
  edit(edit: Edit): Promise<EditResult>;
  /** Replaces all the map's markers, as a part of this step of the history. */
  setMarkers(markers: readonly Marker[]): Promise<void>;
  /** Selects a box of cells. Undoing the stroke's edits brings the old selection back. */
  select(box: Box): void;
}

/**
 * A tool in the editor's toolbar, for `addTool`. Its callbacks run one after another, and each waits for the promise of
 * the one before.
 *
 * @example
 * ```ts
 * ctx.use(editor).service.addTool({
 *   name: 'lamp',
 *   label: 'Lamp',
 *   hint: 'Click to place a lamp.',
 *   indicator: 'placement',
 *   press: (stroke) => stroke.edit({ cell: stroke.from, block: 'lamp' }),
 * });
 * ```
 */
export interface Tool {
  /** Identifies it, as in the service's `tool`. */
  readonly name: string;
  /** What the toolbar calls it. */
  readonly label: string;
  /** One sentence for the status line. */
  readonly hint: string;
  /** Takes the place of `hint` for someone who uses a finger, which taps, or holds and then drags. */
  readonly touchHint?: string;
  /** The letter that chooses it. By default it has none. */
  readonly key?: string;
  /** Which cell the cursor shows, and so which one a stroke begins in. */
  readonly indicator: Indicator;
  /** Lets it be used while playing too. False by default. */
  readonly inPlay?: boolean;
  /** The toolbar's fields that it reads. */
  readonly fields?: readonly ('depth' | 'name' | 'size')[];
  /** Its picture in the toolbar: the data of an SVG path, which is stroked in a square of 24. */
  readonly icon?: string;
  /** Called when a stroke begins, with a click, Enter or a tap. */
  press?(stroke: Stroke): unknown;
  /** Called in place of a stroke when the press points at no cell, as at the sky. */
  pressSky?(ray: Ray): unknown;
  /** Called when the stroke has moved to another cell, from the cell `before`. */
  drag?(stroke: Stroke, before: Vec3): unknown;
  /** Called when the stroke ends. */
  release?(stroke: Stroke): unknown;
  /** Called in place of `release` when Escape ends the stroke. Its changes have been taken back by then. */
  cancel?(stroke: Stroke): unknown;
  /**
   * Called in each frame while it is the chosen tool. `pick` is what the cursor is on, and `stroke` is the one under
   * way, if any.
   */
  draw?(gizmos: Gizmos, now: { readonly pick: Pick | null; readonly stroke: Stroke | undefined }): unknown;
}

/** A map that New offers to start from. */
export interface Template {
  /** What the New dialog calls it. */
  readonly label: string;
  /** A few words under the label. */
  readonly hint: string;
  /** The data of an SVG path, which is stroked in a square of 24. */
  readonly icon?: string;
  /** The user is asked for a seed. It is false by default. */
  readonly seeded?: boolean;
  /**
   * Makes the map. `palette` has the standard blocks and those of the config's map, so that a new level can look like
   * the game.
   */
  make(seed: number, palette: GableMap['palette']): GableMap | Promise<GableMap>;
}

/** The `editor` plugin's service on the main thread. */
export interface Editor {
  /** Whether the game is being edited rather than played. Set it to switch. For a guest on a server it stays false. */
  editing: boolean;
  /** The name of the chosen tool. Set it to choose another. */
  tool: string;
  /** The name of the chosen block. Set it to choose another. */
  block: string;
  /** Adds a tool to the toolbar. */
  addTool(tool: Tool): Dispose;
  /** Stands in for the tool of the same name, in its place and with its key, until the result is called. */
  replaceTool(tool: Tool): Dispose;
  /** Adds a choice to the New dialog. */
  addTemplate(template: Template): Dispose;
  /** Says that all that these plugins keep in a map is progress of play. A level is saved and tested without it. */
  leaveOut(plugins: readonly string[]): Dispose;
  /** Lets the markers of a kind be placed and edited. Of two declarations of one kind, the later counts. */
  addMarkerKind(kind: MarkerKind): Dispose;
  /** For a plugin that can hide parts of the map. The editor then offers its Cutaway button, and this is the choice. */
  useCutaway(): Cutaway;
  /**
   * For a plugin whose hotbar or mining has the controls that the tools take during play. Until the result is called,
   * the tools work only while editing, unless the option `besideItems` is on.
   */
  takePlayControls(): Dispose;
  /** Shows the list of keys, as H does. */
  showKeys(): void;
  /** Makes changes by code, as one step of the history. */
  change(work: (changes: { edit: Stroke['edit']; setMarkers: Stroke['setMarkers'] }) => unknown): Promise<void>;
  /** Takes back the latest step of the history, and resolves to whether there was one. */
  undo(): Promise<boolean>;
  /** Does again the step that was last taken back, and resolves to whether there was one. */
  redo(): Promise<boolean>;
  /** Puts a map's voxels on the clipboard, and chooses the Paste tool. */
  stamp(map: GableMap): Promise<void>;
}

/**
 * A level editor inside the game, which Tab opens. It has brushes, a selection, undo, markers and map settings, and it
 * tests and saves levels. Other plugins can add tools and kinds of marker. On a page it has three more actions:
 * `editor.test` (`Ctrl+Enter`) tests the level from its spawn point, `editor.testHere` (`Ctrl+Shift+Enter`) tests it
 * from the cursor, and `tool.editor.test` chooses the tool that starts a test at a click.
 */
export default definePlugin({
  id: 'editor',
  source: import.meta.url,
  runs: 'viewer',
  requires: [cursor],
  optional: ['camera', 'character', 'levels', 'autosave', 'models', 'net'],
  savesMaps: true,
  listsFiles: true,
  options: {
    /**
     * The megabytes that the undo history may take. Beyond that the oldest steps are forgotten, but never the newest.
     */
    historyMegabytes: option.number(64, { min: 0, max: 4096 }),
    /** The most cells that the Fill tool changes. If there would be more, it changes nothing. */
    fillLimit: option.integer(2_000_000, { min: 1, max: 16_000_000 }),
    /** Lets the Place and Remove tools work while playing. Beside `inventory` or `mining`, it needs `besideItems` too. */
    inPlay: option.boolean(true),
    /** Keeps `inPlay` in force while `inventory` or `mining` runs. They have the same controls, so bind one side to others. */
    besideItems: option.boolean(false),
    /** Shows an Edit button while playing. If this and `inPlay` are false, a player meets only the keys Tab and H. */
    editButton: option.boolean(true),
  },
  ports: {
    /** The patch that gives `block` to the cells like the one at `start` that touch it, or `null` if they are too many. */
    flood: port.request<
      {
        /** The cell that was clicked. */
        start: Vec3;
        /** The name of the block to fill with. */
        block: string;
        /** Keeps the fill in the plane that is perpendicular to this axis. With `null` it spreads every way. */
        across: 0 | 1 | 2 | null;
      },
      Patch | null
    >(),
    /** The lowest and the highest cell of the map's chunks, or `null` if it has none. */
    heights: port.request<
      void,
      {
        /** The Y of the lowest cell. */
        min: number;
        /** The Y of the highest cell. */
        max: number;
      } | null
    >(),
  },
  mainService: service<Editor>(),
});
