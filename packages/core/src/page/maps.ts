import * as check from '../check.ts';
import { GableError } from '../errors.ts';
import type { MapChanges, MapToken } from '../map/changes.ts';
import { type MapFormat, type MapImporter, MapFormats, type Written } from '../map/formats.ts';
import type { GableMap, Marker } from '../map/map.ts';
import { Hooks } from '../plugin/hooks.ts';
import type { Values } from '../plugin/options.ts';
import type { Dispose } from '../plugin/ports.ts';
import type { Owner } from '../plugin/scope.ts';
import { playable } from '../supervisor/playable.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';
import { type World, type WorldInfo, newWorld } from '../supervisor/worlds.ts';

/** How a map is opened. */
export interface OpenOptions {
  /** Whether the map is opened to be played, so that plugins set up a player. False by default. */
  readonly play?: boolean;
}

/** The options of `ctx.map.open`. */
export interface WorldOptions extends OpenOptions {
  /** What to call the world, as in a list of saves. By default it is called after its file. */
  readonly name?: string;
  /** The world is opened only to be looked at, so nothing should save it unasked. False by default. */
  readonly transient?: boolean;
}

/** A map that is about to replace the open one. After a travel, its world is the one that is open already. */
export interface Opening extends Required<OpenOptions> {
  /** The world that the map will belong to. */
  readonly world: WorldInfo;
  /** On a server: the page is back after a dropped connection, so this is normally the map that it had. */
  readonly rejoined?: boolean;
  /** On a server: the file that the world began as, if this page can tell. A world that it joins began as the config's map. */
  readonly source?: string | undefined;
}

