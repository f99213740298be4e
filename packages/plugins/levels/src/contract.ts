import { type Dispose, type GableMap, check, definePlugin, option, port, service } from '@gable/core';

/** Where a travel leads. */
export interface Destination {
  /** The name of a defined level, or else of a map file. */
  readonly level: string;
  /** The name of the marker at which the players' feet are put. By default, the level's `spawn` marker is used. */
  readonly marker?: string | undefined;
}

/** A travel that has been made. */
export interface Arrival extends Destination {
  /** The level that was left. */
  readonly from: string;
}

/** The `levels` plugin's service on the main thread. */
export interface Levels {
  /** The name of the open level. */
  readonly current: string;
  /** The names of the other levels that this game has been to. */
  visited(): string[];
  /**
   * Gives a name to a level that is made by code. `make` is called at a game's first visit. It may ask
   * the worker, but must not wait for a tick, for `clock.settle` or for the saves, since those wait for the travel.
   */
  define(level: string, make: () => GableMap | Promise<GableMap>): Dispose;
  /** Begins a new game in a level. `name` is what a list of saves calls that game. */
  start(level: string, name?: string): Promise<void>;
  /**
   * Takes all the players to a marker of a level, or by default to its `spawn`, and resolves when they are there. If
   * the level cannot be read or has no such marker, it rejects with a `GableError`, and they stay where they are. On a
   * server only a host may.
   *
   * @example
   * ```ts
   * await ctx.use(levels).service.travel('cellar.gable', 'landing');
   * ```
   */
  travel(level: string, marker?: string): Promise<void>;
  /** Called after each travel. On a server it is called on every player's page. */
  onArrive(listener: (arrival: Arrival) => unknown): Dispose;
}

/** The `levels` plugin's service in the worker. */
export interface WorkerLevels {
  /** The name of the open level. During the setup of a game's first map, it may still be empty. */
  readonly current: string;
  /** The travel that this setup follows. There is none after a reload or a restart of the worker. */
  readonly arrival: Arrival | undefined;
  /**
   * Asks for a travel, which the main thread makes between two exchanges, so some more ticks may run first. Further
   * calls do nothing meanwhile. If it cannot be made, the player is told why. On a server the page of one host makes
   * it, so it cannot be made while no host is there.
   */
  travel(level: string, marker?: string): void;
}

/** What the plugin keeps with the saved game, in its section of the map. */
export interface Whereabouts {
  /** The name of the open level. */
  readonly level: string;
  /** The travel that led here. It is there only until the worker has placed the players. */
  readonly arrival?: Arrival;
}

/** The version under which {@link Whereabouts} are saved. */
export const WHEREABOUTS_VERSION = 1;

/**
 * Makes a destination from values of unknown type. It throws unless the level is some text, and the marker is text or
 * `undefined`.
 */
export function checkDestination(level: unknown, marker: unknown): Destination {
  const name = check.text("The level's name", level);
  if (name === '') check.refuse("The level's name", 'some text', level);
  return marker === undefined ? { level: name } : { level: name, marker: check.text("The marker's name", marker) };
}

/**
 * Makes one game of several maps. At a travel the players go along, with all state that has `keep: 'game'`, and each
 * level stays as it was left.
 */
export default definePlugin({
  id: 'levels',
  source: import.meta.url,
  optional: ['character', 'net'],
  options: {
    /** The name of a game's first level, where that was neither read from a file nor opened with `start`. */
    first: option.text('start'),
  },
  ports: {
    /** Names the open level, unless it has a name. */
    name: port.command<string>(),
    /** The name of the open level. */
    current: port.state(''),
    /** On a server: the players have been placed after a travel. */
    arrived: port.event<Arrival>(),
    /** A worker half wants to travel. */
    wanted: port.event<Destination>(),
    /** That travel could not be made. */
    refused: port.command(),
  },
  mainService: service<Levels>(),
  workerService: service<WorkerLevels>(),
});
