import type { MainContext } from '@gable/core';
import pointing from '@gable/plugin-pointing';
import type contract from './contract.ts';

/** Defines the actions that the worker reads, and works them from a tap and from the wheel. */
export function addControls(ctx: MainContext<typeof contract>): void {
  const { input } = ctx;
  // Where characters can crouch, that has the left trigger.
  const isTaken = input.actions.some(({ plugin, bindings }) => plugin === 'character' && bindings.includes('PadLT'));
  input.button('item.use', { label: 'Use or place', bindings: ['Mouse2Click', 'KeyK', isTaken ? 'PadX' : 'PadLT'] });
  // The `cursor` plugin has the bumpers and the D-pad too. A game that has it for the editor must get no warning.
  input.button('item.drop', { label: 'Drop an item', bindings: ['KeyG', 'PadDown'], shared: true });
  input.button('hotbar.previous', { label: 'Previous slot', bindings: ['PadLB'], shared: true });
  input.button('hotbar.next', { label: 'Next slot', bindings: ['PadRB'], shared: true });
  for (let slot = 1; slot <= 9; slot++) {
    input.button(`hotbar.${slot}`, { label: `Slot ${slot}`, bindings: [`Digit${slot}`] });
  }

  function press(action: string): void {
    input.hold(action, 1);
    input.hold(action, 0);
  }

  if (!ctx.canvas) return;
  input.button('item.tap', { label: 'Use or place, by touch', bindings: ['TouchTap'] }).onPress(async () => {
    await ctx.use(pointing).service.settle();
    press('item.use');
  });

  /** A touchpad sends a notch in many small parts. In third person the wheel zooms. */
  let notches = 0;
  ctx.system('update', () => {
    if (!ctx.view.firstPerson || input.context !== 'play' || input.device !== 'keys') return;
    notches += input.motion.wheel;
    if (Math.abs(notches) < 0.5) return;
    press(notches > 0 ? 'hotbar.next' : 'hotbar.previous');
    notches = 0;
  });
}
