import type { Ui } from '@gable/ui';
import type { MapFiles } from './files.ts';
import { addMenu } from './menu.ts';
import { addPanels } from './panels.tsx';
import { addSelectionButtons } from './selection-buttons.ts';
import type { Selection } from './selection.ts';
import type { EditorContext, EditorState } from './state.ts';
import { STYLE } from './style.ts';
import { Workspace } from './workspace.tsx';

/** What the editor's screens are made from. */
export interface Parts {
  readonly ctx: EditorContext;
  readonly ui: Ui;
  readonly state: EditorState;
  readonly selection: Selection;
  readonly files: MapFiles;
}

/** This file and all that only it imports are fetched when the editor first has something to show. */
export function addScreens(parts: Parts): void {
  const { ctx, ui, state, selection, files } = parts;
  const workspace = new Workspace(ctx, ui, state);
  ui.style(STYLE);
  addPanels(ctx, ui, state, workspace);
  addMenu(ctx, state, files, workspace);
  addSelectionButtons(state, selection, workspace);
}