/** `ctx.map`: the open world, and the files that worlds are kept in. A map is a world as plain data. */
export interface MapApi {
  /** The name and the origin of the open world. */
  readonly world: WorldInfo;
  /** The config's map, as it was read at the start. There is none if the config names none. */
  readonly configured: GableMap | undefined;
  /** Whether a recording is being played. Its events reach the main halves, which should start nothing for them. */
  readonly replaying: boolean;
  /** The open map's markers, such as where the player starts. */
  readonly markers: readonly Marker[];
  /** Replaces all the markers, and resolves when the worker has them. */
  setMarkers(markers: readonly Marker[]): Promise<void>;
  /** The options that the map overrides, by plugin. It is another object after each change. */
  readonly overrides: GableMap['options'];
  /** Grows whenever anything saved changes, other than by the motion of bodies and characters. */
  readonly revision: number;
  /**
   * Gives the world as a map, as the worker last reported it. With `session: true` it includes what a plain map leaves
   * out: the players' characters, other entities with `keep: 'session'`, and the rest of a saved game.
   *
   * @example
   * ```ts
   * const { contents } = ctx.map.encode('my-world.gable', ctx.map.snapshot());
   * await ctx.files.write('my-world.gable', contents);
   * ```
   */
  snapshot(options?: { session?: boolean }): GableMap;
  /**
   * Like `snapshot`, and it first waits for every change so far. When the world is on a server the page has only a part
   * of it, so this asks the server for the whole. Only a host or an editor may. `session` is as for `snapshot`.
   */
  fetch(options?: { session?: boolean }): Promise<GableMap>;
  /**
   * What has changed since the call that gave this token, at a cost that follows the changes and not the size of the world.
   * With no token it lists everything. Any number of readers may each keep their own. `session` is as for `snapshot`.
   */
  changesSince(token?: MapToken, options?: { session?: boolean }): MapChanges;
  /**
   * Replaces the world with a map, or with an empty one if none is given. Every worker half is set up anew.
   *
   * @example
   * ```ts
   * const map = await ctx.map.decode('cave.gable', await ctx.files.read('cave.gable'));
   * await ctx.map.open(map, { play: true });
   * ```
   */
  open(map?: GableMap, options?: WorldOptions): Promise<void>;
  /**
   * Goes on with the same world in another map, so that its save and a running recording go on too. Time stands still
   * while `prepare` fetches what it needs. Its result is given the session's snapshot, and returns the next map. If
   * either throws, the world stays as it was.
   */
  travel(prepare: () => Promise<(left: GableMap) => GableMap>): Promise<void>;
  /**
   * Sets the open world aside, and plays the map that `make` returns as a transient world. `make` is given the session's
   * snapshot. If it throws, the world stays as it was. A trial cannot begin during another.
   */
  beginTrial(make: (left: GableMap) => GableMap): Promise<void>;
  /** Brings back the world that was set aside, as it was then. It does nothing unless a trial is open. */
  endTrial(): Promise<void>;
  /** Called when `open` or `travel` is about to replace the map. Messages sent from here reach the new one. */
  onOpen(listener: (options: Opening) => unknown): Dispose;
  /** Called when a world has had its last change, just before another takes its place. It can still be read. */
  onClose(listener: () => unknown): Dispose;
  /** Called when another world has begun, a replay's too, and its plugins have been set up. */
  onBegin(listener: () => unknown): Dispose;
  /** Offers another map to start with than the config's, such as an autosave. Only the first plugin to ask is heard. */
  chooseFirst(choose: (configured: GableMap | undefined) => Promise<GableMap | undefined>): Dispose;
  /**
   * Turns a file's contents into a map, without opening it. The ending of `name` chooses the format, which is given
   * `options`.
   */
  decode(name: string, bytes: Uint8Array, options?: Values): Promise<GableMap>;
  /** Throws a GableError if this build could not open the map. `name` is what the error calls it. */
  check(name: string, map: GableMap): void;
  /** Turns a map into a file's contents, without writing it. The ending of `name` chooses the format. */
  encode(name: string, map: GableMap): Written;
  /** The endings of the files that can be both opened and written, such as `.gable`. */
  readonly endings: readonly string[];
  /**
   * Teaches the engine to read and write another kind of map file.
   *
   * @example
   * ```ts
   * // A text file with a line of "x y z" for each stone.
   * ctx.map.addFormat({
   *   ending: '.xyz',
   *   *read(bytes) {
   *     const builder = new MapBuilder();
   *     for (const line of new TextDecoder().decode(bytes).trim().split('\n')) {
   *       const [x, y, z] = check.cell('A line', line.trim().split(' ').map(Number));
   *       builder.set(x, y, z, 'stone');
   *     }
   *     return yield* builder.buildInSteps();
   *   },
   *   write(map) {
   *     const lines: string[] = [];
   *     for (const [key, chunk] of map.chunks) eachPacked(key, chunk, (x, y, z) => lines.push(`${x} ${y} ${z}`));
   *     return { contents: lines.join('\n'), lost: ['Every block has become stone.'] };
   *   },
   * });
   * ```
   */
  addFormat(format: MapFormat): Dispose;
  /** The endings of the files that can only be opened. They are not among `endings`. */
  readonly importEndings: readonly string[];
  /** Teaches the engine to open another kind of file, which it will not write. */
  addImporter(importer: MapImporter): Dispose;
}

type MapKeeper = Pick<
  Supervisor,
  'contracts' | 'worlds' | 'open' | 'travel' | 'fetch' | 'recordings' | 'pacer' | 'profile'
>;

/** Reads and opens maps, and tells the main halves of it. */
export class Maps {
  readonly closeHooks = new Hooks('world closed');
  readonly beginHooks = new Hooks('world begun');
  readonly #supervisor: MapKeeper;
  readonly #formats = new MapFormats();
  readonly #openHooks = new Hooks<[Opening]>('map opened');
  /** The file that each decoded map was read from. */
  readonly #sources = new WeakMap<GableMap, string>();
  readonly #firstHooks = new Hooks<[GableMap | undefined], Promise<GableMap | undefined>>('first map');

  /** For each trial, the world that waits for it. */
  readonly #waiting = new WeakMap<WorldInfo, { readonly world: World; readonly map: GableMap }>();

  #configured: GableMap | undefined;

  constructor(supervisor: MapKeeper) {
    this.#supervisor = supervisor;
  }

