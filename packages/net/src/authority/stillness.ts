import { type Entity, Focus, HOST, type PlayerId } from '@gable/core';
import { Belonging, type ComponentChanges, type Reply } from '@gable/core/host';

const idsOf = ({ numbers, count }: ComponentChanges) => numbers.subarray(0, count);

/** Follows the worker's replies, to tell whose character did not change in the last ticks. */
export class Stillness {
  readonly #focused = new Set<Entity>();
  readonly #owners = new Map<Entity, PlayerId>();
  /** The entities that have had any row written since `forgetMoves`. A timer that runs is predicted too, like a move. */
  #moved: Float64Array[] = [];

  began(): void {
    this.#focused.clear();
    this.#owners.clear();
  }

  received({ changes }: Reply): void {
    if (!changes) return;
    for (const entity of changes.entities.destroyed) {
      this.#focused.delete(entity);
      this.#owners.delete(entity);
    }
    for (const rows of changes.entities.components) {
      this.#moved.push(idsOf(rows));
      if (rows.name === Focus.name) this.#noteFocus(rows);
      if (rows.name === Belonging.name) this.#noteOwners(rows);
    }
  }

  /** Call it before ticks are run. */
  forgetMoves(): void {
    this.#moved = [];
  }

  /** The players who have a character that has changed. */
  findMoving(): Set<PlayerId> {
    const moving = new Set<PlayerId>();
    for (const ids of this.#moved) {
      for (const entity of ids) if (this.#focused.has(entity)) moving.add(this.#owners.get(entity) ?? HOST);
    }
    return moving;
  }

  #noteFocus(rows: ComponentChanges): void {
    for (const entity of rows.removed) this.#focused.delete(entity);
    for (const entity of idsOf(rows)) this.#focused.add(entity);
  }

  #noteOwners(rows: ComponentChanges): void {
    for (const entity of rows.removed) this.#owners.delete(entity);
    for (const [row, entity] of idsOf(rows).entries()) this.#owners.set(entity, rows.others[row] as PlayerId);
  }
}
