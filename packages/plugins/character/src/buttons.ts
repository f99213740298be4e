import type { Button, MainContext } from '@gable/core';
import type contract from './contract.ts';

const BUTTONS = [
  { option: 'canSprint', name: 'character.sprint', label: 'Sprint', bindings: ['ShiftLeft', 'PadLS'] },
  { option: 'canCrouch', name: 'character.crouch', label: 'Crouch', bindings: ['KeyZ', 'PadLT'] },
] as const;

/** Defines each action once its option is on. Until then it takes no key, and shows in no list of keys. */
export function addOptionalButtons(ctx: MainContext<typeof contract>): void {
  const defined = new Map<string, Button>();
  function update(): void {
    for (const { option, name, label, bindings } of BUTTONS) {
      const wanted = ctx.options[option];
      if (wanted && !defined.has(name)) defined.set(name, ctx.input.button(name, { label, bindings }));
      defined.get(name)?.setContexts(wanted ? ['play'] : []);
    }
  }
  update();
  ctx.onOptions(update);
}
