import type { Selection } from './selection.ts';
import type { EditorState } from './state.ts';
import type { BarButton, Workspace } from './workspace.tsx';

type Button = Omit<BarButton, 'group'>;

/** The bar that shows while something is selected, or is about to be pasted. */
export function addSelectionButtons(state: EditorState, selection: Selection, workspace: Workspace): void {
  const floats = () => state.floating.value !== null;
  const notPasting = () => state.toolName.value !== 'paste';
  const mirrors = (['x', 'y', 'z'] as const).map((axis): Button => {
    const text = axis.toUpperCase();
    const icon = axis === 'y' ? 'flip' : 'mirror';
    return { label: `Mirror ${text}`, icon, text, run: () => selection.turn(axis) };
  });

  // No button comes or goes as the selection begins to float, since Rotate would then slide from under the pointer.
  const buttons: Button[] = [
    {
      label: 'Put down',
      icon: 'check',
      hint: 'Leaves it here. Until then, whatever it covers comes back when it moves on.',
      run: selection.putDown,
      enabled: floats,
    },
    {
      label: 'Put back',
      icon: 'undo',
      hint: 'Takes back all its moves since it was lifted or pasted.',
      run: selection.putBack,
      enabled: floats,
    },
    { label: 'Rotate', icon: 'rotate', keys: ['t'], run: () => selection.turn('rotate') },
    ...mirrors,
    { label: 'Copy', icon: 'copy', keys: ['Ctrl+c'], run: selection.copy, shown: notPasting },
    { label: 'Cut', icon: 'cut', keys: ['Ctrl+x'], run: selection.cut, shown: notPasting },
    { label: 'Delete', icon: 'delete', keys: ['Delete'], run: selection.delete, shown: notPasting },
    {
      label: 'Fill the selection',
      icon: 'fill',
      hint: 'Gives every cell of it the chosen block.',
      run: selection.fill,
      shown: notPasting,
    },
    {
      label: 'Hollow',
      icon: 'hollow',
      hint: 'Clears the inside, and leaves a shell that is one voxel thick.',
      run: selection.hollow,
      shown: notPasting,
    },
    { label: 'Deselect', icon: 'close', keys: ['Escape'], run: selection.deselect, shown: notPasting },
  ];
  for (const button of buttons) workspace.addButton({ ...button, group: 'selection' });
}
