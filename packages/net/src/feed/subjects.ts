import { type Entity, Focus, type PlayerId } from '@gable/core';
import { Belonging, type EntityChanges } from '@gable/core/host';
import type { Layout } from '../wire/layout.ts';
import { Row } from './row.ts';
import { Subject } from './subject.ts';

const byId = (a: Subject, b: Subject) => a.id - b.id;

/** The feed's copy of a world's entities. A round costs what has changed or is still moving, and not what exists. */
export class Subjects {
  /** In a round: the entities that have changed or are loose, by id. */
  active: Subject[] = [];
  /** The entities that have been destroyed since the last round. */
  readonly destroyed = new Map<Entity, Subject>();
  readonly #layouts: ReadonlyMap<string, readonly [layout: Layout, number: number]>;
  readonly #all = new Map<Entity, Subject>();
  readonly #active = new Set<Subject>();
  /** The ids among `destroyed` that players know of. */
  #gone: Entity[] = [];
  readonly #focused = new Set<Subject>();
  #ownByPlayer: Map<PlayerId, Subject> | undefined;

  /** A component's number on the wire is its place in `layouts`. */
  constructor(layouts: readonly Layout[]) {
    this.#layouts = new Map(layouts.map((layout, number) => [layout.name, [layout, number]]));
  }

  get gone(): readonly Entity[] {
    return this.#gone;
  }

  /** Every entity, by id. */
  all(): Subject[] {
    return [...this.#all.values()].sort(byId);
  }

  /** An event may be about an entity that has just been destroyed, so this finds those too. */
  find(entity: Entity): Subject | undefined {
    return this.#all.get(entity) ?? this.destroyed.get(entity);
  }

  exists(subject: Subject): boolean {
    return this.#all.get(subject.id) === subject;
  }

  /** A player's own entity: their oldest that has a Focus. */
  ownOf(player: PlayerId): Subject | undefined {
    if (!this.#ownByPlayer) {
      const youngestFirst = [...this.#focused].sort(byId).reverse();
      this.#ownByPlayer = new Map(youngestFirst.map((subject) => [subject.owner, subject]));
    }
    return this.#ownByPlayer.get(player);
  }

  apply({ destroyed, components }: EntityChanges): void {
    for (const entity of destroyed) this.#destroy(entity);
    for (const changes of components) {
      const [layout, number] = this.#layouts.get(changes.name)!;
      const decidesOwn = layout.name === Focus.name || layout.name === Belonging.name;
      for (const entity of changes.removed) {
        const subject = this.#touch(entity);
        subject.remove(layout);
        if (decidesOwn) this.#refocus(subject);
      }
      for (let at = 0; at < changes.count; at++) {
        const subject = this.#touch(changes.numbers[at]!);
        let row = subject.rowOf(layout);
        if (!row) {
          row = new Row(layout, number);
          subject.add(row);
        }
        row.copy(changes, at);
        if (decidesOwn) this.#refocus(subject);
      }
    }
  }

  beginRound(): void {
    this.active = [...this.#active].sort(byId);
    for (const subject of this.active) subject.beginRound();
  }

  endRound(): void {
    for (const subject of this.active) {
      subject.endRound();
      if (!subject.staysLoose) this.#active.delete(subject);
    }
    this.destroyed.clear();
    this.#gone = [];
  }

  #touch(entity: Entity): Subject {
    let subject = this.#all.get(entity);
    if (!subject) {
      subject = new Subject(entity);
      this.#all.set(entity, subject);
    }
    this.#active.add(subject);
    return subject;
  }

  #refocus(subject: Subject): void {
    if (subject.hasFocus) this.#focused.add(subject);
    else this.#focused.delete(subject);
    this.#ownByPlayer = undefined;
  }

  #destroy(entity: Entity): void {
    const subject = this.#all.get(entity);
    if (!subject) return;
    this.#all.delete(entity);
    this.#active.delete(subject);
    this.destroyed.set(entity, subject);
    if (!subject.isNew) this.#gone.push(entity);
    if (this.#focused.delete(subject)) this.#ownByPlayer = undefined;
  }
}
