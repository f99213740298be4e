import type { MapChanges, MapToken } from '../map/changes.ts';
import { type MapFormat, MapFormats, type Written } from '../map/formats.ts';
import type { GableMap, Marker } from '../map/map.ts';
import { Hooks } from '../plugin/hooks.ts';
import type { Values } from '../plugin/options.ts';
import type { Dispose } from '../plugin/ports.ts';
import type { Owner } from '../plugin/scope.ts';
import { playable } from '../supervisor/playable.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';

export interface OpenOptions {
  /** The map is opened to be played, so plugins should set up a player. */
  readonly play?: boolean;
}

export interface MapApi {
  readonly markers: readonly Marker[];
  setMarkers(markers: readonly Marker[]): Promise<void>;
  /** Grows whenever anything saved changes, other than by the motion of bodies and characters. */
  readonly revision: number;
  /** The world as last acknowledged. `session` includes what maps leave out, such as the player. */
  snapshot(options?: { session?: boolean }): GableMap;
  /**
   * What has changed since the call that gave this token, at a cost that follows the changes and not the size of the world.
   * With no token it lists everything. Any number of readers may each keep their own. `session` is as for `snapshot`.
   */
  changesSince(token?: MapToken, options?: { session?: boolean }): MapChanges;
  /** Replaces the world; with no map, by an empty one. */
  open(map?: GableMap, options?: OpenOptions): Promise<void>;
  /** Called when the world is about to be replaced. Messages sent from here reach the new one. */
  onOpen(listener: (options: Required<OpenOptions>) => unknown): Dispose;
  /** Offers another map to start with than the config's, such as an autosave. Only the first plugin to ask is heard. */
  chooseFirst(choose: (configured: GableMap | undefined) => Promise<GableMap | undefined>): Dispose;
  /** Reads a file by the format of its ending, without opening it. */
  decode(name: string, bytes: Uint8Array, options?: Values): Promise<GableMap>;
  encode(name: string, map: GableMap): Written;
  readonly endings: readonly string[];
  addFormat(format: MapFormat): Dispose;
}

type MapKeeper = Pick<Supervisor, 'contracts' | 'worlds' | 'open' | 'pacer' | 'profile'>;

/** Reads and opens maps, and tells the main halves of it. */
export class Maps {
  readonly #supervisor: MapKeeper;
  readonly #formats = new MapFormats();
  readonly #openHooks = new Hooks<[Required<OpenOptions>]>('map opened');
  readonly #firstHooks = new Hooks<[GableMap | undefined], Promise<GableMap | undefined>>('first map');

  constructor(supervisor: MapKeeper) {
    this.#supervisor = supervisor;
  }

  /** `slice` is how many milliseconds it may work between two frames. */
  async decode(name: string, bytes: Uint8Array, options: Values, progress: (share: number) => void, slice?: number) {
    const map = await this.#formats.decode(name, bytes, options, progress, slice);
    return playable(`"${name}"`, map, this.#supervisor.contracts);
  }

  /** The configured map, unless a plugin has a better one, such as an autosave. */
  async chooseFirst(configured: GableMap | undefined): Promise<GableMap | undefined> {
    // A plugin whose promise rejects has been stopped for it already.
    const chosen = await this.#firstHooks.first(configured)?.catch(() => undefined);
    return chosen ?? configured;
  }

  async open(map: GableMap | undefined, { play = false }: OpenOptions = {}): Promise<void> {
    const supervisor = this.#supervisor;
    supervisor.open(map);
    this.#openHooks.call({ play });
    await supervisor.pacer.settle();
    supervisor.profile.reset();
  }

  apiFor(user: Owner, setMarkers: MapApi['setMarkers'], progress: (label: string, share: number) => void): MapApi {
    const { worlds } = this.#supervisor;
    const formats = this.#formats;
    return {
      get markers() {
        return worlds.checkpoint.markers;
      },
      get revision() {
        return worlds.revision;
      },
      get endings() {
        return formats.all.map(({ ending }) => ending);
      },
      setMarkers,
      snapshot: ({ session = false } = {}) => worlds.checkpoint.snapshot(session),
      changesSince: (token, { session = false } = {}) => worlds.checkpoint.changesSince(token, session),
      open: (map, options) => this.open(map, options),
      onOpen: (listener) => this.#openHooks.add(user, listener),
      chooseFirst: (choose) => this.#firstHooks.add(user, choose),
      decode: (name, bytes, options = {}) =>
        this.decode(name, bytes, options, (share) => progress(`Reading ${name}`, share)),
      encode: (name, map) => formats.encode(name, map),
      addFormat: (format) => formats.added.add(user, format),
    };
  }
}
