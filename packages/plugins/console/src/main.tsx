import { type Dispose, defineMain } from '@gable/core';
import { signal, useEffect, useUi } from '@gable/ui';
import contract from './contract.ts';
import { Session } from './session.ts';
import { Console, STYLE, isComposing } from './view.tsx';

export default defineMain(contract, (ctx) => {
  const ui = useUi(ctx);
  if (!ui) return;
  const session = new Session(ctx);
  /** While the console is open as a panel, this gives the keyboard back to the game. */
  const closePanel = signal<Dispose | undefined>(undefined);
  /** A menu hides all panels, so over a menu the console opens as a dialog. */
  let closeDialog: Dispose | undefined;
  let isTopDialog = false;

  function close(): void {
    closeDialog?.();
    closeDialog = undefined;
    closePanel.value?.();
    closePanel.value = undefined;
  }

  const write = (name: string, text: string | Uint8Array) => ctx.files.write(name, text);
  const props = { session, write, close: ctx.guard('close', close) };
  const hasKeyboard = () => ctx.input.context === 'console';
  const InPanel = () => closePanel.value && <Console {...props} isInFront={hasKeyboard} />;
  function InDialog() {
    useEffect(() => {
      isTopDialog = true;
      return () => {
        isTopDialog = false;
      };
    }, []);
    return <Console {...props} isInFront={() => isTopDialog} />;
  }

  function toggle(): void {
    const isInMenu = ctx.input.context === 'menu';
    const isSeen = isInMenu ? isTopDialog : closePanel.value !== undefined;
    close();
    if (isSeen) return;
    if (isInMenu) closeDialog = ui!.dialog(InDialog, { label: 'Console', cancel: close });
    else closePanel.value = ctx.input.pushContext('console');
  }

  ctx.input.button('console', { label: 'Console', bindings: ['Backquote'], contexts: ['global'] }).onPress(toggle);
  /** Escape closes the console even after a click on the picture has taken the keyboard from its field. */
  const onEscape = ctx.guard('key', (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || event.repeat || isComposing(event) || !hasKeyboard()) return;
    event.preventDefault();
    close();
  });
  window.addEventListener('keydown', onEscape, true);
  ctx.onDispose(() => window.removeEventListener('keydown', onEscape, true));
  ui.style(STYLE);
  ui.panel('top', InPanel, { label: 'Console', priority: -0.5 });
});
