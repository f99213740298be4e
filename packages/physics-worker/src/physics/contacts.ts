import type * as R from '@dimforge/rapier3d';
import { type Contact, type Entity } from '@gable/core';
import type { Bodies, Tracked } from './bodies.ts';

/**
 * Turns Rapier's events about colliders into events about entities. The terrain is many colliders, which are also
 * rebuilt under a resting body, so pairs are counted, and only a change between none and some is reported.
 */
export class Contacts {
  readonly #touching = new Map<string, number>();

  drain(queue: R.EventQueue, bodies: Bodies): Contact[] {
    const changes = new Map<string, { contact: Omit<Contact, 'started'>; by: number }>();
    const note = (one: Tracked | undefined, other: Tracked | undefined, by: number) => {
      const sensor = one?.spec.kind === 'sensor';
      if (!one || (!sensor && (!one.spec.events || other?.spec.kind === 'sensor'))) return;
      const contact = { entity: one.entity, other: (other?.entity ?? null) as Entity | null, sensor };
      const key = `${contact.entity} ${contact.other}`;
      changes.set(key, { contact, by: by + (changes.get(key)?.by ?? 0) });
    };
    queue.drainCollisionEvents((first, second, started) => {
      const [a, b] = [bodies.byCollider.get(first), bodies.byCollider.get(second)];
      note(a, b, started ? 1 : -1);
      note(b, a, started ? 1 : -1);
    });

    const contacts: Contact[] = [];
    for (const [key, { contact, by }] of changes) {
      const before = this.#touching.get(key) ?? 0;
      const now = Math.max(0, before + by);
      if (now > 0) this.#touching.set(key, now);
      else this.#touching.delete(key);
      if (before > 0 !== now > 0) contacts.push({ ...contact, started: now > 0 });
      // It came and went within the step, as a fast bounce does.
      else if (before === 0) contacts.push({ ...contact, started: true }, { ...contact, started: false });
    }
    return contacts;
  }
}
