import { Belonging, Focus, Transform } from '../ecs/builtin.ts';
import type { Component } from '../ecs/component.ts';
import { Entities } from '../ecs/entities.ts';
import { type EntityChanges, applyChanges } from '../ecs/replication.ts';
import { Poses } from './poses.ts';

const isReplicated = (component: Component) => component.replicated;

/** The main thread's bitECS world: the worker's replicated components, the poses, and what main halves add. */
export class Mirror {
  readonly entities: Entities;
  readonly poses: Poses;
  /** Indexes of the guests' characters that still have a Focus. */
  readonly #guestsInFocus: readonly number[];

  constructor(components: readonly Component[]) {
    this.entities = new Entities(components, false);
    this.poses = new Poses(this.entities);
    this.entities.onDestroy = (_, index) => this.poses.forget(index);
    this.#guestsInFocus = this.entities.queries.find([Focus, Belonging]);
  }

  /** Removes all that came from the worker. Entities made on the main thread stay. */
  clear(): void {
    for (const entity of this.entities.ids()) if (entity > 0) this.entities.destroy(entity);
  }

  /** `before` and `now` are the clock's counts of finished ticks. */
  apply(changes: EntityChanges, before: number, now: number): void {
    const { entities, poses } = this;
    applyChanges(entities, changes, isReplicated, (name, indexes) => {
      if (name === Transform.name) poses.record(indexes, before, now);
    });
    // This page is the host's. Its camera, sound and cutaways follow whatever has a Focus, so a guest must have none.
    if (this.#guestsInFocus.length === 0) return;
    for (const index of this.#guestsInFocus) entities.table(Focus).detach(index);
  }
}