  /** `slice` is how many milliseconds it may work between two frames. */
  async decode(name: string, bytes: Uint8Array, options: Values, progress: (share: number) => void, slice?: number) {
    const read = await this.#formats.decode(name, bytes, options, progress, slice);
    const map = playable(`"${name}"`, read, this.#supervisor.contracts);
    this.#sources.set(map, name);
    return map;
  }

  /** The configured map, unless a plugin has a better one, such as an autosave. */
  async chooseFirst(configured: GableMap | undefined): Promise<GableMap | undefined> {
    this.#configured = configured;
    // A plugin whose promise rejects has been stopped for it already.
    const chosen = await this.#firstHooks.first(configured)?.catch(() => undefined);
    return chosen ?? configured;
  }

  async open(map: GableMap | undefined, { play = false, name, transient = false }: WorldOptions = {}): Promise<void> {
    if (name !== undefined) check.text("The world's name", name);
    const source = map && this.#sources.get(map);
    this.replace(map, newWorld({ source, name, transient, play }), play);
    await this.#supervisor.pacer.settle();
    this.#supervisor.profile.reset();
  }

  travel(prepare: Parameters<MapApi['travel']>[0]): Promise<void> {
    return this.#supervisor.travel(async () => {
      const nextMap = await prepare();
      return (left, world) => this.replace(nextMap(left), world, true);
    });
  }

  beginTrial(make: (left: GableMap) => GableMap): Promise<void> {
    return this.#supervisor.travel(async () => (left, world) => {
      if (world.trialOf) throw new GableError('A trial is under way already. End it first.');
      const trial = { ...newWorld({ ...world, transient: true }), trialOf: world };
      this.#waiting.set(trial, { world, map: left });
      this.replace(make(left), trial, true);
    });
  }

  async endTrial(): Promise<void> {
    const waiting = this.#waiting.get(this.#supervisor.worlds.newest);
    if (!waiting) return;
    this.replace(waiting.map, waiting.world, false);
    await this.#supervisor.pacer.settle();
  }

  replace(map: GableMap | undefined, world: World, play: boolean, more?: Partial<Opening>): void {
    this.#supervisor.open(map, world, () => this.#openHooks.call({ play, world, ...more }));
  }

  /** The file that a map was read from, or by default the config's. */
  sourceOf(map = this.#configured): string | undefined {
    return map && this.#sources.get(map);
  }

  apiFor(user: Owner, setMarkers: MapApi['setMarkers'], progress: (label: string, share: number) => void): MapApi {
    const { worlds, recordings, contracts } = this.#supervisor;
    const formats = this.#formats;
    const configured = () => this.#configured;
    return {
      get world() {
        return worlds.current;
      },
      get configured() {
        return configured();
      },
      get replaying() {
        return recordings.replaying;
      },
      get markers() {
        return worlds.checkpoint.markers;
      },
      get overrides() {
        return worlds.checkpoint.options;
      },
      get revision() {
        return worlds.revision;
      },
      get importEndings() {
        return formats.importers.items.map(({ ending }) => ending);
      },
      get endings() {
        return formats.all.map(({ ending }) => ending);
      },
      setMarkers,
      snapshot: ({ session = false } = {}) => worlds.checkpoint.snapshot(session),
      fetch: ({ session = false } = {}) => this.#supervisor.fetch(session),
      changesSince: (token, { session = false } = {}) => worlds.checkpoint.changesSince(token, session),
      open: (map, options) => this.open(map, options),
      travel: (prepare) => this.travel(prepare),
      beginTrial: (make) => this.beginTrial(make),
      endTrial: () => this.endTrial(),
      onOpen: (listener) => this.#openHooks.add(user, listener),
      onClose: (listener) => this.closeHooks.add(user, listener),
      onBegin: (listener) => this.beginHooks.add(user, listener),
      chooseFirst: (choose) => this.#firstHooks.add(user, choose),
      decode: (name, bytes, options = {}) =>
        this.decode(name, bytes, options, (share) => progress(`Reading ${name}`, share)),
      check: (name, map) => void playable(name, map, contracts),
      encode: (name, map) => formats.encode(name, map),
      addFormat: (format) => formats.added.add(user, format),
      addImporter: (importer) => formats.importers.add(user, importer),
    };
  }
}
