import { arg, boxBetween } from '@gable/core';
import type { Selection } from './selection.ts';
import { type EditorContext, type EditorState, MOST_DEPTH, MOST_SIZE } from './state.ts';

export function addCommands(ctx: EditorContext, state: EditorState, selection: Selection): void {
  const { command } = ctx;
  command('tool', { help: 'Chooses a tool.', args: [arg.text('NAME')], run: (name) => state.choose(name) });
  command('block', {
    help: 'Chooses the block that tools use: a name, or #rrggbb.',
    args: [arg.text('BLOCK')],
    async run(name) {
      // This refuses a name that means no block.
      await ctx.voxels.resolve(name);
      state.block.value = name;
    },
  });
  command('depth', {
    help: 'Sets the depth of every tool that has one.',
    args: [arg.integer('CELLS', { min: 1, max: MOST_DEPTH })],
    run: (depth) => state.fields.setForAll({ depth }),
  });
  command('brush-size', {
    help: 'Sets how wide Sphere and Cylinder are.',
    yields: true,
    args: [arg.integer('CELLS', { min: 1, max: MOST_SIZE })],
    run: (size) => state.fields.setForAll({ size }),
  });
  command('edit', {
    help: 'Switches between editing ("on") and playing ("off").',
    args: [arg.choice('The state', ['on', 'off'])],
    run(on) {
      if (on === 'on') state.access.requireEditor();
      state.editing.value = on === 'on';
    },
  });
  command('undo', {
    help: 'Takes the last step back.',
    async run() {
      await state.undo();
    },
  });
  command('redo', {
    help: 'Does an undone step again.',
    async run() {
      await state.redo();
    },
  });
  command('editor', {
    help: "Shows the editor's state, once it has done all that was asked of it.",
    run: () =>
      state.inTurn(() => {
        const { editing, toolName, block, selection: box, problem } = state;
        return {
          editing: editing.value,
          tool: toolName.value,
          block: block.value,
          selection: box.value,
          floating: state.floating.value !== null,
          problem: problem.value,
          history: state.history.state,
        };
      }),
  });
  command('markers', { help: "Lists the map's markers.", run: () => state.inTurn(() => ctx.map.markers) });

  addSelectionCommands(ctx, selection);
}

function addSelectionCommands(ctx: EditorContext, selection: Selection): void {
  const { command } = ctx;
  command('select', {
    help: 'Selects a box of cells.',
    args: [arg.cell('X0 Y0 Z0'), arg.cell('X1 Y1 Z1')],
    run: (from, to) => selection.select(boxBetween(from, to)),
  });
  command('move', {
    help: 'Moves the selection by some cells. It then floats until it is put down.',
    args: [arg.cell('DX DY DZ')],
    run: selection.move,
  });
  command('rotate', { help: 'Turns the selection a quarter about Y.', run: () => selection.turn('rotate') });
  command('mirror', {
    help: 'Mirrors the selection.',
    args: [arg.choice('The axis', ['x', 'y', 'z'])],
    run: (axis) => selection.turn(axis),
  });
  command('put-down', {
    help: 'Ends the floating of the selection, where it is.',
    yields: true,
    run: selection.putDown,
  });
  command('put-back', {
    help: 'Takes a floating selection back to where it came from.',
    yields: true,
    run: selection.putBack,
  });
  command('fill-selection', { help: 'Fills the selection with the chosen block.', yields: true, run: selection.fill });
  command('hollow-selection', {
    help: 'Clears the voxels that the rest of the selection hides.',
    yields: true,
    run: selection.hollow,
  });
  command('replace-blocks', {
    help: 'Replaces one block by another, in the selection or else in the whole map.',
    yields: true,
    args: [arg.text('OLD'), arg.text('NEW')],
    run: selection.replace,
  });
  command('export-selection', {
    help: "Saves the selection alone, in the format of the file's ending.",
    yields: true,
    args: [arg.text('FILE')],
    async run(name) {
      const lost = await selection.export(name);
      return lost.length > 0 ? { lost } : null;
    },
  });
  command('copy', { help: 'Copies the selection.', run: selection.copy });
  command('delete', { help: 'Turns the selected cells into air.', run: selection.delete });
  command('paste', {
    help: 'Pastes the clipboard, with its lowest corner at that cell.',
    args: [arg.cell('X Y Z')],
    run: selection.paste,
  });
  command('stamp', {
    help: 'Puts a file on the clipboard. SHRINK makes a .vox file that many times smaller, and is 1 by default.',
    args: [arg.text('FILE'), arg.optional(arg.integer('SHRINK', { min: 1, max: 256 }))],
    async run(name, shrink) {
      const bytes = await ctx.files.read(name);
      const map = await ctx.map.decode(name, bytes, { shrink });
      await selection.stamp(map);
    },
  });
}
