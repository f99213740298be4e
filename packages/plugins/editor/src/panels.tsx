import { type Box, add } from '@gable/core';
import cursor from '@gable/plugin-cursor';
import { Keys, type Ui, signal } from '@gable/ui';
import { countIn, leaveOnEscape } from './fields.ts';
import type { MapFiles } from './files.ts';
import { reveal } from './reveal.ts';
import type { Selection } from './selection.ts';
import { choicesOf } from './shortcuts.ts';
import { type EditorContext, type EditorState, MOST_DEPTH, toggle } from './state.ts';
import { STYLE } from './style.ts';

const MOST_SWATCHES = 512;
/** The first blocks of the palette have the keys 1 to 9. Only they are offered in play. */
const NUMBERED_SWATCHES = 9;

interface ActionProps {
  readonly run: () => unknown;
  readonly children: string;
  readonly disabled?: boolean;
  readonly title?: string;
}

const sizeOf = ({ min, max }: Box) => add(add(max, min, -1), [1, 1, 1]);

export function addPanels(ctx: EditorContext, ui: Ui, state: EditorState, selection: Selection, files: MapFiles): void {
  const { editing } = state;
  const pick = signal(ctx.use(cursor).ports.pick.value);
  const palette = signal(ctx.voxels.palette);
  const device = signal(ctx.input.device);
  const inUse = () => editing.value || state.options.value.inPlay;
  ctx.use(cursor).ports.pick.on((value) => {
    pick.value = value;
  });
  ctx.system('update', () => {
    palette.value = ctx.voxels.palette;
    device.value = ctx.input.device;
  });

  const Action = ({ run, children, ...rest }: ActionProps) => (
    <button {...rest} onClick={() => state.attempt(run)}>
      {children}
    </button>
  );

  function Tools() {
    if (!inUse() && !state.options.value.editButton) return null;
    const other = editing.value ? 'Play' : 'Edit';
    return (
      <div class="tools strip" role="toolbar" aria-label="Tools">
        <button class="mode" aria-label={other} onClick={() => toggle(editing)}>
          {other} <Keys of={['Tab']} />
        </button>
        {state.tools.value
          .filter((tool) => editing.value || (tool.inPlay && inUse()))
          .map(({ name, label, key, hint }) => (
            <button
              key={name}
              ref={name === state.toolName.value ? reveal : null}
              title={hint}
              aria-label={label}
              aria-pressed={name === state.toolName.value}
              onClick={() => state.choose(name)}
            >
              {label} {key && <Keys of={[key]} />}
            </button>
          ))}
      </div>
    );
  }

  function Fields() {
    const fields = state.tool?.fields ?? [];
    if (!inUse() || fields.length === 0) return null;
    return (
      <div class="tool-fields" onKeyDown={leaveOnEscape}>
        {fields.includes('depth') && (
          <label>
            Depth{' '}
            <input
              type="number"
              min={1}
              max={MOST_DEPTH}
              value={state.depth.value}
              onChange={(event) => state.setDepth(countIn(event.currentTarget, MOST_DEPTH))}
            />
          </label>
        )}
        {fields.includes('name') && (
          <label>
            Name{' '}
            <input
              value={state.name.value}
              onInput={(event) => {
                state.name.value = event.currentTarget.value;
              }}
            />
          </label>
        )}
      </div>
    );
  }

  const Menu = () =>
    editing.value && (
      <div class="row strip">
        <Action run={files.choose}>Open</Action>
        {ctx.map.endings.map((ending, index) => (
          <Action key={ending} run={() => files.save(ending)}>
            {index === 0 ? 'Save' : `Export ${ending}`}
          </Action>
        ))}
        <Action run={state.undo} disabled={state.steps.value.undo === 0}>
          Undo
        </Action>
        <Action run={state.redo} disabled={state.steps.value.redo === 0}>
          Redo
        </Action>
        <button aria-pressed={state.flying.value} onClick={() => toggle(state.flying)}>
          Fly
        </button>
        <Action run={() => toggle(state.helping)}>Help</Action>
      </div>
    );

  function Selected() {
    const box = state.selection.value;
    const pasting = state.toolName.value === 'paste' && state.clip.value;
    if (!editing.value || (!box && !pasting)) return null;
    const size = pasting ? pasting.size : sizeOf(box!);
    return (
      <div class="row strip">
        <span class="dim">{size.join(' × ')}</span>
        <Action run={() => selection.turn('rotate')}>Rotate</Action>
        {(['x', 'y', 'z'] as const).map((axis) => (
          <Action key={axis} run={() => selection.turn(axis)}>{`Mirror ${axis.toUpperCase()}`}</Action>
        ))}
        {!pasting && <Action run={selection.copy}>Copy</Action>}
        {!pasting && <Action run={selection.delete}>Delete</Action>}
        {!pasting && <span class="dim roomy">Alt and the arrows move it</span>}
      </div>
    );
  }

  function Palette() {
    // Reading the signal has this view drawn again when blocks are added.
    if (!inUse() || !palette.value) return null;
    return (
      <div class="row strip swatches" role="toolbar" aria-label="Blocks">
        {choicesOf(ctx)
          .slice(0, editing.value ? MOST_SWATCHES : NUMBERED_SWATCHES)
          .map(({ name, colour, shape }, index) => (
            <button
              key={name}
              class={`swatch ${typeof shape === 'string' ? shape : ''}`}
              ref={name === state.block.value ? reveal : null}
              title={name}
              aria-label={name}
              style={{ '--colour': colour }}
              aria-pressed={name === state.block.value}
              onClick={() => state.chooseBlock(name)}
            >
              {index < NUMBERED_SWATCHES && index + 1}
            </button>
          ))}
        {editing.value && (
          <input
            class="swatch"
            type="color"
            aria-label="Any colour"
            onChange={(event) => state.chooseBlock(event.currentTarget.value)}
          />
        )}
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

  ui.style(STYLE);
  // The three bars that are always there choose first, so that they stay put while the rest come and go.
  ui.panel('top-left', Tools, { label: 'Tools', priority: 0.5 });
  ui.panel('top', Menu, { label: 'Files and history', priority: 0.5 });
  ui.panel('bottom', Palette, { label: 'Blocks', priority: 0.5 });
  ui.panel('top-left', Fields, { label: "The tool's fields" });
  ui.panel('top', Selected, { label: 'Selection' });
  ui.hud('bottom', Status, { label: "The tool's hint" });
}
