import { Belonging, Focus, Transform } from '../ecs/builtin.ts';
import type { Component } from '../ecs/component.ts';
import { Entities } from '../ecs/entities.ts';
import { type EntityChanges, applyChanges } from '../ecs/replication.ts';
import { HOST, type PlayerId } from '../exchange/players.ts';
import { Poses } from './poses.ts';

const isReplicated = (component: Component) => component.replicated;

/** The main thread's bitECS world: the worker's replicated components, the poses, and what main halves add. */
export class Mirror {
  readonly entities: Entities;
  readonly poses: Poses;
  readonly #inFocus: readonly number[];

  constructor(components: readonly Component[]) {
    this.entities = new Entities(components, false);
    this.poses = new Poses(this.entities);
    this.entities.onDestroy = (_, index) => this.poses.forget(index);
    this.#inFocus = this.entities.queries.find([Focus]);
  }

  /** Removes all that came from the worker. Entities made on the main thread stay. */
  clear(): void {
    for (const entity of this.entities.ids()) if (entity > 0) this.entities.destroy(entity);
  }

  /** `before` and `now` are the clock's counts of finished ticks. `me` is the player whose page this is. */
  apply(changes: EntityChanges, before: number, now: number, me: PlayerId = HOST): void {
    const { entities, poses } = this;
    applyChanges(entities, changes, isReplicated, (name, indexes) => {
      if (name === Transform.name) poses.record(indexes, before, now);
    });
    // The camera, sound and cutaways follow whatever has a Focus, so another player's entity must have none.
    const owners = entities.store(Belonging).player;
    for (const index of this.#inFocus) {
      if ((owners[index] ?? HOST) !== me) entities.table(Focus).detach(index);
    }
  }
}
