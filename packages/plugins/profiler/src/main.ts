import { type Dispose, arg, defineMain } from '@gable/core';
import { useUi } from '@gable/ui';
import { attempt, wantsPauseSign } from './context.ts';
import contract from './contract.ts';
import { FrameLog } from './frames.ts';
import { acceptDrops } from './recording-files.ts';
import { TRACE_FILE, saveTrace } from './trace.ts';

export default defineMain(contract, (ctx) => {
  const { options, profile, recordings } = ctx;
  const log = new FrameLog(options);
  let listening: Dispose | undefined;

  /** Frames are kept, and the GPU is timed, only while the overlay shows. */
  function follow(): void {
    const wasShown = listening !== undefined;
    if (options.show === wasShown) return;
    listening?.();
    listening = undefined;
    if (options.show) {
      log.clear();
      listening = profile.onFrame(log.add);
    }
    if (ctx.canvas) ctx.plugins.setOptions('render', { gpuTimers: options.show });
  }
  follow();
  ctx.onOptions(follow);
  profile.onReset(() => log.clear());
  ctx.input
    .button('profiler', { label: 'Profiler', bindings: ['F3'], contexts: ['global'] })
    .onPress(() => ctx.plugins.setOptions(ctx.id, { show: !options.show }));

  ctx.command('trace', {
    help: `Saves the frames kept while profiler.show is true, for Perfetto or DevTools. FILE is ${TRACE_FILE} by default.`,
    args: [arg.optional(arg.text('FILE'))],
    run: (name) => saveTrace(ctx, log, name),
    say: (_, name = TRACE_FILE) => `Saved ${name}. Open it in Perfetto or in DevTools' Performance panel.`,
  });

  const ui = useUi(ctx);
  if (!ui) return;
  acceptDrops(ctx);

  /** Most visits never show the overlay or a sign, so the page fetches them only when they are needed. */
  const stopWaiting = ctx.system('update', () => {
    const isNeeded = options.show || recordings.making || recordings.playback || wantsPauseSign(ctx);
    if (!isNeeded) return;
    stopWaiting();
    const start = ctx.guard('setup', ({ addOverlay }: typeof import('./overlay/overlay.tsx')) =>
      addOverlay(ctx, ui, log),
    );
    void attempt(ctx, () => import('./overlay/overlay.tsx').then(start));
  });
});
