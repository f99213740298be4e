import { TICK_RATE, type Vec3, add, clamp, length } from '@gable/core';
import { defineWorker } from '@gable/physics-worker';
import type builder from '@gable/plugin-builder';
import character, { type CharacterState } from '@gable/plugin-character';
import contract, { FRESH, type Progress, Stopwatch, keeperIn, planksFor, starsIn } from './contract.ts';

/** Cells from the player's body at which a star is caught. */
const CATCH = 0.95;
/** Cells from the keeper's feet at which the stars are handed over. */
const HAND_OVER = 3;
/** Ticks on solid ground before the planks come back, so that brushing a ledge takes no floor away. */
const SETTLE = 15;
/** Ticks between two notes of the time in the progress. Each sets off an autosave, which also keeps the player's place. */
const NOTE_EVERY = 10 * TICK_RATE;

export default defineWorker(contract, (ctx) => {
  const { ports } = ctx;
  const characters = ctx.use(character).service;
  const saved = ctx.saved({ version: 1, initial: FRESH });
  const platforms = () => ctx.find<typeof builder>('builder')?.service.platforms() ?? [];
  const stopwatches = ctx.store(Stopwatch);
  let [stopwatch] = stopwatches.all();
  // A save with no stopwatch has its time only in the progress.
  const counted = stopwatch === undefined ? undefined : stopwatches.get(stopwatch);
  let ticks = counted?.ticks ?? saved.value.ticks;
  let settled = counted?.settled ?? 0;
  let markers = ctx.markers;
  let stars = starsIn(markers);
  let newest: number | undefined;

  const ruled = () => stars.length > 0 && !saved.value.done;
  const hasPlanks = () => !ruled() || saved.value.laid < planksFor(saved.value);
  function change(values: Partial<Progress>): void {
    saved.set({ ...saved.value, ticks, ...values });
    ports.progress.set(saved.value);
  }
  ports.progress.set({ ...saved.value, ticks });
  ports.note.answer(() => {
    if (ruled() && ticks !== saved.value.ticks) change({});
  });
  ctx.when<typeof builder>('builder', ({ service }) =>
    service.limit(() => (hasPlanks() ? null : 'No planks left. They come back when you stand on solid ground.')),
  );

  function countPlanks({ feet, grounded }: CharacterState): void {
    const all = platforms();
    const fresh = all.filter((id) => id > newest!).length;
    newest = Math.max(newest!, ...all);
    // A plank that is taken back can be laid again.
    const laid = Math.min(saved.value.laid + fresh, all.length);
    if (laid !== saved.value.laid) change({ laid });

    if (saved.value.laid === 0) return;

    const underfoot = { min: add(feet, [-0.25, -0.05, -0.25]), max: add(feet, [0.25, 0, 0.25]) };
    settled = grounded && ctx.physics.solidsIn(underfoot, { kinds: ['voxels'] }).length > 0 ? settled + 1 : 0;
    if (settled < SETTLE) return;
    all.forEach(ctx.entities.destroy);
    change({ laid: 0 });
  }

  function collect({ feet, height }: CharacterState): void {
    const gap = (at: Vec3) => length(add(at, [feet[0], clamp(at[1], feet[1], feet[1] + height), feet[2]], -1));
    const missing = stars.filter(({ name }) => !saved.value.found.includes(name));
    const caught = missing.find(({ position }) => gap(position) < CATCH);
    if (caught) {
      change({ found: [...saved.value.found, caught.name] });
      ports.found.emit(caught);
    } else if (missing.length === 0 && gap(keeperIn(markers) ?? feet) < HAND_OVER) {
      change({ done: true, laid: 0 });
      ports.finished.emit();
    }
  }

  function keepCounts(): void {
    if (stopwatch === undefined || !stopwatches.has(stopwatch)) {
      stopwatch = ctx.entities.create();
      stopwatches.add(stopwatch);
    }
    stopwatches.set(stopwatch, { ticks, settled });
  }

  ctx.system('commands', () => {
    newest ??= platforms().at(-1) ?? 0;
  });
  ctx.system('move', () => {
    if (markers !== ctx.markers) {
      markers = ctx.markers;
      stars = starsIn(markers);
    }
    if (!ruled() || !ports.playing.value) return;
    const player = characters.player();
    if (!player) return;
    ticks++;
    if (ticks % NOTE_EVERY === 0) change({});
    const state = characters.stateOf(player);
    countPlanks(state);
    collect(state);
    keepCounts();
  });
});
