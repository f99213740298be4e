import { defineWorker } from '@gable/physics-worker';
import type builder from '@gable/plugin-builder';
import character, { type CharacterState } from '@gable/plugin-character';
import contract, { FRESH, type Progress, Stopwatch, keeperIn, planksFor, starsIn } from './contract.ts';
import { CATCH, HAND_OVER, NOTE_EVERY, NO_PLANKS, SETTLE, gapTo, standsOnLand } from './rules.ts';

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
  ctx.when<typeof builder>('builder', ({ service }) => service.limit(() => (hasPlanks() ? null : NO_PLANKS)));

  function countPlanks(state: CharacterState): void {
    const all = platforms();
    const fresh = all.filter((id) => id > newest!).length;
    newest = Math.max(newest!, ...all);
    // A plank that is taken back can be laid again.
    const laid = Math.min(saved.value.laid + fresh, all.length);
    if (laid !== saved.value.laid) change({ laid });

    if (saved.value.laid === 0) return;

    settled = standsOnLand(ctx, state) ? settled + 1 : 0;
    if (settled < SETTLE) return;
    all.forEach(ctx.entities.destroy);
    change({ laid: 0 });
  }

  function collect(state: CharacterState): void {
    const missing = stars.filter(({ name }) => !saved.value.found.includes(name));
    const caught = missing.find(({ position }) => gapTo(position, state) < CATCH);
    if (caught) {
      change({ found: [...saved.value.found, caught.name] });
      ports.found.emit(caught);
    } else if (missing.length === 0 && gapTo(keeperIn(markers) ?? state.feet, state) < HAND_OVER) {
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
