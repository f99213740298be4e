import type { Context } from './context.ts';
import type { Saver } from './saver.ts';

const LOOK_EVERY_MS = 200;
/** Milliseconds between saves while things only move, and between tries while the storage fails. */
const UNHURRIED_MS = 5000;

/** Saves a while after each change, and now and then for what has only moved. */
export function saveFromTimeToTime(ctx: Context, saver: Saver): void {
  let changedAt: number | undefined;
  let savedAt = performance.now();
  let isSaving = false;

  function isTime(now: number): boolean {
    const { keeper } = saver;
    const delay = ctx.options.delay * 1000;
    if (!keeper?.hasNews || keeper.failing) return now - savedAt >= Math.max(delay, UNHURRIED_MS);
    changedAt ??= now;
    return now - changedAt >= delay;
  }

  async function look(): Promise<void> {
    if (isSaving || !isTime(performance.now())) return;
    isSaving = true;
    changedAt = undefined;
    await Promise.allSettled(saver.all.map((keeper) => saver.saveInSlices(keeper)));
    savedAt = performance.now();
    isSaving = false;
  }

  const timer = setInterval(ctx.guard('save', look), LOOK_EVERY_MS);
  ctx.onDispose(() => clearInterval(timer));
}

/** Saves at once when the page is hidden or left, and has the browser ask first if that would lose work. */
export function saveOnLeaving(ctx: Context, saver: Saver): void {
  const ending = new AbortController();
  const { signal } = ending;
  const save = ctx.guard('save', () => saver.saveAll());
  function leave(event: BeforeUnloadEvent): void {
    void save();
    if (saver.isAtRisk) event.preventDefault();
  }
  document.addEventListener('visibilitychange', save, { signal });
  window.addEventListener('pagehide', save, { signal });
  window.addEventListener('beforeunload', leave, { signal });
  ctx.onDispose(() => ending.abort());
}
