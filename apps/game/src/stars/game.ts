import { type MainContext, Pose, type Vec3 } from '@gable/core';
import { type ReadonlySignal, computed, signal } from '@gable/ui';
import type contract from './contract.ts';
import { type Progress, keeperIn, starsIn } from './contract.ts';

export type Context = MainContext<typeof contract>;

/** What the parts of the main half share. */
export function createGame(ctx: Context) {
  const progress = signal(ctx.ports.progress.value);
  const markers = signal(ctx.map.markers);
  const stars = computed(() => starsIn(markers.value));
  const poses = ctx.store(Pose);
  ctx.ports.progress.on((now) => {
    progress.value = now;
  });
  ctx.system('receive', () => {
    markers.value = ctx.map.markers;
  });
  return {
    ctx,
    progress: progress as ReadonlySignal<Progress>,
    markers,
    stars,
    missing: computed(() => stars.value.filter(({ name }) => !progress.value.found.includes(name))),
    keeper: computed(() => keeperIn(markers.value)),
    /** The player is near enough for the keeper to speak. */
    listening: signal(false),
    /** The middle of the player, as drawn. */
    player(): Vec3 | undefined {
      const entity = ctx.focus();
      if (entity === undefined || !poses.has(entity)) return undefined;
      const index = ctx.entities.indexOf(entity);
      return [poses.x[index]!, poses.y[index]!, poses.z[index]!];
    },
  };
}

export type Game = ReturnType<typeof createGame>;
