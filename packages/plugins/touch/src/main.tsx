import { defineMain } from '@gable/core';
import { computed, signal, useUi } from '@gable/ui';
import contract from './contract.ts';
import { HoldButton, STYLE, Stick } from './controls.tsx';
import { readGestures } from './gestures.ts';

export default defineMain(contract, (ctx) => {
  const { canvas, input } = ctx;
  const ui = useUi(ctx);
  if (!canvas || !ui) return;
  const ending = new AbortController();
  const listening = { capture: true, signal: ending.signal };
  ctx.onDispose(() => ending.abort());
  readGestures(ctx, canvas, ending.signal);

  const touching = signal(matchMedia('(pointer: coarse)').matches);
  const options = signal({ ...ctx.options });
  const context = signal('');

  function onPointerDown(event: PointerEvent): void {
    if (event.pointerType === 'touch') touching.value = true;
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Keys in a text field may come from the keyboard on the screen.
    if (event.target instanceof HTMLInputElement) return;
    touching.value = false;
  }

  window.addEventListener('pointerdown', onPointerDown, listening);
  window.addEventListener('keydown', onKeyDown, listening);
  ctx.onOptions((now) => {
    options.value = { ...now };
  });
  ctx.system('update', () => {
    context.value = input.context;
  });

  const live = computed(() => {
    const { show } = options.value;
    const shown = show === 'always' || (show === 'auto' && touching.value);
    return shown ? input.actions.filter(({ contexts }) => contexts.includes(context.value)) : [];
  });
  ui.style(STYLE);
  function LiveStick() {
    const steers = live.value.some(({ bindings }) => bindings.includes('TouchUp'));
    return steers && <Stick input={input} />;
  }
  function LiveButtons() {
    const buttons = options.value.buttons.filter(({ action }) => live.value.some(({ name }) => name === action));
    if (buttons.length === 0) return null;
    return (
      <div class="touch-buttons">
        {buttons.map((button) => (
          <HoldButton key={button.action} input={input} {...button} />
        ))}
      </div>
    );
  }
  ui.hud('bottom-left', LiveStick, { label: 'Stick', priority: 2 });
  ui.hud('bottom-right', LiveButtons, { label: 'Buttons', priority: 2 });
});
