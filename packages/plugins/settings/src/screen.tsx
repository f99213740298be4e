import type { MainContext } from '@gable/core';
import { type Ui, signal } from '@gable/ui';
import type { Choices } from './choices.ts';
import type contract from './contract.ts';
import type { Row } from './contract.ts';
import { showControls } from './controls-screen.tsx';

const STYLE = `
.gable-ui .setting { display: flex; gap: 6px; align-items: center; }
.gable-ui .setting > span { flex: 1; }
.gable-ui .dialog .setting button { min-height: 34px; }
.gable-ui .setting button, .gable-ui .setting input { flex: none; width: 124px; margin: 0; accent-color: var(--accent); }
.gable-ui .setting input { height: 34px; padding: 0; background: none; }
.gable-ui .setting.pair button { width: 108px; padding: 0; font-size: 13px; }
.gable-ui .setting.ends { margin-top: 8px; }
.gable-ui .dialog .setting.ends button { flex: 1; width: auto; min-height: 40px; padding: 0; }
.gable-ui .setting-note { font-size: 13px; color: var(--accent); }
@container gable (max-width: 360px) { .gable-ui .setting.pair button { width: 76px; } }`;

/** Opens the settings screen. */
export function showSettings(ctx: MainContext<typeof contract>, ui: Ui, choices: Choices): void {
  /** Options are no signals, so the view follows this one. */
  const changes = signal(0);
  /** Until the next change, a reset can be taken back. */
  const undoReset = signal<(() => void) | undefined>(undefined);

  function Option({ label, option, choices: named = { Off: false, On: true }, range }: Row & { revision: number }) {
    const [plugin, name] = option.split('.') as [string, string];
    const value = choices.valueAt(option);
    if (value === undefined) return null;
    function keep(next: unknown): void {
      choices.keep(plugin, { [name]: next });
      undoReset.value = undefined;
      changes.value++;
    }
    const entries = Object.entries(named);
    const at = entries.findIndex(([, choice]) => JSON.stringify(choice) === JSON.stringify(value));
    const shown = entries[at]?.[0] ?? 'Other';
    function keepNext(): void {
      const [, next] = entries[(at + 1) % entries.length]!;
      keep(next);
    }
    return (
      <label class="setting">
        <span>{label}</span>
        {range ? (
          <input
            type="range"
            min={range[0]}
            max={range[1]}
            step={range[2]}
            value={value as number}
            onInput={(event) => keep(event.currentTarget.valueAsNumber)}
          />
        ) : (
          <button aria-label={`${label}: ${shown}`} onClick={keepNext}>
            {shown}
          </button>
        )}
      </label>
    );
  }

  function resetOrUndo(event: MouseEvent): void {
    // A double click would take its own reset back.
    if (event.detail > 1) return;
    const undo = undoReset.value;
    undo?.();
    undoReset.value = undo ? undefined : choices.reset();
    changes.value++;
  }

  function openControls(): void {
    undoReset.value = undefined;
    showControls(ctx, ui, choices);
  }

  function cancel(): void {
    close();
    removeStyle();
  }

  const Screen = () => (
    <>
      <h1>Settings</h1>
      {ctx.options.rows.map((row) => (
        <Option key={row.option} {...row} revision={changes.value} />
      ))}
      <div class="setting ends">
        <button onClick={openControls}>Controls</button>
        <button onClick={resetOrUndo}>{undoReset.value ? 'Undo' : 'Reset all'}</button>
        <button class="main" onClick={cancel}>
          Back
        </button>
      </div>
    </>
  );
  const removeStyle = ui.style(STYLE);
  const close = ui.dialog(Screen, { label: 'Settings', cancel });
}
