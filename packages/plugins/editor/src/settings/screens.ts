import type { Ui } from '@gable/ui';
import type { EditorCutaway } from '../cutaway.ts';
import type { EditorContext, EditorState } from '../state.ts';
import type { Workspace } from '../workspace.tsx';
import { addCutawayPanel } from './cutaway-panel.tsx';
import { addMapSettings } from './map-settings.tsx';

const STYLE = `
.gable-ui .editor.side.cutaway { width: 210px; }
.gable-ui .editor.cutaway .field [type=range] { width: 110px; }
.gable-ui .editor .vector { display: grid; grid-template-columns: 1fr repeat(3, 58px); gap: 0 3px; align-items: center; }
.gable-ui .editor .vector > span { min-width: 0; overflow-wrap: anywhere; }
.gable-ui .editor .vector > small { grid-column: 1 / -1; font-size: 12px; }
.gable-ui .editor .vector .field label > span:first-child { position: absolute; width: 1px; min-width: 0; height: 1px; overflow: hidden; clip-path: inset(50%); }
.gable-ui .editor .vector .field label { position: relative; }
.gable-ui .editor .vector .field [type=number] { width: 100%; padding: 4px 5px; appearance: textfield; }
.gable-ui .editor .vector ::-webkit-inner-spin-button { display: none; }
.gable-ui .editor :is(.json, .text) .field label { flex-direction: column; gap: 2px; align-items: stretch; padding: 3px 0; }
.gable-ui .editor :is(.json, .text) .field :is(input, textarea) { width: 100%; resize: vertical; }
.gable-ui .editor .json textarea { font-family: ui-monospace, monospace; }
.gable-ui .editor .settings { display: flex; flex-direction: column; gap: 6px; }
.gable-ui .editor .settings .sections { max-height: max(120px, 100cqh - 330px); margin: 0 -7px; padding: 0 7px; overflow: auto; }
.gable-ui .editor .settings .sections:empty::before { content: 'No setting has those words.'; color: var(--dim); }
.gable-ui .editor .settings button.fold { display: flex; gap: 8px; align-items: center; width: 100%; padding: 5px 4px; font-weight: 600; outline-offset: -2px; }
.gable-ui .editor .settings button.fold:not(:hover) { background: none; }
.gable-ui .editor .settings .fold::before { content: ''; width: 6px; height: 6px; border: solid var(--dim); border-width: 0 2px 2px 0; rotate: -45deg; }
.gable-ui .editor .settings .fold[aria-expanded=true]::before { rotate: 45deg; }
.gable-ui .editor .settings .count { margin-left: auto; color: var(--accent); font-size: 12px; font-weight: 400; }
.gable-ui .editor .settings .rest { width: 100%; margin: 4px 0 6px; color: var(--dim); }
.gable-ui .editor .setting { display: flex; align-items: start; margin: 0 0 4px -6px; padding-left: 8px; border-left: 2px solid transparent; }
.gable-ui .editor .setting > div { flex: 1; min-width: 0; }
.gable-ui .editor .setting.overridden { border-color: var(--accent); }
.gable-ui .editor .setting.overridden .vector { grid-template-columns: 1fr repeat(3, 48px); }
.gable-ui .editor .setting button.icon-button { min-width: 30px; height: 30px; padding: 0; }`;

/** The map's settings and the cutaway, with the style of the fields that are made from options. */
export function addSettingsScreens(
  ctx: EditorContext,
  ui: Ui,
  state: EditorState,
  cutaway: EditorCutaway,
  workspace: Workspace,
): void {
  ui.style(STYLE);
  addCutawayPanel(ctx, ui, state, cutaway, workspace);
  addMapSettings(ctx, state, workspace);
}
