import type { Selection } from './selection.ts';
import type { EditorState } from './state.ts';
import type { BarButton, Workspace } from './workspace.tsx';

type Button = Omit<BarButton, 'group'>;

/** The bar that shows while something is selected, or is about to be pasted. */
export function addSelectionButtons(state: EditorState, selection: Selection, workspace: Workspace): void {
  const floats = () => state.floating.value !== null;
  const notPasting = () => state.toolName.value !== 'paste';
  const atRest = () => notPasting() && !floats();
  const mirrors = (['x', 'y', 'z'] as const).map((axis): Button => {
    const text = axis.toUpperCase();
    const icon = axis === 'y' ? 'flip' : 'mirror';
    return { label: `Mirror ${text}`, icon, text, run: () => selection.turn(axis) };
  });

  // Those that come and go are last, so that the others stay in their order.
  const buttons: Button[] = [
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
      shown: atRest,
    },
    {
      label: 'Hollow',
      icon: 'hollow',
      hint: 'Clears the inside, and leaves a shell that is one voxel thick.',
      run: selection.hollow,
      shown: atRest,
    },
    { label: 'Deselect', icon: 'close', keys: ['Escape'], run: selection.deselect, shown: atRest },
    {
      label: 'Put down',
      text: 'Put down',
      icon: 'check',
      hint: 'Leaves it here. Until then, whatever it covers comes back when it moves on.',
      run: selection.putDown,
      shown: floats,
    },
    {
      label: 'Put back',
      text: 'Put back',
      icon: 'undo',
      hint: 'Takes back all its moves since it was lifted or pasted.',
      run: selection.putBack,
      shown: floats,
    },
  ];
  for (const button of buttons) workspace.addButton({ ...button, group: 'selection' });
}
