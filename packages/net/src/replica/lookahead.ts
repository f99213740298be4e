import { Body, type Entity, Transform, contains, grow } from '@gable/core';
import type { Simulation } from '@gable/physics-worker/host';
import type { Fades } from './fades.ts';
import { type LiveRows, type Place, positionOf } from './live-rows.ts';
import { type Interval, blend } from './tracks.ts';
import type { Truth } from './truth.ts';

/** Cells from the own entity. A body is taken up within the first distance, and let go beyond the second. */
const NEAR = 4;
const FAR = 6;
/** Ticks. It guesses no further ahead. */
const FURTHEST = 40;

/** A body's latest move. */
interface Course extends Interval {
  readonly start: Place;
  readonly end: Place;
}

/**
 * Shows the moving platforms near this player where they will be when the server takes the player's step, by keeping
 * up their latest move. At 100 ms behind, the predicted character would meet them in another place than the real one.
 */
export class Lookahead {
  readonly #sim: Pick<Simulation, 'entities' | 'physics' | 'players'>;
  readonly #live: LiveRows;
  readonly #truth: Truth;
  readonly #fades: Fades;
  readonly #courses = new Map<Entity, Course>();

  constructor(sim: Pick<Simulation, 'entities' | 'physics' | 'players'>, live: LiveRows, truth: Truth, fades: Fades) {
    this.#sim = sim;
    this.#live = live;
    this.#truth = truth;
    this.#fades = fades;
  }

  has(entity: Entity): boolean {
    return this.#courses.has(entity);
  }

  /** Hears of an entity's move. Returns whether it is shown ahead from now on. */
  follow(entity: Entity, course: Course): boolean {
    if (this.#isNearPlatform(entity)) {
      this.#courses.set(entity, course);
      return true;
    }
    if (this.#courses.delete(entity)) this.#shift(entity, course.start);
    return false;
  }

  forget(entity: Entity): void {
    this.#courses.delete(entity);
  }

  /** After a snapshot of the tick `newest`: moves the platforms to the new guess of where they are at `tick`. */
  guessAgain(newest: number, tick: number): void {
    for (const [entity, course] of this.#courses) {
      const hasStopped = course.to < newest;
      if (hasStopped) this.forget(entity);
      this.#shift(entity, hasStopped ? course.end : placeAt(course, tick));
    }
  }

  show(tick: number): void {
    for (const [entity, course] of this.#courses) this.#live.move(entity, placeAt(course, tick));
  }

  /** Before a replay. To those who follow bodies they are new, so that going back in time sweeps nobody aside. */
  rewind(): void {
    const { entities } = this.#sim;
    for (const entity of this.#courses.keys()) entities.table(Body).noteWritten(entities.indexOf(entity));
  }

  #shift(entity: Entity, to: Place): void {
    this.#fades.corrected(entity, this.#live.read(entity, Transform.name) as Place, to);
    this.#live.move(entity, to);
  }

  /** A body with more `motion` components has a controller, which may turn it at any time. */
  #isNearPlatform(entity: Entity): boolean {
    const { entities, physics, players } = this.#sim;
    const tracked = physics.bodies.byEntity.get(entity);
    if (tracked?.spec.kind !== 'kinematic') return false;
    for (const name of this.#truth.rowsOf(entity).keys()) {
      if (name !== Transform.name && entities.tables.get(name)!.store.definition.motion) return false;
    }
    const own = players.me.entity;
    const centre = own === undefined || own === entity ? undefined : entities.store(Transform).get(own);
    if (!centre) return false;
    return contains(grow(physics.bodies.boundsOf(tracked), this.has(entity) ? FAR : NEAR), positionOf(centre));
  }
}

function placeAt({ from, to, start, end }: Course, tick: number): Place {
  return blend(start, end, (Math.min(tick, to + FURTHEST) - from) / (to - from));
}
