import { type EditorState, toggle } from './state.ts';
import type { BarButton, Workspace } from './workspace.tsx';

/** The editor's own buttons for playing, the history and the view. */
export function addMenu(state: EditorState, workspace: Workspace): void {
  const buttons: BarButton[] = [
    {
      group: 'play',
      label: 'Play',
      icon: 'walk',
      hint: 'Walks about in the map itself. What you change there stays.',
      keys: ['Tab'],
      run: () => toggle(state.editing),
    },
    {
      group: 'history',
      label: 'Undo',
      icon: 'undo',
      keys: ['Ctrl+z'],
      run: state.undo,
      enabled: () => state.steps.value.undo > 0,
    },
    {
      group: 'history',
      label: 'Redo',
      icon: 'redo',
      keys: ['Ctrl+Shift+z'],
      run: state.redo,
      enabled: () => state.steps.value.redo > 0,
    },
    {
      group: 'view',
      label: 'Fly',
      icon: 'fly',
      hint: 'The camera flies freely instead of circling a point.',
      keys: ['f'],
      run: () => toggle(state.flying),
      pressed: () => state.flying.value,
    },
    {
      group: 'help',
      label: 'Help',
      icon: 'help',
      hint: 'Lists the controls.',
      keys: ['h'],
      run: () => toggle(state.helping),
    },
  ];
  for (const button of buttons) workspace.addButton(button);
}
