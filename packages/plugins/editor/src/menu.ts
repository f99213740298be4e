import type { MapFiles } from './files.ts';
import { type EditorContext, type EditorState, toggle } from './state.ts';
import type { BarButton, Workspace } from './workspace.tsx';

/** The editor's own buttons for files, the history and the view. */
export function addMenu(ctx: EditorContext, state: EditorState, files: MapFiles, workspace: Workspace): void {
  const buttons: BarButton[] = [
    { group: 'file', label: 'Open', icon: 'open', keys: ['Ctrl+o'], run: files.choose },
    { group: 'file', label: 'Save', icon: 'save', keys: ['Ctrl+s'], run: () => files.save() },
    ...ctx.map.endings.slice(1).map((ending): BarButton => {
      return { group: 'file', label: `Export ${ending}`, icon: 'export', run: () => files.save(ending) };
    }),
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
