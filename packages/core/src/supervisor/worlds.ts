import type { Component } from '../ecs/component.ts';
import type { Place } from '../exchange/players.ts';
import type { Reply } from '../exchange/protocol.ts';
import { type GableMap, emptyMap } from '../map/map.ts';
import type { Values } from '../plugin/options.ts';
import { Checkpoint } from './checkpoint.ts';

/** What is known of a world besides its map. It stays the same object through travels and restarts of the worker. */
export interface WorldInfo {
  /** The name of the file that it was read from, or `undefined` if it was made by code. */
  readonly source: string | undefined;
  /** The `name` that was given to `ctx.map.open`, if any. */
  readonly name: string | undefined;
  /** It is open only to be looked at, as a replay's world is, so nothing should save it unasked. */
  readonly transient: boolean;
  /** If this world is a trial, the world that waits for its end. */
  readonly trialOf?: WorldInfo;
  /** The world is on a server, which runs it and saves it. It is left out in single player. */
  readonly online?: boolean;
  /** It was opened to be played, so it should have a player. */
  readonly play: boolean;
  /** How often it has changed since it began, or since its replay ended. As with the map's revision, motion does not count. */
  readonly changes: number;
}

export type World = WorldInfo & { changes: number; place?: Place | undefined };

export function newWorld({ source, name, transient = false, play = false }: Partial<WorldInfo> = {}): World {
  return { source, name, transient, play, changes: 0 };
}

/** Keeps the checkpoint of the world that the worker has, and of those that are on their way to it. */
export class Worlds {
  checkpoint: Checkpoint;
  /** The world that the checkpoint is of. */
  current = newWorld();
  /** Grows whenever the map changes in more than the motion of its bodies. */
  revision = 0;
  /** Whether the worker has acknowledged any world yet. */
  started = false;
  readonly #components: readonly Component[];
  /** The maps that have been opened and not yet acknowledged, oldest first. */
  readonly #coming: { readonly checkpoint: Checkpoint; readonly world: World }[] = [];
  /** The first reply after a start tells of the plugins' setup, which is nobody's change. */
  #settingUp = false;

  constructor(components: readonly Component[]) {
    this.#components = components;
    this.checkpoint = new Checkpoint(emptyMap(), components);
  }

  /** The world that was opened last, which the worker may not have yet. */
  get newest(): World {
    return this.#coming.at(-1)?.world ?? this.current;
  }

  /** Another map has been asked for. Until it begins, the checkpoint is still the old one's. */
  expect(map: GableMap, world: World): void {
    this.#coming.push({ checkpoint: new Checkpoint(map, this.#components), world });
  }

  /** The worker has started the map that was expected first. */
  beginNext(): void {
    const { checkpoint, world } = this.#coming.shift()!;
    if (world === this.current) world.changes++;
    this.current = world;
    this.#begin(checkpoint);
  }

  /** The worker has started the same world again, from this snapshot of it. */
  beginAgain(snapshot: GableMap): void {
    const { options } = this.checkpoint;
    this.#begin(new Checkpoint({ ...snapshot, options }, this.#components));
  }

  apply(reply: Reply): void {
    const altered = this.checkpoint.apply(reply);
    if (altered) this.revision++;
    if (altered && !this.#settingUp) this.current.changes++;
    this.#settingUp = false;
  }

  /** Stores options with the map that was opened last, and takes the `dropped` ones out of it. */
  override(plugin: string, values: Values, dropped: readonly string[] = []): void {
    const checkpoint = this.#coming.at(-1)?.checkpoint ?? this.checkpoint;
    checkpoint.override(plugin, values, dropped);
    this.newest.changes++;
    this.revision++;
  }

  #begin(checkpoint: Checkpoint): void {
    this.checkpoint = checkpoint;
    this.started = true;
    this.#settingUp = true;
    this.revision++;
  }
}
