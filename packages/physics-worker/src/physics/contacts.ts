import type * as R from '@dimforge/rapier3d';
import { type Contact, type Dispose, type Entity, type Owner, Registry } from '@gable/core';
import type { Bodies } from './bodies.ts';
import type { Tracked } from './tracked.ts';

type Listener = (contact: Contact) => unknown;

/** A body that reports its contacts, and something that it touches. */
interface Pair extends Omit<Contact, 'started'> {
  /** How many pairs of colliders touch. */
  touches: number;
  /** The listeners that were not told of its start, and so must not be told of its end. */
  readonly untold: Set<Listener>;
}

/** What happened to a pair in one step. */
interface Change {
  readonly pair: Pair;
  /** The starts, less the ends. */
  gained: number;
  /** The bodies that began to touch, if any did. Voxels are not among them. */
  met: readonly Tracked[] | undefined;
}

/**
 * Turns Rapier's events about colliders into events about entities. The terrain is many colliders, which are also
 * rebuilt under a resting body, so pairs are counted, and only a change between none and some is reported.
 *
 * Any listener may despawn a body that a later event names. So whether to tell is decided afresh for each call.
 */
export class Contacts {
  readonly #bodies: Bodies;
  readonly #listeners = new Registry<Listener>();
  readonly #pairs = new Map<string, Pair>();
  readonly #changes = new Map<string, Change>();
  #ending: Pair | undefined;

  constructor(bodies: Bodies) {
    this.#bodies = bodies;
  }

  listen(owner: Owner, listener: Listener): Dispose {
    return this.#listeners.add(owner, owner.guard('contact', listener));
  }

  /** Whether listeners are now being told that a contact of this entity has ended. */
  isEnding(entity: Entity): boolean {
    return this.#ending !== undefined && (this.#ending.entity === entity || this.#ending.other === entity);
  }

  /** Takes a step's events. Call it before the bodies that have gone are forgotten. */
  drain(queue: R.EventQueue): void {
    const { byCollider } = this.#bodies;
    queue.drainCollisionEvents((first, second, started) => {
      const a = byCollider.get(first);
      const b = byCollider.get(second);
      if (a) this.#note(a, b, started);
      if (b) this.#note(b, a, started);
    });
  }

  /** Tells the listeners what `drain` took. */
  report(): void {
    if (this.#changes.size === 0) return;
    for (const [key, { pair, gained, met }] of this.#changes) {
      const touched = pair.touches > 0;
      pair.touches = Math.max(0, pair.touches + gained);
      const touches = pair.touches > 0;
      if (touches) this.#pairs.set(key, pair);
      else this.#pairs.delete(key);

      // A fast bounce starts and ends within one step, and then both are told.
      if (met && !touched) this.#tellStart(pair, met, this.#listeners.items);
      // A body that took the place of another goes on touching, which is news to those who never heard of the first.
      else if (met && touches) this.#tellStart(pair, met, this.#untoldOf(pair));
      if (!touches && (touched || met)) this.#tellEnd(pair);
    }
    this.#changes.clear();
  }

  #note(one: Tracked, other: Tracked | undefined, started: boolean): void {
    const sensor = one.spec.kind === 'sensor';
    const reports = sensor || (one.spec.events && other?.spec.kind !== 'sensor');
    if (!reports) return;
    const key = `${one.entity} ${other?.entity} ${sensor}`;
    let change = this.#changes.get(key);
    if (!change) {
      const pair = this.#pairs.get(key) ?? newPair(one.entity, other?.entity ?? null, sensor);
      change = { pair, gained: 0, met: undefined };
      this.#changes.set(key, change);
    }
    change.gained += started ? 1 : -1;
    if (started) change.met = other ? [one, other] : [one];
  }

  #untoldOf({ untold }: Pair): Listener[] {
    return this.#listeners.items.filter((listener) => untold.has(listener));
  }

  #tellStart({ entity, other, sensor, untold }: Pair, met: readonly Tracked[], listeners: readonly Listener[]): void {
    const contact = { entity, other, sensor, started: true };
    for (const listener of listeners) {
      if (met.some(({ gone }) => gone)) {
        untold.add(listener);
        continue;
      }
      untold.delete(listener);
      listener(contact);
    }
  }

  #tellEnd(pair: Pair): void {
    const { entity, other, sensor, untold } = pair;
    const contact = { entity, other, sensor, started: false };
    this.#ending = pair;
    for (const listener of this.#listeners.items) {
      // Plugins count what is inside a sensor, so all that entered one also leaves it, even if the sensor has gone.
      const reports = sensor || this.#bodies.byEntity.has(entity);
      if (reports && !untold.has(listener)) listener(contact);
    }
    this.#ending = undefined;
  }
}

function newPair(entity: Entity, other: Entity | null, sensor: boolean): Pair {
  return { entity, other, sensor, touches: 0, untold: new Set() };
}
