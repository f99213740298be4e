import { type Entity, TICK_RATE, check } from '@gable/core';
import type { Cast } from './cast.ts';
import { Character, type Characters } from './contract.ts';
import { insideEdge, isPastEdge } from './edge.ts';
import { turnTo } from './facing.ts';
import { sitsOut } from './sitting-out.ts';
import { FASTEST } from './speeds.ts';
import { Stunned } from './stun.ts';
import type { CharacterContext } from './tunings.ts';
import { lookAround } from './turn.ts';

/** The part of the service that drives any character, whoever it belongs to. */
export type Controls = Omit<Characters, 'player' | 'characterOf' | 'onCrushed' | 'onAppeared'>;

const AIRBORNE = { grounded: 0, coyote: 0, ground: 0 };
const KEPT_BY_TELEPORT = [
  'steerX',
  'steerZ',
  'facingX',
  'facingZ',
  'facingHeld',
  'sprintHeld',
  'crouchHeld',
  'stature',
  'tuning',
] as const;

export function controlsOf(ctx: CharacterContext, cast: Cast): Controls {
  const characters = ctx.store(Character);
  const stunned = ctx.store(Stunned);
  const { tunings } = cast;

  ctx.system('queries', () => {
    for (const entity of stunned.all()) {
      if (sitsOut(ctx, entity)) continue;
      const ticks = stunned.get(entity)!.ticks - 1;
      if (ticks > 0) stunned.set(entity, { ticks });
      else stunned.remove(entity);
    }
  });

  function indexOf(entity: Entity): number {
    tunings.of(entity);
    return ctx.entities.indexOf(entity);
  }

  function hold(entity: Entity, button: 'sprintHeld' | 'crouchHeld' | 'facingHeld', on: boolean): void {
    const value = check.boolean('on', on) ? 1 : 0;
    if (characters[button][indexOf(entity)] !== value) characters.set(entity, { [button]: value });
  }

  return {
    attach(entity, given, own) {
      const feet = insideEdge(check.vector('feet', given));
      cast.giveBody(entity, feet, tunings.check(own ?? {}));
      const [homeX, homeY, homeZ] = feet;
      characters.add(entity, { homeX, homeY, homeZ, tuning: own ? { ...own } : null });
    },

    has: (entity) => characters.has(entity),
    tuningOf: (entity) => tunings.of(entity),
    retune: (entity, changes) => tunings.change(entity, changes),

    stateOf(entity) {
      const { height, radius } = cast.postureOf(entity);
      const index = ctx.entities.indexOf(entity);
      const crusher = characters.crusher[index]!;
      const crouching = characters.stature[index]! < 1;
      return {
        feet: cast.feetOf(entity),
        velocity: [characters.paceX[index]!, characters.vy[index]!, characters.paceZ[index]!],
        facing: [characters.facingX[index]!, 0, characters.facingZ[index]!],
        sprinting: characters.sprintHeld[index] === 1 && !crouching,
        crouching,
        knocked: characters.reeling[index]! > 0,
        stunned: stunned.has(entity),
        grounded: characters.grounded[index] === 1,
        swimming: characters.swimming[index] === 1,
        climbing: characters.climbing[index] === 1 || characters.hauling[index] === 1,
        crushedBy: crusher === 0 ? null : crusher,
        height,
        radius,
      };
    },

    steer(entity, x, z) {
      const size = Math.max(1, Math.sqrt(check.number('x', x) ** 2 + check.number('z', z) ** 2));
      // Adding 0 turns -0 into 0, as a save would.
      const steerX = x / size + 0;
      const steerZ = z / size + 0;
      const index = indexOf(entity);
      if (stunned.has(entity)) return;
      if (characters.steerX[index] === steerX && characters.steerZ[index] === steerZ) return;
      characters.set(entity, { steerX, steerZ });
      if (!characters.facingHeld[index]) turnTo(ctx, entity, steerX, steerZ);
    },

    face(entity, direction) {
      const index = indexOf(entity);
      const steering = [characters.steerX[index]!, 0, characters.steerZ[index]!] as const;
      const [x, , z] = direction === null ? steering : check.vector('direction', direction, -1e9, 1e9);
      hold(entity, 'facingHeld', direction !== null);
      if (!stunned.has(entity)) turnTo(ctx, entity, x, z);
    },

    sprint: (entity, on) => hold(entity, 'sprintHeld', on),
    crouch: (entity, on) => hold(entity, 'crouchHeld', on),

    jump(entity, held) {
      const buffered = Math.round(tunings.of(entity).jumpBuffer * TICK_RATE) + 1;
      if (stunned.has(entity)) return;
      if (held) characters.set(entity, { jumpHeld: 1, buffered });
      else if (characters.jumpHeld[ctx.entities.indexOf(entity)]) characters.set(entity, { jumpHeld: 0 });
    },

    rise(entity) {
      tunings.of(entity);
      if (!stunned.has(entity)) characters.set(entity, { jumpHeld: 1 });
    },

    launch(entity, velocity) {
      const [vx, vy, vz] = check.vector('velocity', velocity, -FASTEST, FASTEST);
      characters.set(entity, { vx, vy, vz, rising: 0, reeling: 0, driftX: 0, driftY: 0, driftZ: 0 });
      if (vy > 0) characters.set(entity, AIRBORNE);
    },

    knock(entity, velocity) {
      const [vx, vy, vz] = check.vector('velocity', velocity, -FASTEST, FASTEST);
      const ticks = Math.round(tunings.of(entity).knockTime * TICK_RATE);
      if (vx !== 0 || vz !== 0) characters.set(entity, { vx, vz, reeling: ticks + 1 });
      if (vy !== 0) characters.set(entity, { vy, rising: 0, driftY: 0 });
      if (vy > 0) characters.set(entity, AIRBORNE);
    },

    stun(entity, seconds) {
      const ticks = Math.round(check.number('seconds', seconds, 0) * TICK_RATE);
      tunings.of(entity);
      if (ticks === 0) {
        stunned.remove(entity);
        return;
      }
      if (!stunned.has(entity)) characters.set(entity, { steerX: 0, steerZ: 0, jumpHeld: 0, buffered: 0 });
      stunned.add(entity, { ticks });
    },

    teleport(entity, given) {
      const feet = insideEdge(check.vector('feet', given));
      tunings.of(entity);
      ctx.physics.teleport(entity, cast.centreAt(entity, feet));
      const [homeX, homeY, homeZ] = feet;
      const state = characters.get(entity)!;
      const kept = Object.fromEntries(KEPT_BY_TELEPORT.map((field) => [field, state[field]]));
      characters.add(entity, { ...kept, homeX, homeY, homeZ });
    },

    lift(entity, height) {
      tunings.of(entity);
      const [x, , z] = cast.feetOf(entity);
      const feet = insideEdge([x, check.number('height', height), z]);
      ctx.physics.moveTo(entity, cast.centreAt(entity, feet));
      characters.set(entity, { ground: 0 });
    },

    fits(entity, feet) {
      const viewer = cast.viewerOf(entity);
      if (isPastEdge(check.vector('feet', feet, -Infinity, Infinity))) return false;
      return !lookAround(viewer, feet).buries(feet);
    },
  };
}
