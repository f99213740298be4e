import { type Box, add, clamp } from '@gable/core';
import cursor from '@gable/plugin-cursor';
import { Keys, type Ui, signal, useState } from '@gable/ui';
import type { MapFiles } from './files.ts';
import type { Selection } from './selection.ts';
import { choicesOf } from './shortcuts.ts';
import { type EditorContext, type EditorState, MOST_DEPTH, toggle } from './state.ts';
import { STYLE } from './style.ts';

const MOST_SWATCHES = 512;
/** The first blocks of the palette have the keys 1 to 9. Only they are offered in play. */
const NUMBERED_SWATCHES = 9;
const MOST_SHRINK = 256;

interface ActionProps {
  readonly run: () => unknown;
  readonly children: string;
  readonly disabled?: boolean;
  readonly title?: string;
}

/** The whole number in a field, from 1 to `most`. A field without a number counts as 1. */
function countIn(field: HTMLInputElement, most: number): number {
  const typed = Math.round(Number(field.value));
  return clamp(typed || 1, 1, most);
}

const sizeOf = ({ min, max }: Box) => add(add(max, min, -1), [1, 1, 1]);

export function addPanels(ctx: EditorContext, ui: Ui, state: EditorState, selection: Selection, files: MapFiles): void {
  const { editing } = state;
  const pick = signal(ctx.use(cursor).ports.pick.value);
  const palette = signal(ctx.voxels.palette);
  const inUse = () => editing.value || ctx.options.inPlay;
  ctx.use(cursor).ports.pick.on((value) => {
    pick.value = value;
  });
  ctx.system('update', () => {
    palette.value = ctx.voxels.palette;
  });

  const Action = ({ run, children, ...rest }: ActionProps) => (
    <button {...rest} onClick={() => state.attempt(run)}>
      {children}
    </button>
  );

  const Tools = () => (
    <div class="tools" role="toolbar" aria-label="Tools" aria-orientation="vertical">
      {state.tools.value
        .filter((tool) => editing.value || (tool.inPlay && inUse()))
        .map(({ name, label, key, hint }) => (
          <button
            key={name}
            title={hint}
            aria-label={label}
            aria-pressed={name === state.toolName.value}
            onClick={() => state.choose(name)}
          >
            {label} {key && <Keys of={[key]} />}
          </button>
        ))}
      {state.tool?.fields?.includes('depth') && (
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
      {state.tool?.fields?.includes('name') && (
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
      <button aria-label={editing.value ? 'Play' : 'Edit'} onClick={() => toggle(editing)}>
        {editing.value ? 'Play' : 'Edit'} <Keys of={['Tab']} />
      </button>
    </div>
  );

  const Menu = () =>
    editing.value && (
      <div class="row">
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
      <div class="row">
        <span class="dim">{size.join(' × ')}</span>
        <Action run={() => selection.turn('rotate')}>Rotate</Action>
        {(['x', 'y', 'z'] as const).map((axis) => (
          <Action key={axis} run={() => selection.turn(axis)}>{`Mirror ${axis.toUpperCase()}`}</Action>
        ))}
        {!pasting && <Action run={selection.copy}>Copy</Action>}
        {!pasting && <Action run={selection.delete}>Delete</Action>}
        {!pasting && <span class="dim">Alt and the arrows move it</span>}
      </div>
    );
  }

  function Palette() {
    // Reading the signal has this view drawn again when blocks are added.
    if (!inUse() || !palette.value) return null;
    return (
      <div class="row swatches" role="toolbar" aria-label="Blocks">
        {choicesOf(ctx)
          .slice(0, editing.value ? MOST_SWATCHES : NUMBERED_SWATCHES)
          .map(({ name, colour, shape }, index) => (
            <button
              key={name}
              class={`swatch ${typeof shape === 'string' ? shape : ''}`}
              title={name}
              aria-label={name}
              style={{ background: colour }}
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
    if (!editing.value && !problem) return null;
    const at = pick.value && (state.tool?.indicator === 'placement' ? pick.value.placement : pick.value.cell);
    return (
      <div class="pill status" role="status">
        {problem ? <span class="problem">{problem}</span> : state.tool?.hint}{' '}
        <span class="dim">
          {state.block.value}
          {at && ` at ${at.join(', ')}`}
        </span>
      </div>
    );
  }

  function Help() {
    if (!state.helping.value) return null;
    const actions = ctx.input.actions.filter(
      ({ bindings, name }) => bindings.length > 0 && !/^editor\.block\.[2-9]/.test(name),
    );
    const plugins = new Set(actions.map(({ plugin }) => plugin));
    return (
      <div class="help" role="dialog" aria-label="Controls">
        {[...plugins].map((plugin) => (
          <section key={plugin}>
            <h2>{plugin}</h2>
            {actions
              .filter((action) => action.plugin === plugin)
              .map(({ name, label, bindings }) => (
                <p key={name}>
                  {label} <Keys of={bindings.slice(0, 1)} />
                </p>
              ))}
          </section>
        ))}
      </div>
    );
  }

  function Import({ file }: { file: File }) {
    const [shrink, setShrink] = useState(1);
    return (
      <div role="dialog" aria-label="Import">
        <p>Import {file.name}</p>
        <p>
          <label>
            Shrink by{' '}
            <input
              type="number"
              min={1}
              max={MOST_SHRINK}
              value={shrink}
              onInput={(event) => setShrink(countIn(event.currentTarget, MOST_SHRINK))}
            />
          </label>
        </p>
        <div class="row">
          <Action run={() => files.open(file, 'map', shrink)}>As the map</Action>
          <Action run={() => files.open(file, 'stamp', shrink)}>As a stamp</Action>
          <Action run={files.cancelImport}>Cancel</Action>
        </div>
      </div>
    );
  }

  ui.style(STYLE);
  ui.panel('top-left', Tools);
  ui.panel('top', Menu);
  ui.panel('top', Selected);
  ui.hud('bottom', Status);
  ui.panel('bottom', Palette);
  ui.panel('centre', Help);
  ui.panel('centre', () => files.importing.value && <Import file={files.importing.value} />);
}
