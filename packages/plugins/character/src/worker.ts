import {
  Body,
  type Entity,
  Focus,
  GableError,
  TICK_RATE,
  Trait,
  type Vec3,
  add,
  cellsOf,
  check,
  physics,
  sameVec,
} from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import contract, { Character, type Characters, TUNING, type Tuning, feetOf as feetBelow } from './contract.ts';
import { advance, surroundingsOf } from './controller.ts';
import { openGround } from './open-ground.ts';

export default defineWorker(contract, (ctx) => {
  const [characters, bodies, focus] = [ctx.store(Character), ctx.store(Body), ctx.store(Focus)];
  const world = ctx.use(physics).options;
  let tunings = new WeakMap<object, Tuning>();

  function tuningOf(entity: Entity): Tuning {
    const own = characters.get(entity)?.tuning;
    if (own === undefined)
      throw new GableError(`entity must be the id of a character, not ${entity}. It may have been removed.`);
    if (!tunings.has(own ?? ctx.options)) tunings.set(own ?? ctx.options, { ...ctx.options, ...own });
    return tunings.get(own ?? ctx.options)!;
  }

  function sizeOf(entity: Entity): { height: number; radius: number } {
    const shape = bodies.get(entity)?.spec.shape;
    return shape?.type === 'cylinder' ? shape : tuningOf(entity);
  }

  const feetOf = (entity: Entity) => feetBelow(ctx.physics.positionOf(entity), sizeOf(entity).height);
  const centreAt = (entity: Entity, feet: Vec3) => add(feet, [0, sizeOf(entity).height / 2, 0]);
  const player = () => characters.all().find((entity) => focus.has(entity));
  const spawnPoint = () => ctx.markers.find(({ kind }) => kind === 'spawn')?.position;

  function giveBody(entity: Entity, feet: Vec3, { height, radius, layer }: Tuning): void {
    const position = add(feet, [0, height / 2, 0]);
    ctx.physics.attach(entity, {
      kind: 'kinematic',
      shape: { type: 'cylinder', radius, height },
      position,
      layer,
      colour: null,
    });
    if (focus.has(entity)) focus.set(entity, { height, radius });
  }

  function makePlayer(feet: Vec3): void {
    const entity = ctx.entities.create({ keep: 'session' });
    focus.add(entity);
    service.attach(entity, feet);
  }

  const service: Characters = {
    player,
    attach(entity, given, own) {
      const [homeX, homeY, homeZ] = check.vector('feet', given);
      check.keys('tuning', own ?? {}, Object.keys(TUNING));
      for (const [name, value] of Object.entries(own ?? {}))
        TUNING[name as keyof Tuning].parse(`tuning.${name}`, value);
      giveBody(entity, given, { ...ctx.options, ...own });
      characters.add(entity, { homeX, homeY, homeZ, tuning: own ? { ...own } : null });
    },
    stateOf(entity) {
      const { height, radius } = tuningOf(entity);
      const { paceX, vy, paceZ, grounded } = characters.get(entity)!;
      return { feet: feetOf(entity), velocity: [paceX, vy, paceZ], grounded: grounded === 1, height, radius };
    },
    steer(entity, x, z) {
      const size = Math.max(1, Math.sqrt(check.number('x', x) ** 2 + check.number('z', z) ** 2));
      const state = characters.get(entity);
      if (state?.steerX !== x / size || state.steerZ !== z / size)
        characters.set(entity, { steerX: x / size, steerZ: z / size });
    },
    jump(entity, held) {
      const buffered = Math.round(tuningOf(entity).jumpBuffer * TICK_RATE) + 1;
      if (held || characters.get(entity)!.jumpHeld)
        characters.set(entity, held ? { jumpHeld: 1, buffered } : { jumpHeld: 0 });
    },
    launch(entity, velocity) {
      const [vx, vy, vz] = check.vector('velocity', velocity, -400, 400);
      characters.set(entity, { vx, vy, vz, rising: 0, ...(vy > 0 && { grounded: 0, coyote: 0, ground: 0 }) });
    },
    teleport(entity, feet) {
      const [homeX, homeY, homeZ] = check.vector('feet', feet);
      ctx.physics.teleport(entity, centreAt(entity, feet));
      const { steerX, steerZ, tuning } = characters.get(entity)!;
      characters.add(entity, { steerX, steerZ, tuning, homeX, homeY, homeZ });
    },
    lift(entity, height) {
      const [x, , z] = feetOf(entity);
      ctx.physics.moveTo(entity, centreAt(entity, [x, check.number('height', height), z]));
      characters.set(entity, { ground: 0 });
    },
    fits: (entity, feet) => surroundingsOf(ctx, entity, tuningOf(entity), feet).buriedTo(feet) === undefined,
  };
  ctx.provide(() => service);

  ctx.onOptions(() => (tunings = new WeakMap()));
  ctx.ports.enter.on(() => player() ?? makePlayer(spawnPoint() ?? openGround(ctx.grid, ctx.options.radius)));
  ctx.ports.teleport.answer((feet) =>
    player() ? service.teleport(player()!, feet) : makePlayer(check.vector('feet', feet)),
  );

  ctx.system('commands', () => {
    const entity = player();
    if (entity === undefined) return;
    const [x, , z] = ctx.actions.vector('move');
    service.steer(entity, x, z);
    if (ctx.actions.pressed('jump')) service.jump(entity, true);
    if (!ctx.actions.down('jump')) service.jump(entity, false);
  });

  ctx.system('move', () => {
    for (const entity of characters.all()) if (bodies.has(entity)) move(entity);
  });

  function move(entity: Entity): void {
    const tuning = tuningOf(entity);
    const from = feetOf(entity);
    const { height, radius } = sizeOf(entity);
    if (height !== tuning.height || radius !== tuning.radius || bodies.get(entity)!.spec.layer !== tuning.layer)
      giveBody(entity, from, tuning);

    const before = characters.get(entity)!;
    const state = { ...before };
    const { feet, jumped } = advance(ctx, entity, state, tuning, from, -world.gravity[1] * tuning.gravityScale);
    if (Object.entries(state).some(([field, value]) => before[field as keyof typeof before] !== value))
      characters.set(entity, state);
    if (jumped || state.grounded > before.grounded) ctx.ports.moved.emit({ entity, how: jumped ? 'jumped' : 'landed' });

    const fell =
      tuning.respawn &&
      feet[1] < -tuning.fallLimit &&
      feet[1] < Math.min(ctx.grid.lowest, ctx.physics.lowestFixed()) - tuning.fallLimit;
    const centre = centreAt(entity, feet);
    if (fell || centre.some((part) => Math.abs(part) > check.WORLD_LIMIT - 256)) {
      service.teleport(entity, (focus.has(entity) && spawnPoint()) || [state.homeX, state.homeY, state.homeZ]);
      ctx.ports.moved.emit({ entity, how: 'respawned' });
    } else if (!sameVec(feetBelow(centre, tuning.height), from)) ctx.physics.moveTo(entity, centre);
  }

  ctx.voxels.veto((edit) => {
    const { palette } = ctx.grid;
    for (const entity of characters.all().filter(bodies.has)) {
      const [feet, { radius, height }] = [feetOf(entity), sizeOf(entity)];
      const { min, max } = cellsOf({
        min: add(feet, [-radius, 0.001, -radius]),
        max: add(feet, [radius, height - 0.001, radius]),
      });
      for (let x = min[0]; x <= max[0]; x++) {
        for (let z = min[2]; z <= max[2]; z++) {
          const gap = (at: number, cell: number) => Math.max(cell - at, at - cell - 1, 0) ** 2;
          if (gap(feet[0], x) + gap(feet[2], z) >= (radius - 0.001) ** 2) continue;
          for (let y = min[1]; y <= max[1]; y++) {
            const block = edit.blockAt(x, y, z) ?? 0;
            const sameShape =
              ctx.grid.is(x, y, z, Trait.SOLID) &&
              JSON.stringify(palette.boxes(block)) === JSON.stringify(palette.boxes(ctx.grid.get(x, y, z)));
            if (palette.traits[block]! & Trait.SOLID && !sameShape)
              return focus.has(entity) ? 'The player is in the way.' : 'A character is in the way.';
          }
        }
      }
    }
    return null;
  });
});
