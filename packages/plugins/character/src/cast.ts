import { Body, type Entity, Focus, IDENTITY, type Quat, Transform, type Vec3, add } from '@gable/core';
import type { Size } from './collision/obstacle.ts';
import { Character, type Tuning, feetOf } from './contract.ts';
import { crouched } from './crouch.ts';
import type { Occupant } from './scene/occupant.ts';
import { Scene } from './scene/scene.ts';
import { type CharacterContext, Tunings } from './tunings.ts';
import type { Viewer } from './turn.ts';

/** The characters of a world, and their bodies. */
export class Cast {
  readonly tunings: Tunings;
  readonly scene: Scene;
  readonly #ctx: CharacterContext;
  readonly #characters;
  readonly #bodies;
  readonly #focus;

  constructor(ctx: CharacterContext) {
    this.tunings = new Tunings(ctx);
    this.scene = new Scene(ctx, this.tunings);
    this.#ctx = ctx;
    this.#characters = ctx.store(Character);
    this.#bodies = ctx.store(Body);
    this.#focus = ctx.store(Focus);
  }

  /** What the character can run into now, at the size that it has now. */
  viewerOf(entity: Entity): Viewer {
    const tuning = this.postureOf(entity);
    const { scene } = this;
    scene.sync();
    return { ctx: this.#ctx, scene, entity, self: scene.occupantOf(entity), tuning };
  }

  /** The tuning that it moves by now, which is another while it crouches. */
  postureOf(entity: Entity): Tuning {
    const tuning = this.tunings.of(entity);
    return this.#characters.stature[this.#ctx.entities.indexOf(entity)]! < 1 ? crouched(tuning) : tuning;
  }

  /** The size that its body has now. That follows a change of tuning only in the next tick. */
  sizeOf(entity: Entity): Size {
    const shape = this.#bodies.spec[this.#ctx.entities.indexOf(entity)]?.shape;
    return shape?.type === 'cylinder' ? shape : this.tunings.of(entity);
  }

  feetOf(entity: Entity): Vec3 {
    return feetOf(this.#ctx.physics.positionOf(entity), this.sizeOf(entity).height);
  }

  /** Where the middle of its body is when its feet are at `feet`. */
  centreAt(entity: Entity, feet: Vec3): Vec3 {
    return add(feet, [0, this.sizeOf(entity).height / 2, 0]);
  }

  /** Whether its body is the one that `giveBody` would make for this tuning. */
  hasBodyFor({ spec }: Occupant, { height, radius, layer }: Tuning): boolean {
    const { shape } = spec;
    const movable = spec.kind === 'kinematic' || spec.kind === 'sensor';
    const sameSize = shape.type === 'cylinder' && shape.height === height && shape.radius === radius;
    return movable && sameSize && spec.layer === layer && spec.friction === 0;
  }

  /** Gives a character a body of another size or layer. That is no teleport, so it goes on riding or being crushed. */
  refit(entity: Entity, feet: Vec3, tuning: Tuning): void {
    const jumpsOf = () => this.#ctx.store(Transform).get(entity)!.jumps;
    const before = this.sizeOf(entity);
    const rotation = this.#ctx.physics.rotationOf(entity);
    const { put, stature } = this.#characters.get(entity)!;
    const standsUp = stature < 1;
    const mayBeBuried = tuning.radius > before.radius || (tuning.height > before.height && !standsUp);
    const goesOn = put === jumpsOf() && !mayBeBuried && this.#bodies.get(entity)!.spec.layer === tuning.layer;
    this.giveBody(entity, feet, tuning, rotation);
    if (goesOn) this.#characters.set(entity, { put: jumpsOf() });
  }

  giveBody(entity: Entity, feet: Vec3, { height, radius, layer }: Tuning, rotation: Quat = IDENTITY): void {
    this.#ctx.physics.attach(entity, {
      kind: 'kinematic',
      shape: { type: 'cylinder', radius, height },
      position: add(feet, [0, height / 2, 0]),
      rotation,
      layer,
      // With friction it would drag a loose body that it rides, be carried faster by that, and so on without end.
      friction: 0,
      colour: null,
    });
    if (this.#focus.has(entity)) this.#focus.set(entity, { height, radius });
  }
}
