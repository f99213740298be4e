import { ARROWS } from '@gable/core';
import type { MapFiles } from './files.ts';
import type { Selection } from './selection.ts';
import { type EditorContext, type EditorState, type Subject, toggle } from './state.ts';

/** The blocks that the palette offers: not air, and not the turned copies of shapes. */
export const choicesOf = (ctx: EditorContext) =>
  ctx.voxels.palette.filter(({ name }, index) => index > 0 && !/@\d+$/.test(name));

/** The name that follows another in a list. After the last comes the first. */
const after = (names: string[], name: string) => names[(names.indexOf(name) + 1) % names.length]!;

/** Shortcuts go by letter, wherever a layout puts it. Digits go by position, since AZERTY needs Shift for them. */
export function addShortcuts(
  ctx: EditorContext,
  state: EditorState,
  selection: Selection,
  files: MapFiles | undefined,
): void {
  const key = (name: string, label: string, bindings: string[], run: () => unknown, contexts = ['edit']) =>
    ctx.input.button(`editor.${name}`, { label, bindings, contexts }).onPress(() => state.attempt(run));

  const toolKey = (...given: Parameters<typeof key>) => state.alsoInPlay(key(...given));
  const fileKey = (...given: Parameters<typeof key>) =>
    state.alsoInPlay(key(...given), ({ inPlay, editButton }) => inPlay || editButton);

  /** The list's keys are live in menus so that they can close it. They do not open it over another menu. */
  function toggleHelp(): void {
    if (state.helping.value || ctx.input.context !== 'menu') toggle(state.helping);
  }

  function nextTool(): void {
    const usable = state.tools.value.filter(({ inPlay }) => inPlay || state.editing.value);
    const names = usable.map(({ name }) => name);
    state.choose(after(names, state.toolName.value));
  }

  function nextBlock(): void {
    const names = choicesOf(ctx).map(({ name }) => name);
    state.chooseBlock(after(names, state.block.value));
  }

  function chooseSlot(slot: number): void {
    const block = choicesOf(ctx)[slot - 1];
    if (block) state.chooseBlock(block.name);
  }

  const cells: Subject = {
    delete: selection.delete,
    rotate: () => selection.turn('rotate'),
    move: selection.move,
    deselect: selection.deselect,
  };
  const subject = () => state.subject.value ?? cells;

  function escape(): unknown {
    if (state.cancelDrag()) return undefined;
    return subject().deselect();
  }

  /** Swaps left and right as the user sees them. */
  function mirror(): Promise<void> {
    const left = ARROWS[0]!.step(ctx.view);
    return selection.turn(left[0] === 0 ? 'z' : 'x');
  }

  key('toggle', 'Edit or play', ['Tab'], () => state.setEditing(!state.editing.value), ['play', 'edit']);
  key('help', 'List the keys', ['h', '?', 'F1'], toggleHelp, ['play', 'edit', 'menu']);
  fileKey('undo', 'Undo', ['Ctrl+z'], state.undo);
  fileKey('redo', 'Redo', ['Ctrl+Shift+z', 'Ctrl+y'], state.redo);
  fileKey('save', 'Save', ['Ctrl+s'], () => files?.save());
  fileKey('open', 'Open', ['Ctrl+o'], () => files?.choose());
  toolKey('nextTool', 'Next tool', ['PadLT'], nextTool);
  toolKey('nextBlock', 'Next block', ['PadLS'], nextBlock);
  key('fly', 'Orbit or fly', ['f'], () => toggle(state.flying));
  key('deeper', 'More depth', ['+', '='], () => state.setDepth(state.depth.value + 1));
  key('shallower', 'Less depth', ['-'], () => state.setDepth(state.depth.value - 1));
  key('wider', 'Wider brush', [']'], () => state.setSize(state.size.value + 1));
  key('narrower', 'Narrower brush', ['['], () => state.setSize(state.size.value - 1));
  key('copy', 'Copy', ['Ctrl+c'], selection.copy);
  key('cut', 'Cut', ['Ctrl+x'], selection.cut);
  key('paste', 'Paste', ['Ctrl+v'], () => state.choose('paste'));
  key('delete', 'Delete', ['Delete', 'Backspace'], () => subject().delete());
  key('rotate', 'Rotate', ['t'], () => subject().rotate());
  key('deselect', 'Cancel a drag, or put down and deselect', ['Escape'], escape);
  key('mirror', 'Mirror', ['y'], mirror);
  for (const { name, binding, step } of ARROWS) {
    key(`move.${name}`, `Move the selection ${name}`, [`Alt+${binding}`], () => subject().move(step(ctx.view)));
  }
  for (let slot = 1; slot <= 9; slot++) {
    toolKey(`block.${slot}`, `Block ${slot}`, [`Digit${slot}`], () => chooseSlot(slot));
  }
}
