/**
 * A fall is judged by the speed at which it ends, and not by where it began. So a ladder, water or a jump in the air
 * breaks it, and being thrown at the ground counts.
 */
import { Body, type Entity, TICK, Trait, Transform, type Vec3, cellAt, physics } from '@gable/core';
import type { Characters } from '@gable/plugin-character';
import type { Fates } from './fates.ts';
import type { HealthContext, Ledger } from './ledger.ts';
import { charactersOf, isDynamic } from './places.ts';
import { Falling } from './state.ts';

/** Cells a second. Anything slower is not followed, so that a body which settles is no change in every tick. */
const SLOWEST = 2;
/** The cells between a body and the ground within which it counts as having landed. */
const TOUCHING = 0.1;
/** A body that has lost more than this share of its speed in one tick has met something. */
const BRAKED = 0.1;

interface Descent {
  /** Cells a second, downwards. */
  readonly speed: number;
  /** Whether it has come down on something, after falling at the speed `before`. */
  hasLanded(before: number): boolean;
  gravityScale(): number;
}

/** Gives the function that looks for landings at the end of a tick. */
export function fallWatcher(ctx: HealthContext, ledger: Ledger, fates: Fates): () => void {
  const transforms = ctx.store(Transform);
  const falling = ctx.store(Falling);
  const moved = ctx.changes(Transform);
  const world = ctx.use(physics).options;
  const isWet = (point: Vec3) => ctx.grid.is(...cellAt(point), Trait.LIQUID);

  function characterDescent(entity: Entity, characters: Characters): Descent {
    const { feet, velocity, grounded } = characters.stateOf(entity);
    return {
      speed: grounded ? 0 : -velocity[1],
      // A bouncy block has already turned its velocity upwards.
      hasLanded: () => grounded && velocity[1] <= 0 && !isWet(feet),
      gravityScale: () => characters.tuningOf(entity).gravityScale,
    };
  }

  function bodyDescent(entity: Entity): Descent {
    const { shape, layer, gravityScale } = ctx.store(Body).get(entity)!.spec;
    const speed = -ctx.physics.velocityOf(entity)[1];
    function hasLanded(before: number): boolean {
      const position = ctx.physics.positionOf(entity);
      if (speed > before * (1 - BRAKED) || isWet(position)) return false;
      const ground = ctx.physics.sweep({
        shape,
        position,
        rotation: ctx.physics.rotationOf(entity),
        direction: [0, -1, 0],
        reach: TOUCHING + Math.abs(speed) * TICK,
        layers: ctx.physics.layersMeeting(layer),
        exclude: [entity],
      });
      return ground !== null;
    }
    return { speed, hasLanded, gravityScale: () => gravityScale };
  }

  function descentOf(entity: Entity): Descent | undefined {
    if (!ledger.isAlive(entity) || ledger.rule(entity, 'fallDamage') === 0) return undefined;
    const characters = charactersOf(ctx, entity);
    if (characters) return characterDescent(entity, characters);
    return isDynamic(ctx, entity) ? bodyDescent(entity) : undefined;
  }

  function land(entity: Entity, speed: number, lastDrop: number, gravityScale: number): void {
    const gravity = -world.gravity[1] * gravityScale;
    if (gravity <= 0) return;
    const height = (speed * speed) / (2 * gravity) + lastDrop;
    const cells = Math.round(height - ledger.rule(entity, 'safeFall'));
    if (cells > 0) fates.damage(entity, cells * ledger.rule(entity, 'fallDamage'), { kind: 'fall', steady: true });
  }

  function follow(entity: Entity): void {
    const before = falling.get(entity);
    const descent = descentOf(entity);
    if (!descent) {
      falling.remove(entity);
      return;
    }
    const { y, jumps } = transforms.get(entity)!;
    if (before?.jumps === jumps && descent.hasLanded(before.speed)) {
      falling.remove(entity);
      land(entity, before.speed, before.y - y, descent.gravityScale());
    } else if (descent.speed > SLOWEST) {
      falling.add(entity, { speed: descent.speed, y, jumps });
    } else {
      falling.remove(entity);
    }
  }

  /** The height at which each entity was last seen, by its index. */
  const heights: number[] = [];
  for (const index of moved.take().written) heights[index] = transforms.y[index]!;

  // Only what has risen or sunk is looked at, so a crowd on level ground costs next to nothing.
  return () => {
    const watched = new Set(falling.all());
    for (const index of moved.take().written) {
      if (heights[index] === transforms.y[index]) continue;
      heights[index] = transforms.y[index]!;
      const entity = ctx.entities.idOf(index);
      if (ledger.has(entity)) watched.add(entity);
    }
    for (const entity of [...watched].sort((a, b) => a - b)) follow(entity);
  };
}
