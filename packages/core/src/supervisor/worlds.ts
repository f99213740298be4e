import type { Component } from '../ecs/component.ts';
import type { Reply } from '../exchange/protocol.ts';
import { type GableMap, emptyMap } from '../map/map.ts';
import type { Values } from '../plugin/options.ts';
import { Checkpoint } from './checkpoint.ts';

/** Keeps the checkpoint of the world that the worker has, and of those that are on their way to it. */
export class Worlds {
  checkpoint: Checkpoint;
  /** Grows whenever the map changes in more than the motion of its bodies. */
  revision = 0;
  /** Whether the worker has acknowledged any world yet. */
  started = false;
  readonly #components: readonly Component[];
  /** The worlds that have been opened and not yet acknowledged, oldest first. */
  readonly #coming: Checkpoint[] = [];

  constructor(components: readonly Component[]) {
    this.#components = components;
    this.checkpoint = new Checkpoint(emptyMap(), components);
  }

  /** Another world has been asked for. Until it begins, the checkpoint is still the old one's. */
  expect(map: GableMap): void {
    this.#coming.push(new Checkpoint(map, this.#components));
  }

  /** The worker has started the world that was expected first. */
  beginNext(): void {
    this.#begin(this.#coming.shift()!);
  }

  /** The worker has started the same world again, from this snapshot of it. */
  beginAgain(snapshot: GableMap): void {
    const { options } = this.checkpoint;
    this.#begin(new Checkpoint({ ...snapshot, options }, this.#components));
  }

  apply(reply: Reply): void {
    if (this.checkpoint.apply(reply)) this.revision++;
  }

  /** Stores options with the map that was opened last. */
  override(plugin: string, values: Values): void {
    const newest = this.#coming.at(-1) ?? this.checkpoint;
    newest.override(plugin, values);
    this.revision++;
  }

  #begin(checkpoint: Checkpoint): void {
    this.checkpoint = checkpoint;
    this.started = true;
    this.revision++;
  }
}
