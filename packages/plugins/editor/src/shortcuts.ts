import { ARROWS } from '@gable/core';
import type { MapFiles } from './files.ts';
import type { Selection } from './selection.ts';
import type { EditorContext, EditorState } from './state.ts';

/** The blocks that the palette offers: not air, and not the turned copies of shapes. */
export const choicesOf = (ctx: EditorContext) =>
  ctx.voxels.palette.filter(({ name }, index) => index > 0 && !/@\d+$/.test(name));

/** Shortcuts go by letter, wherever a layout puts it. Digits go by position, since AZERTY needs Shift for them. */
export function addShortcuts(
  ctx: EditorContext,
  state: EditorState,
  selection: Selection,
  files: MapFiles | undefined,
): void {
  const both = ['play', 'edit'];
  const key = (name: string, label: string, bindings: string[], run: () => unknown, contexts = ['edit']) =>
    ctx.input.button(`editor.${name}`, { label, bindings, contexts }).onPress(() => state.attempt(run));

  key('toggle', 'Edit or play', ['Tab'], () => (state.editing.value = !state.editing.value), both);
  key('help', 'Help', ['h', '?', 'F1'], () => (state.helping.value = !state.helping.value), both);
  key('undo', 'Undo', ['Ctrl+z'], () => state.inTurn(state.history.undo), both);
  key('redo', 'Redo', ['Ctrl+Shift+z', 'Ctrl+y'], () => state.inTurn(state.history.redo), both);
  key('save', 'Save', ['Ctrl+s'], () => files?.save(), both);
  key('open', 'Open', ['Ctrl+o'], () => files?.choose(), both);
  const after = (names: string[], name: string) => names[(names.indexOf(name) + 1) % names.length]!;
  const tools = () => state.tools.value.filter(({ inPlay }) => inPlay || state.editing.value).map(({ name }) => name);
  const blocks = () => choicesOf(ctx).map(({ name }) => name);
  key('nextTool', 'Next tool', ['PadLT'], () => state.choose(after(tools(), state.toolName.value)), both);
  key('nextBlock', 'Next block', ['PadLS'], () => (state.block.value = after(blocks(), state.block.value)), both);
  key('fly', 'Orbit or fly', ['f'], () => (state.flying.value = !state.flying.value));
  key('deeper', 'More depth', ['+', '='], () => (state.depth.value = Math.min(512, state.depth.value + 1)));
  key('shallower', 'Less depth', ['-'], () => (state.depth.value = Math.max(1, state.depth.value - 1)));
  key('copy', 'Copy', ['Ctrl+c'], selection.copy);
  key('cut', 'Cut', ['Ctrl+x'], selection.cut);
  key('paste', 'Paste', ['Ctrl+v'], () => state.choose('paste'));
  key('delete', 'Delete', ['Delete', 'Backspace'], selection.delete);
  key('rotate', 'Rotate', ['t'], () => selection.turn('rotate'));
  key(
    'deselect',
    'Select nothing',
    ['Escape'],
    () => {
      state.selection.value = null;
      state.helping.value = false;
    },
    both,
  );

  key('mirror', 'Mirror', ['y'], () => selection.turn(ARROWS[0]!.step(ctx.view)[0] ? 'x' : 'z'));
  for (const { name, binding, step } of ARROWS) {
    key(`move.${name}`, `Move the selection ${name}`, [`Alt+${binding}`], () => selection.move(step(ctx.view)));
  }
  for (let slot = 1; slot <= 9; slot++) {
    key(
      `block.${slot}`,
      `Block ${slot}`,
      [`Digit${slot}`],
      () => (state.block.value = choicesOf(ctx)[slot - 1]?.name ?? state.block.value),
      both,
    );
  }
}
