import type { ActionInfo, Dispose, MainContext, Values } from '@gable/core';
import { type Ui, type View, controlName, signal } from '@gable/ui';
import type contract from './contract.ts';
import type { Row, Settings } from './contract.ts';
import { type Device, bindingOn, deviceOf, withControl } from './rebinding.ts';

const STYLE = `
.gable-ui .setting { display: flex; gap: 6px; align-items: center; }
.gable-ui .setting > span { flex: 1; }
.gable-ui .dialog .setting button { min-height: 34px; }
.gable-ui .setting button, .gable-ui .setting input { flex: none; width: 124px; margin: 0; accent-color: var(--accent); }
.gable-ui .setting input { height: 34px; padding: 0; background: none; }
.gable-ui .setting.pair button { width: 92px; padding: 0; font-size: 13px; }
.gable-ui .setting.ends { margin-top: 8px; }
.gable-ui .dialog .setting.ends button { flex: 1; min-height: 40px; }`;

/** A wait for a control ends by itself, since a pad has no button to spare for cancelling. */
const LONGEST_WAIT_MS = 8000;

/** Returns what opens the settings screen. */
export function addScreen(
  ctx: MainContext<typeof contract>,
  ui: Ui,
  settings: Settings,
  optionsOf: (plugin: string) => Values | undefined,
): () => void {
  /** Options and bindings are no signals, so the views follow this one. */
  const changes = signal(0);
  const waiting = signal<{ action: string; device: Device; stop: Dispose } | undefined>(undefined);
  ui.style(STYLE);

  function change(work: () => void): void {
    work();
    changes.value++;
  }

  function Option({ label, option, choices = { Off: false, On: true }, range }: Row & { revision: number }) {
    const [plugin, name] = option.split('.') as [string, string];
    const value = optionsOf(plugin)?.[name];
    if (value === undefined) return null;
    const keep = (next: unknown) => change(() => settings.keep(plugin, { [name]: next }));
    const entries = Object.entries(choices);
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

  function waitFor(action: ActionInfo, device: Device): void {
    waiting.peek()?.stop();
    const end = ctx.input.capture((control) => {
      stop();
      if (control === 'Escape' || deviceOf(control) !== device) return;
      change(() => {
        for (const [name, bindings] of withControl(ctx.input.actions, action, control)) settings.bind(name, bindings);
      });
    });
    const timer = setTimeout(stop, LONGEST_WAIT_MS);
    function stop(): void {
      end();
      clearTimeout(timer);
      waiting.value = undefined;
    }
    waiting.value = { action: action.name, device, stop };
  }

  function Binding({ action, device }: { action: ActionInfo; device: Device }) {
    const listening = waiting.value?.action === action.name && waiting.value.device === device;
    const control = bindingOn(action, device);
    const bound = control ? controlName(control) : '–';
    const text = listening ? 'Press…' : bound;
    return (
      <button
        aria-pressed={listening}
        aria-label={`${action.label}, ${device === 'pad' ? 'gamepad' : 'keyboard'}: ${text}`}
        onClick={() => waitFor(action, device)}
      >
        {text}
      </button>
    );
  }

  function offered(): ActionInfo[] {
    const all = ctx.input.actions;
    const names = ctx.options.actions;
    if (names) return names.flatMap((name) => all.filter((one) => one.name === name));
    return all.filter(({ contexts }) => contexts.includes('play'));
  }

  /** Opens a dialog that ends in two buttons: `extra`, and Back. */
  function show(
    label: string,
    Body: (props: { revision: number }) => ReturnType<View>,
    extra: { label: string; run: () => void },
  ): void {
    const Screen = () => (
      <>
        <h1>{label}</h1>
        <Body revision={changes.value} />
        <div class="setting ends">
          <button onClick={extra.run}>{extra.label}</button>
          <button class="main" onClick={cancel}>
            Back
          </button>
        </div>
      </>
    );
    const close = ui.dialog(Screen, { label, cancel });
    function cancel(): void {
      waiting.peek()?.stop();
      close();
    }
  }

  const Controls = () =>
    offered().map((action) => (
      <div key={action.name} class="setting pair">
        <span>{action.label}</span>
        <Binding action={action} device="keys" />
        {optionsOf('gamepad') && <Binding action={action} device="pad" />}
      </div>
    ));
  const resetControls = () => change(() => ctx.input.actions.forEach(({ name }) => settings.bind(name, null)));
  const Options = ({ revision }: { revision: number }) =>
    ctx.options.rows.map((row) => <Option key={row.option} {...row} revision={revision} />);
  const showControls = () => show('Controls', Controls, { label: 'Reset', run: resetControls });
  return () => show('Settings', Options, { label: 'Controls', run: showControls });
}
