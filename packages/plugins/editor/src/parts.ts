import type { Registry } from '@gable/core';
import type { Ui } from '@gable/ui';
import type { Template } from './contract.ts';
import type { EditorCutaway } from './cutaway.ts';
import type { MapFiles } from './files.ts';
import type { Level } from './level.ts';
import type { ObjectParts } from './objects/setup.ts';
import type { Selection } from './selection.ts';
import type { EditorContext, EditorState } from './state.ts';
import type { ToolList } from './tool-list.ts';

/** What the editor's screens are made from. */
export interface Parts {
  readonly ctx: EditorContext;
  readonly ui: Ui;
  readonly state: EditorState;
  readonly selection: Selection;
  readonly files: MapFiles;
  readonly markers: ObjectParts;
  readonly cutaway: EditorCutaway;
  readonly tools: ToolList;
  readonly level: Level;
  readonly templates: Registry<Template>;
}
