import * as R from '@dimforge/rapier3d';
import {
  type Entity,
  IDENTITY,
  type JointOptions,
  type JointSpec,
  add,
  check,
  invertQuat,
  multiplyQuats,
  rotate,
  turnBetween,
} from '@gable/core';
import { type Entities, Joint, checkJoint } from '@gable/core/host';
import type { Bodies } from './bodies.ts';
import type { RapierWorld } from './rapier-world.ts';
import { toRotation, toVector } from './shapes.ts';

/** A joint is an entity. It is made in Rapier once both its bodies are there. */
export class Joints {
  /** While set, a joint outlives its body, which is only being put away with its plugin. */
  patient = false;
  readonly #specs = new Map<Entity, JointSpec>();
  readonly #ofBody = new Map<Entity, Set<Entity>>();
  readonly #made = new Map<Entity, R.ImpulseJoint>();
  readonly #waiting = new Set<Entity>();
  readonly #removed: R.ImpulseJoint[] = [];
  readonly #rapier: RapierWorld;
  readonly #entities: Entities;
  readonly #bodies: Bodies;

  constructor(rapier: RapierWorld, entities: Entities, bodies: Bodies) {
    this.#rapier = rapier;
    this.#entities = entities;
    this.#bodies = bodies;
  }

  specOf(options: JointOptions): JointSpec {
    check.keys('The joint', check.record('the joint', options), ['type', 'a', 'b', 'anchor', 'axis', 'limits']);
    const anchor = check.vector('anchor', options.anchor);
    const frame = options.type === 'hinge' ? turnBetween([1, 0, 0], check.direction('axis', options.axis)) : IDENTITY;
    const [a, b] = (['a', 'b'] as const).map((name) => {
      const tracked = this.#bodies.of(options[name], name);
      const back = invertQuat(this.#bodies.rotationOf(tracked));
      const offset = add(anchor, this.#bodies.positionOf(tracked), -1);
      return { anchor: rotate(offset, back), frame: multiplyQuats(back, frame) };
    });
    return checkJoint({ ...options, anchorA: a!.anchor, anchorB: b!.anchor, frameA: a!.frame, frameB: b!.frame });
  }

  attach(entity: Entity): void {
    const spec = checkJoint(this.#entities.store(Joint).get(entity)!.spec);
    this.#specs.set(entity, spec);
    this.#waiting.add(entity);
    for (const body of [spec.a, spec.b]) {
      const joints = this.#ofBody.get(body) ?? new Set();
      joints.add(entity);
      this.#ofBody.set(body, joints);
    }
  }

  /** An entity is going, which may be a joint or a joined body. */
  detach(entity: Entity): void {
    for (const joint of [...(this.#ofBody.get(entity) ?? [])]) {
      if (this.patient) {
        this.#unmake(joint);
        this.#waiting.add(joint);
      } else this.#entities.destroy(joint);
    }
    const spec = this.#specs.get(entity);
    if (!spec) return;
    this.#specs.delete(entity);
    this.#unmake(entity);
    this.#waiting.delete(entity);
    for (const body of [spec.a, spec.b]) {
      const joints = this.#ofBody.get(body)!;
      joints.delete(entity);
      if (joints.size === 0) this.#ofBody.delete(body);
    }
  }

  /** Before the bodies' flush, which would take joints away with their bodies and leave these handles stale. */
  flushRemovals(): void {
    for (const joint of this.#removed.splice(0)) this.#rapier.world.removeImpulseJoint(joint, true);
  }

  flushAdditions(): void {
    for (const entity of this.#waiting) {
      const spec = this.#specs.get(entity)!;
      const [a, b] = [spec.a, spec.b].map((id) => this.#bodies.byEntity.get(id)?.body);
      if (!a || !b) continue;
      const joint = this.#rapier.world.createImpulseJoint(dataOf(spec), a, b, true);
      joint.setFrameX1(toRotation(spec.frameA));
      joint.setFrameX2(toRotation(spec.frameB));
      joint.setContactsEnabled(false);
      if (spec.limits && joint instanceof R.RevoluteImpulseJoint) joint.setLimits(...spec.limits);
      this.#made.set(entity, joint);
      this.#waiting.delete(entity);
    }
  }

  #unmake(entity: Entity): void {
    const made = this.#made.get(entity);
    if (made) this.#removed.push(made);
    this.#made.delete(entity);
  }
}

function dataOf({ type, anchorA, anchorB, frameA, frameB }: JointSpec): R.JointData {
  const a = toVector(anchorA);
  const b = toVector(anchorB);
  if (type === 'fixed') return R.JointData.fixed(a, toRotation(frameA), b, toRotation(frameB));
  return type === 'ball' ? R.JointData.spherical(a, b) : R.JointData.revolute(a, b, { x: 1, y: 0, z: 0 });
}
