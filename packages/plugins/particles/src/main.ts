import {
  CHUNK,
  Pose,
  TICK,
  type Vec3,
  WORLD_LIMIT,
  ZERO,
  add,
  arg,
  clamp,
  defineMain,
  length,
  vec,
  viewAxes,
} from '@gable/core';
import { useRender } from '@gable/render';
import { withBlockName } from './blocks.ts';
import { ParticleClock } from './clock.ts';
import contract, { type PageParticles } from './contract.ts';
import { drawParticles } from './drawing.ts';
import { type Effect, type EffectFields, checkEffect, checkEffects, filledIn } from './effect.ts';
import { Emitters } from './emitters.ts';
import { Ground } from './ground.ts';
import { Paints } from './paints.ts';
import { Places, checkSeconds } from './places.ts';
import { Pool } from './pool.ts';
import { PRESETS, type Preset } from './presets.ts';
import { type Brood, Spawner } from './spawner.ts';

/** Cells past a chunk's edge before the known ground follows, so that pacing along one does not move it to and fro. */
const SLACK = 3;

/** A burst waits for the `update` phase, by when the edit that caused it has arrived, and for its block's textures. */
interface Waiting {
  readonly at: Vec3;
  readonly effect: EffectFields;
  /** The worker's tick, for a burst that comes from there. */
  readonly tick?: number;
  /** Its time on the particles' clock, once that is known. */
  birth?: number;
}

export default defineMain(contract, (ctx) => {
  const { options, ports, view } = ctx;
  const clock = new ParticleClock();
  const ground = new Ground(() => ctx.voxels.palette);
  const spawner = new Spawner(ground);
  const paints = new Paints(ctx);
  const places = new Places(ctx, ctx.store(Pose));
  const emitters = new Emitters(ctx, places);
  const named = (effect: Effect) => withBlockName(ctx.voxels.palette, effect);
  /** There is none before the first particle. */
  let pool: Pool | undefined;
  let waiting: Waiting[] = [];

  const nursery = {
    middle: ZERO,
    isNear: (at: Vec3, { area }: EffectFields) =>
      length(add(at, nursery.middle, -1)) <= options.distance + length(area) / 2,
    /** Returns false while the colours are not known. */
    bear(brood: Omit<Brood, 'paint'>): boolean {
      const paint = paints.of(brood.effect);
      if (!paint) return false;
      pool ??= new Pool(options.cap);
      spawner.spawn(pool, { ...brood, paint }, clock.time);
      return true;
    },
  };

  /** Returns whether the burst is done with. */
  function release({ at, effect, birth = clock.time }: Waiting): boolean {
    if (!nursery.isNear(at, effect) || birth + effect.life <= clock.time) return true;
    const place = add(at, effect.offset);
    const count = Math.ceil(effect.count * options.density);
    const { velocity } = effect;
    return nursery.bear({ effect, count, velocity, from: place, to: place, since: birth, until: birth });
  }

  function burst(at: Vec3, effect: unknown): void {
    waiting.push({ at, effect: filledIn(named(checkEffect(effect))), birth: clock.time });
  }

  function clear(): void {
    waiting = [];
    pool?.expire(Infinity);
  }

  ctx.provide((user): PageParticles => ({
    burst: (at, effect) => burst(places.check(at), effect),
    attach(entity, effects, seconds) {
      const until = clock.time + (checkSeconds(seconds) ?? Infinity);
      emitters.attach(user, entity, checkEffects(effects).map(named), until);
    },
    detach: (entity) => emitters.detach(entity),
    count: () => pool?.count ?? 0,
    clear,
  }));

  ports.burst.on(({ at, effect, tick }) => {
    // A server's burst comes a round trip behind this page's tick. If it were dated back, its start would never be seen.
    const when = ctx.map.world.online ? { birth: clock.time } : { tick };
    waiting.push({ at, effect: filledIn(effect), ...when });
  });
  ports.ground.on((news) => ground.hear(news));
  ctx.onOptions(({ cap }) => {
    if (pool?.cap !== cap) pool = undefined;
  });

  function leaveMap(): void {
    clear();
    clock.jump();
    emitters.leaveMap();
  }
  ctx.map.onOpen(leaveMap);
  ctx.map.onClose(leaveMap);
  ctx.map.onBegin(() => clock.jump());

  ctx.system('update', (frame) => {
    const before = clock.time;
    clock.advance(frame, ctx.clock.stopped);
    nursery.middle = add(view.position, viewAxes(view).forward, view.firstPerson ? 0 : view.focusDistance);
    pool?.expire(clock.time);
    emitters.run(nursery, before, clock.time);
    for (const one of waiting) one.birth ??= clock.time - Math.max(0, frame.tick - one.tick!) * TICK;
    if (waiting.length > 0) waiting = waiting.filter((one) => !release(one));
    ctx.counter('count', pool?.count ?? 0);
  });

  ctx.system('send', () => {
    // A replay's worker watches where the recording says.
    if (ctx.map.replaying) return;
    const watched = ports.watch.value;
    const middle = vec((axis) => clamp(nursery.middle[axis], -WORLD_LIMIT, WORLD_LIMIT));
    const isNear = watched?.every(
      (chunk, axis) => Math.abs(middle[axis]! - (chunk + 0.5) * CHUNK) <= CHUNK / 2 + SLACK,
    );
    if (!isNear) ports.watch.set(vec((axis) => Math.floor(middle[axis] / CHUNK)));
  });

  ctx.command('burst', {
    help: 'Makes a burst of particles, in the colours of a block if one is named.',
    yields: true,
    args: [
      arg.choice('PRESET', Object.keys(PRESETS) as Preset[]),
      arg.vector('X Y Z'),
      arg.optional(arg.text('BLOCK')),
    ],
    run: (preset, at, block) => burst(at, { preset, block }),
  });

  const render = useRender(ctx);
  if (render) drawParticles(render, view, () => ({ pool, time: clock.time }));
});
