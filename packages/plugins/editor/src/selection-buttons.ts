import type { Selection } from './selection.ts';
import type { EditorState } from './state.ts';
import type { Workspace } from './workspace.tsx';

/** The bar that shows while something is selected, or is about to be pasted. */
export function addSelectionButtons(state: EditorState, selection: Selection, workspace: Workspace): void {
  const group = 'selection';
  const shown = () => state.toolName.value !== 'paste';
  workspace.addButton({ group, label: 'Rotate', icon: 'rotate', keys: ['t'], run: () => selection.turn('rotate') });
  for (const axis of ['x', 'y', 'z'] as const) {
    const text = axis.toUpperCase();
    const icon = axis === 'y' ? 'flip' : 'mirror';
    workspace.addButton({ group, label: `Mirror ${text}`, icon, text, run: () => selection.turn(axis) });
  }
  workspace.addButton({ group, label: 'Copy', icon: 'copy', keys: ['Ctrl+c'], run: selection.copy, shown });
  workspace.addButton({ group, label: 'Cut', icon: 'cut', keys: ['Ctrl+x'], run: selection.cut, shown });
  workspace.addButton({ group, label: 'Delete', icon: 'delete', keys: ['Delete'], run: selection.delete, shown });
}
