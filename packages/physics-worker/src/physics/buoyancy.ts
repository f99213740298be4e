import { type OptionsOf, TICK_RATE, add, type physics, scale } from '@gable/core';
import type { ReadonlyGrid } from '../grid/grid.ts';
import type { Bodies } from './bodies.ts';
import { immersionOf } from './immersion.ts';
import { fromVector, toVector } from './shapes.ts';
import type { TerrainColliders } from './terrain.ts';
import type { Tracked } from './tracked.ts';

type Options = Pick<OptionsOf<typeof physics>, 'gravity' | 'liquidDensity'>;

/** The share of its speed that a floating body loses in a second. */
const DRAG = 3;
/** A liquid lifts at most this many times a body's weight. More would throw a very light body out of it. */
const MOST_LIFT = 8;

/** Lifts and slows the dynamic bodies that are in liquid blocks. */
export class Buoyancy {
  options: Options;
  readonly #grid: ReadonlyGrid;
  readonly #bodies: Bodies;
  readonly #terrain: TerrainColliders;
  /** The bodies that were looked at for the last step. Rapier keeps a force until it is taken away. */
  readonly #seen = new Set<Tracked>();

  constructor(grid: ReadonlyGrid, bodies: Bodies, terrain: TerrainColliders, options: Options) {
    this.#grid = grid;
    this.#bodies = bodies;
    this.#terrain = terrain;
    this.options = options;
  }

  /** Sets the forces for the next step. With impulses in their place, a floating body would never fall asleep. */
  apply(): void {
    for (const { body } of this.#seen) {
      body?.resetForces(false);
      body?.resetTorques(false);
    }
    if (this.#seen.size > 0) this.#seen.clear();
    if (this.options.liquidDensity > 0) this.#terrain.eachNearLiquid(this.#float);
  }

  readonly #float = (tracked: Tracked): void => {
    const { body, spec } = tracked;
    if (!tracked.dynamic || !body || this.#seen.has(tracked) || body.isSleeping()) return;
    this.#seen.add(tracked);
    const bodies = this.#bodies;
    const velocity = fromVector(body.linvel());
    const spin = fromVector(body.angvel());
    const moving = { position: bodies.positionOf(tracked), rotation: bodies.rotationOf(tracked), velocity, spin };
    const immersion = immersionOf(this.#grid, spec.shape, moving);
    if (!immersion || !bodies.layers.meeting(bodies.layers.inForce(spec.layer)).includes('voxels')) return;

    // The mass of the liquid that it displaces, as a share of its own. It is 1 for a body that floats at rest.
    const displaced = immersion.share * Math.min(this.options.liquidDensity / spec.density, MOST_LIFT);
    const mass = body.mass();
    const lift = scale(this.options.gravity, -spec.gravityScale * displaced * mass);
    const drag = DRAG * displaced;
    body.addForceAtPoint(toVector(lift), toVector(immersion.centre), false);
    body.addForce(toVector(scale(velocity, -drag * mass)), false);
    body.setAngvel(toVector(add(spin, spin, -drag / TICK_RATE)), false);
  };
}
