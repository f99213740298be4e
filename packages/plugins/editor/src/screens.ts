import { addBlocks } from './block-bar.tsx';
import { addFileMenu } from './file-menu.tsx';
import { addFirstPlayer } from './first-player.tsx';
import { addGrid } from './grid.ts';
import { addMenu } from './menu.ts';
import { addNewMap } from './new-map.tsx';
import { addObjectScreens } from './objects/screens.tsx';
import { addPanels } from './panels.tsx';
import type { Parts } from './parts.ts';
import { addPlaytest } from './playtest.tsx';
import { addSelectionButtons } from './selection-buttons.ts';
import { addSettingsScreens } from './settings/screens.ts';
import { STYLE } from './style.ts';
import { Workspace } from './workspace.tsx';

/** This file and all that only it imports are fetched when the editor first has something to show. */
export function addScreens(parts: Parts): void {
  const { ctx, ui, state, selection } = parts;
  const workspace = new Workspace(ctx, ui, state);
  ui.style(STYLE);
  addPanels(ctx, ui, state, workspace);
  addPlaytest(parts, workspace);
  addNewMap(parts, workspace);
  addFileMenu(parts, workspace);
  addMenu(state, workspace);
  addGrid(parts, workspace);
  addBlocks(parts, workspace);
  addFirstPlayer(parts);
  addSelectionButtons(state, selection, workspace);
  addObjectScreens(ctx, ui, state, parts.markers, workspace);
  addSettingsScreens(ctx, ui, state, parts.cutaway, workspace);
}
