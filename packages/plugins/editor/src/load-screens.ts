import { messageOf } from '@gable/core';
import { computed, effect } from '@gable/ui';
import type { Parts } from './parts.ts';

const LOADING = 'Loading the editor';

/** Fetches the toolbars and panels when one is first wanted, so that a game which hides its editor starts sooner. */
export function loadScreens(parts: Parts): void {
  const { ctx, state } = parts;
  const wanted = computed(() => state.editing.value || state.options.value.inPlay || state.options.value.editButton);
  const show = ctx.guard('screens', (screens: typeof import('./screens.ts')) => screens.addScreens(parts));
  let isAsked = false;
  let isStopped = false;

  async function load(): Promise<void> {
    isAsked = true;
    ctx.progress(LOADING, 0);
    try {
      const screens = await import('./screens.ts');
      if (!isStopped) show(screens);
    } catch (error) {
      isAsked = false;
      ctx.notify({ level: 'warning', text: `The editor's toolbars could not be loaded. ${messageOf(error)}` });
    }
    ctx.progress(LOADING, 1);
  }

  const stop = effect(() => {
    if (wanted.value && !isAsked) queueMicrotask(() => void load());
  });
  ctx.onDispose(() => {
    isStopped = true;
    stop();
  });
}
