import type { Ui } from '@gable/ui';
import type { EditorContext, EditorState } from '../state.ts';
import type { Workspace } from '../workspace.tsx';
import { addInspector } from './inspector.tsx';
import { addLabels } from './labels.ts';
import { addObjectList } from './list.tsx';
import { PropOptions } from './model-picker.tsx';
import type { ObjectParts } from './setup.ts';

const STYLE = `
.gable-ui .editor .objects { display: grid; max-height: 220px; overflow: auto; }
.gable-ui .editor .objects button { display: flex; gap: 8px; align-items: center; min-width: 0; text-align: left; }
.gable-ui .editor .objects button:not(:hover) { background: none; }
.gable-ui .editor .objects button:focus-visible { outline-offset: -2px; }
.gable-ui .editor .objects i { flex: none; width: 9px; height: 9px; border-radius: 50%; background: #ffb86b; }
.gable-ui .editor .objects span { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.gable-ui .editor .advice { display: grid; gap: 6px; padding: 7px 9px; border-left: 3px solid var(--accent); border-radius: 6px; background: #ffc8571f; overflow-wrap: anywhere; }
.gable-ui .editor summary { padding: 3px 0; color: var(--dim); cursor: pointer; }
.gable-ui .editor .model-picture, .gable-ui .editor .model-picture img { display: block; width: 56px; height: 56px; }
.gable-ui .editor button.model { display: flex; gap: 10px; align-items: center; font-weight: 600; }
.gable-ui .editor .prop-options { display: flex; flex-wrap: wrap; gap: 0 14px; align-items: center; min-width: 0; }
.gable-ui .editor .prop-options .tiles { display: flex; max-width: min(100%, 540px); overflow: auto; }
.gable-ui .editor .prop-options .tiles button { flex: none; width: 64px; padding: 3px 2px; }
.gable-ui .editor .prop-options .tiles button:focus-visible { outline-offset: -2px; }
.gable-ui .editor .prop-options .model-picture, .gable-ui .editor .prop-options img { width: 44px; height: 44px; }`;

/** The names in the picture, the list, the panel of the selected marker and the choice of models. */
export function addObjectScreens(
  ctx: EditorContext,
  ui: Ui,
  state: EditorState,
  parts: ObjectParts,
  workspace: Workspace,
): void {
  ui.style(STYLE);
  addLabels(ctx, ui, state, parts.objects);
  addObjectList(ctx, state, parts.objects, workspace);
  addInspector(ctx, state, parts, workspace);
  workspace.addToolOptions(['prop'], () => <PropOptions props={parts.props} state={state} />);
}
