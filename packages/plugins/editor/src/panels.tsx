import { type Box, add } from '@gable/core';
import cursor from '@gable/plugin-cursor';
import { type Ui, signal } from '@gable/ui';
import type { Tool } from './contract.ts';
import { GIVES_KEYS_BACK, setterOf } from './fields.ts';
import { ICONS } from './icons.ts';
import { type EditorContext, type EditorState, MOST_DEPTH, MOST_SIZE, toggle } from './state.ts';
import { IconButton, NumberField, TextField } from './widgets.tsx';
import type { Group, Workspace } from './workspace.tsx';

/** The settings of a field that counts cells. */
const CELL_COUNT = { live: true, min: 1, step: 1 };

const MENU: readonly Group[] = ['play', 'history', 'file', 'view', 'map', 'help'];

const sizeOf = ({ min, max }: Box) => add(add(max, min, -1), [1, 1, 1]);

const iconOf = ({ icon, name }: Tool) => icon ?? (Object.hasOwn(ICONS, name) ? name : undefined);

/** The bars round the picture. */
export function addPanels(ctx: EditorContext, ui: Ui, state: EditorState, workspace: Workspace): void {
  const { editing } = state;
  const pick = signal(ctx.use(cursor).ports.pick.value);
  const device = signal(ctx.input.device);
  const inUse = () => editing.value || state.options.value.inPlay;
  ctx.use(cursor).ports.pick.on((value) => {
    pick.value = value;
  });
  ctx.system('update', () => {
    device.value = ctx.input.device;
  });

  function Buttons({ group }: { group: Group }) {
    const buttons = workspace.buttonsIn(group);
    if (buttons.length === 0) return null;
    return (
      <>
        <hr />
        {buttons.map((button) => (
          <IconButton
            key={button.label}
            {...button}
            pressed={button.pressed?.()}
            disabled={button.enabled?.() === false}
            onClick={() => state.attempt(button.run)}
          />
        ))}
      </>
    );
  }

  const ToolButton = ({ tool }: { tool: Tool }) => (
    <IconButton
      label={tool.label}
      icon={iconOf(tool)}
      hint={tool.hint}
      keys={tool.key ? [tool.key] : []}
      pressed={tool.name === state.toolName.value}
      inSight={tool.name === state.toolName.value}
      onClick={() => state.choose(tool.name)}
    />
  );

  function Tools() {
    if (!inUse() && !state.options.value.editButton) return null;
    const usable = state.tools.value.filter((tool) => editing.value || (tool.inPlay && inUse()));
    return (
      <div class="editor tools strip" role="toolbar" aria-label="Tools">
        {!editing.value && (
          <IconButton label="Edit" text="Edit" icon="edit" keys={['Tab']} onClick={() => toggle(editing)} />
        )}
        {usable.map((tool) => (
          <ToolButton key={tool.name} tool={tool} />
        ))}
      </div>
    );
  }

  function Options() {
    const fields = state.tool?.fields ?? [];
    const views = workspace.optionsOf(state.toolName.value);
    if (!inUse() || fields.length + views.length === 0) return null;
    return (
      <div class="editor tool-fields" {...GIVES_KEYS_BACK}>
        {fields.includes('size') && (
          <NumberField
            {...CELL_COUNT}
            label="Size"
            max={MOST_SIZE}
            value={state.size.value}
            onChange={(cells) => state.setSize(cells)}
          />
        )}
        {fields.includes('depth') && (
          <NumberField
            {...CELL_COUNT}
            label="Depth"
            max={MOST_DEPTH}
            value={state.depth.value}
            onChange={(cells) => state.setDepth(cells)}
          />
        )}
        {fields.includes('name') && (
          <TextField label="Name" live value={state.name.value} onChange={setterOf(state.name)} />
        )}
        {views.map((View, index) => (
          <View key={index} />
        ))}
      </div>
    );
  }

  const Menu = () =>
    editing.value && (
      <div class="editor strip" role="toolbar" aria-label="Map">
        {MENU.map((group) => (
          <Buttons key={group} group={group} />
        ))}
      </div>
    );

  function Selected() {
    const box = state.selection.value;
    const pasting = state.toolName.value === 'paste' && state.clip.value;
    if (!editing.value || (!box && !pasting)) return null;
    const size = pasting ? pasting.size : sizeOf(box!);
    return (
      <div class="editor strip" role="toolbar" aria-label="Selection">
        <span class="dim">{size.join(' × ')}</span>
        <Buttons group="selection" />
      </div>
    );
  }

  function Status() {
    const problem = state.problem.value;
    if (!inUse() || (!editing.value && !problem)) return null;
    const at = pick.value && (state.tool?.indicator === 'placement' ? pick.value.placement : pick.value.cell);
    const touchHint = device.value === 'touch' ? state.tool?.touchHint : undefined;
    return (
      <div class="pill status" role="status">
        {problem ? <span class="problem">{problem}</span> : (touchHint ?? state.tool?.hint)}{' '}
        <span class="dim">
          {state.block.value}
          {at && ` at ${at.join(', ')}`}
        </span>
      </div>
    );
  }

  // The bars that are always there choose first, so that they stay put while the rest come and go.
  ui.panel('top-left', Tools, { label: 'Tools', priority: 0.5 });
  ui.panel('top', Menu, { label: 'Files and history', priority: 0.5 });
  ui.panel('top', Options, { label: "The tool's options" });
  ui.panel('top', Selected, { label: 'Selection' });
  ui.hud('bottom', Status, { label: "The tool's hint" });
}
