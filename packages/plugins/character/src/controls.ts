import { TICK_RATE, check } from '@gable/core';
import type { Cast } from './cast.ts';
import { Character, type Characters } from './contract.ts';
import { insideEdge, isPastEdge } from './edge.ts';
import { FASTEST } from './speeds.ts';
import type { CharacterContext } from './tunings.ts';
import { lookAround } from './turn.ts';

/** The part of the service that drives any character, whoever it belongs to. */
export type Controls = Pick<
  Characters,
  'attach' | 'stateOf' | 'steer' | 'jump' | 'launch' | 'teleport' | 'lift' | 'fits'
>;

export function controlsOf(ctx: CharacterContext, cast: Cast): Controls {
  const characters = ctx.store(Character);
  const { tunings } = cast;

  return {
    attach(entity, given, own) {
      const feet = insideEdge(check.vector('feet', given));
      cast.giveBody(entity, feet, tunings.check(own ?? {}));
      const [homeX, homeY, homeZ] = feet;
      characters.add(entity, { homeX, homeY, homeZ, tuning: own ? { ...own } : null });
    },

    stateOf(entity) {
      const { height, radius } = tunings.of(entity);
      const { paceX, vy, paceZ, grounded, swimming, climbing, hauling, crusher } = characters.get(entity)!;
      return {
        feet: cast.feetOf(entity),
        velocity: [paceX, vy, paceZ],
        grounded: grounded === 1,
        swimming: swimming === 1,
        climbing: climbing === 1 || hauling === 1,
        crushedBy: crusher === 0 ? null : crusher,
        height,
        radius,
      };
    },

    steer(entity, x, z) {
      const size = Math.max(1, Math.sqrt(check.number('x', x) ** 2 + check.number('z', z) ** 2));
      const steerX = x / size;
      const steerZ = z / size;
      const state = characters.get(entity);
      if (state?.steerX !== steerX || state.steerZ !== steerZ) characters.set(entity, { steerX, steerZ });
    },

    jump(entity, held) {
      const buffered = Math.round(tunings.of(entity).jumpBuffer * TICK_RATE) + 1;
      if (held) characters.set(entity, { jumpHeld: 1, buffered });
      else if (characters.get(entity)!.jumpHeld) characters.set(entity, { jumpHeld: 0 });
    },

    launch(entity, velocity) {
      const [vx, vy, vz] = check.vector('velocity', velocity, -FASTEST, FASTEST);
      characters.set(entity, { vx, vy, vz, rising: 0, driftX: 0, driftY: 0, driftZ: 0 });
      if (vy > 0) characters.set(entity, { grounded: 0, coyote: 0, ground: 0 });
    },

    teleport(entity, given) {
      const feet = insideEdge(check.vector('feet', given));
      tunings.of(entity);
      ctx.physics.teleport(entity, cast.centreAt(entity, feet));
      const [homeX, homeY, homeZ] = feet;
      const { steerX, steerZ, tuning } = characters.get(entity)!;
      characters.add(entity, { steerX, steerZ, tuning, homeX, homeY, homeZ });
    },

    lift(entity, height) {
      tunings.of(entity);
      const [x, , z] = cast.feetOf(entity);
      const feet = insideEdge([x, check.number('height', height), z]);
      ctx.physics.moveTo(entity, cast.centreAt(entity, feet));
      characters.set(entity, { ground: 0 });
    },

    fits(entity, feet) {
      const tuning = tunings.of(entity);
      if (isPastEdge(check.vector('feet', feet, -Infinity, Infinity))) return false;
      return !lookAround({ ctx, entity, tuning }, feet).buries(feet);
    },
  };
}
