import type { Entity, MainContext } from '@gable/core';

/** Which entity shows another's model, where that is not the entity itself. */
export class StandIns {
  readonly #entities: MainContext['entities'];
  readonly #shown = new Map<Entity, Entity>();

  constructor(entities: MainContext['entities']) {
    this.#entities = entities;
  }

  set(entity: Entity, standIn: Entity): void {
    for (const [other, shown] of this.#shown) if (!this.#entities.exists(shown)) this.#shown.delete(other);
    this.#shown.set(entity, standIn);
  }

  shownFor(entity: Entity): Entity {
    const standIn = this.#shown.get(entity);
    return standIn !== undefined && this.#entities.exists(standIn) ? standIn : entity;
  }
}
