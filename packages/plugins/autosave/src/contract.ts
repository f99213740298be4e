import { type Dispose, type GableMap, definePlugin, option, service } from '@gable/core';

/** A world that the library keeps. */
export interface NamedWorld {
  /** Identifies it in the calls of the service. It never changes. */
  readonly id: string;
  /** What the list of worlds calls it. The player can change it. */
  readonly name: string;
}

/** A moment of a kept world that can be gone back to. */
export interface SavedState {
  /** Tells this state from the world's others. Later ones have higher serials. */
  readonly serial: number;
  /** When it was saved, in milliseconds since 1970. */
  readonly savedAt: number;
}

/** A kept world, with what a list of saves shows of it. */
export interface SavedWorld extends NamedWorld {
  /** When it was last saved, in milliseconds since 1970. */
  readonly savedAt: number;
  /** The size of its latest state, in bytes. */
  readonly bytes: number;
  /** A small JPEG. A world that has never been drawn has none. */
  readonly picture: Uint8Array<ArrayBuffer> | undefined;
  /** Its states before the latest, newest first. */
  readonly earlier: readonly SavedState[];
  /** Why it cannot be opened, if that is known. */
  readonly problem: string | undefined;
}

/**
 * The `autosave` plugin's service: the library of worlds. A call that cannot be carried out rejects with a
 * `GableError`, in words for the player.
 *
 * @example
 * ```ts
 * const saves = ctx.use(autosave).service;
 * const [latest] = (await saves?.list()) ?? [];
 * if (latest) await saves?.open(latest.id);
 * ```
 */
export interface Saves {
  /** The kept world that is being played. There is none until the open world has been changed. */
  readonly current: NamedWorld | undefined;
  /** The kept world that is open here while another tab owns it. A change made here is kept as a copy. */
  readonly elsewhere: NamedWorld | undefined;
  /** All the kept worlds, the last one saved first. */
  list(): Promise<SavedWorld[]>;
  /** Saves the open world now, even if it is unchanged or transient. While it is `elsewhere`, that makes a copy. */
  save(): Promise<NamedWorld>;
  /** Plays a kept world. If another tab owns it, it is opened as `elsewhere`. */
  open(id: string): Promise<void>;
  /** Plays a kept world here, after the tab that owns it has saved it and let go. */
  takeOver(id: string): Promise<void>;
  /** Opens the config's map as a new world. */
  startAfresh(): Promise<void>;
  /** Plays the kept world that began as this generated map, or opens the map if there is none. */
  resume(map: GableMap): Promise<void>;
  /** Copies a kept world, or with `serial` one of its earlier states, to a new one. */
  duplicate(id: string, serial?: number): Promise<NamedWorld>;
  /** Gives a kept world another name, of 1 to 80 characters. */
  rename(id: string, name: string): Promise<void>;
  /**
   * Removes a kept world for good. Deleting the open one opens the config's map afresh. A world that another tab owns
   * is refused.
   */
  delete(id: string): Promise<void>;
  /** The contents of a `.gable` file with the whole saved game: its players, its state and all its levels. */
  export(id: string): Promise<string | Uint8Array>;
  /** Keeps a map file of any format that the build reads, without opening it. */
  import(fileName: string, bytes: Uint8Array): Promise<NamedWorld>;
  /** Shows the library's own screen. It resolves when that closes, to whether a world was chosen there. */
  show(): Promise<boolean>;
  /** Called after this tab has changed the library, and when `current` or `elsewhere` changes. */
  onChange(listener: () => unknown): Dispose;
  /** Called when the open world turns out to be another tab's. With a listener, the plugin asks no question itself. */
  onElsewhere(listener: (world: NamedWorld) => unknown): Dispose;
}

/**
 * Saves every world that the player changes, in the browser's IndexedDB, and continues the last one at the next start.
 * There is no service in a game that has neither a page nor a `folder`.
 *
 * On a page, and with `announce`, it defines the action `autosave.worlds`, which shows the list of worlds and is bound
 * to `F8` and `PadBack`.
 */
export default definePlugin({
  id: 'autosave',
  source: import.meta.url,
  optional: ['net'],
  /** There is no service in a game that has neither a page nor a `folder`. */
  mainService: service<Saves | undefined>(),
  options: {
    /** Tells this game's saves from those of others on the same site. By default, the page's path. */
    slot: option.text(''),
    /** Seconds from a change to its save. */
    delay: option.number(1, { min: 0, max: 3600 }),
    /**
     * Shows a button for the library, says so when a save is opened at the start, and offers to start afresh. Switch it
     * off in a game that has a title screen.
     */
    announce: option.boolean(true),
    /** Without a page, the folder that holds the library. By default there is none, and nothing is saved. */
    folder: option.text(''),
  },
});
