import { Registry, defineMain } from '@gable/core';
import type cameraContract from '@gable/plugin-camera';
import cursor from '@gable/plugin-cursor';
import { useRender } from '@gable/render';
import { effect, useUi } from '@gable/ui';
import { brushTools } from './brushes.ts';
import { addCommands } from './commands.ts';
import contract, { type Editor, type Template } from './contract.ts';
import { EditorCutaway } from './cutaway.ts';
import { addDialogs } from './dialogs.tsx';
import { MapFiles } from './files.ts';
import { Handles } from './handles.ts';
import { Level } from './level.ts';
import { loadScreens } from './load-screens.ts';
import { setUpObjects } from './objects/setup.ts';
import { surviveRestarts } from './restarts.ts';
import { Saving } from './saving.ts';
import { selectionHandles } from './selection-handles.ts';
import { Selection } from './selection.ts';
import { addShortcuts } from './shortcuts.ts';
import { EditorState } from './state.ts';
import { handleStrokes } from './strokes.ts';
import { ToolList } from './tool-list.ts';
import { buildingTools, outline, selectingTools } from './tools.ts';

const SELECTED = '#6cc4ff';
const FLOATING = '#ffa24d';

export default defineMain(contract, (ctx) => {
  const state = new EditorState(ctx);
  const selection: Selection = new Selection(ctx, state, (kind) => markers.objects.kinds.find(kind));
  const picker = ctx.use(cursor).service;
  const handles = new Handles(ctx, state);
  handles.add(ctx, () => selectionHandles(state, selection));
  surviveRestarts(ctx, state);
  const strokeUnderWay = handleStrokes(ctx, state, handles);
  const ui = useUi(ctx);
  const render = useRender(ctx);
  const level = new Level(ctx, state);
  const templates = new Registry<Template>();
  const files = ui && new MapFiles(ctx, state, selection, new Saving(ctx, level));

  const tools = new ToolList(ctx, state);
  for (const tool of buildingTools(ctx, state)) tools.add(ctx, tool);
  for (const tool of brushTools(ctx, state, selection)) tools.offer(ctx, tool);
  for (const tool of selectingTools(state, selection)) tools.add(ctx, tool);
  const cutaway = new EditorCutaway(ctx, state);
  const markers = setUpObjects(ctx, state, { tools, handles, cutaway });

  ctx.provide((user): Editor => ({
    get editing() {
      return state.editing.value;
    },
    set editing(on) {
      state.setEditing(on);
    },
    get tool() {
      return state.toolName.value;
    },
    set tool(name) {
      state.choose(name);
    },
    get block() {
      return state.block.value;
    },
    set block(name) {
      state.chooseBlock(name);
    },
    addTool: (tool) => tools.add(user, tool),
    replaceTool: (tool) => tools.replace(user, tool),
    addTemplate: (template) => templates.add(user, template),
    leaveOut: (plugins) => level.progress.add(user, plugins),
    addMarkerKind: (kind) => markers.declare(user, kind),
    useCutaway: () => cutaway.offer(user),
    takePlayControls: () => state.takePlayControls(user),
    showKeys() {
      state.helping.value = true;
    },
    change: state.change,
    undo: state.undo,
    redo: state.redo,
    stamp: (map) => selection.stamp(map),
  }));

  ctx.onDispose(
    effect(() => {
      if (state.editing.value) return ctx.input.pushContext('edit');
      const chosen = state.tools.peek().find(({ name }) => name === state.toolName.peek());
      if (!chosen?.inPlay) state.toolName.value = 'place';
      return undefined;
    }),
  );
  ctx.when<typeof cameraContract>('camera', ({ service }, owner) => {
    owner.onDispose(
      effect(() => {
        if (!state.editing.value) return undefined;
        return service.roam(state.flying.value ? 'fly' : 'orbit');
      }),
    );
  });
  let turning = false;
  ctx.system('input', () => {
    const wanted = state.toolName.value === 'camera' && state.using && ctx.find('camera') !== undefined;
    if (wanted !== turning && ctx.find('camera')) ctx.input.hold('camera.turn', wanted ? 1 : 0);
    turning = wanted;
  });
  picker.indicate(() => {
    if (handles.hot || (!state.editing.value && !state.options.value.inPlay)) return 'none';
    return state.tool?.indicator ?? 'none';
  });

  addCommands(ctx, state, selection);
  addShortcuts(ctx, state, selection, files);
  if (ui && files) {
    loadScreens({ ctx, ui, state, selection, files, tools, level, templates, markers, cutaway });
    addDialogs(ctx, ui, state, files);
  }
  if (!render) return;
  ctx.system('update', () => {
    const { gizmos } = render;
    state.tool?.draw?.(gizmos, { pick: picker.aim && picker.pick, stroke: strokeUnderWay() });
    if (!state.editing.value) return;
    if (state.selection.value) outline(gizmos, state.selection.value, state.floating.value ? FLOATING : SELECTED);
  });
});
