import type { Dispose, Hooks } from '@gable/core';
import type { Ui } from '@gable/ui';
import type { Context } from './context.ts';
import type { NamedWorld, Saves } from './contract.ts';
import { attempt } from './notices.ts';

/** Asks what to do when the open world is another tab's, unless the game asks for itself. Time stands still meanwhile. */
export function askAboutOtherTabs(ctx: Context, ui: Ui, saves: Saves, listeners: Hooks<[NamedWorld]>): void {
  let asked: NamedWorld | undefined;
  let close: Dispose | undefined;

  function ask({ id, name }: NamedWorld): Dispose {
    const Question = () => (
      <>
        <h1>Open in another tab</h1>
        <p class="dim" style="overflow-wrap: anywhere">
          "{name}" is being played in another tab. Nothing is lost whichever you choose.
        </p>
        <button class="main" onClick={() => attempt(ctx, () => saves.takeOver(id))}>
          Play it here
        </button>
        <button onClick={() => attempt(ctx, saves.save)}>Make a copy</button>
        <button onClick={() => attempt(ctx, saves.show)}>Choose another world</button>
      </>
    );
    const letGo = ctx.clock.hold();
    const remove = ui.dialog(Question, { label: 'Open in another tab', cancel: () => close?.() });
    return () => {
      remove();
      letGo();
    };
  }

  saves.onChange(() => {
    const { elsewhere } = saves;
    if (elsewhere === asked) return;
    asked = elsewhere;
    close?.();
    if (!elsewhere) return;
    if (listeners.size > 0) listeners.call(elsewhere);
    else close = ask(elsewhere);
  });
}
