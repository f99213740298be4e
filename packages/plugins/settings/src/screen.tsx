import type { ActionInfo, Dispose, MainContext, Values } from '@gable/core';
import { type Ui, controlName, signal } from '@gable/ui';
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
          <button
            aria-label={`${label}: ${entries[at]?.[0] ?? 'Other'}`}
            onClick={() => keep(entries[(at + 1) % entries.length]![1])}
          >
            {entries[at]?.[0] ?? 'Other'}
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
      change(() => withControl(ctx.input.actions, action, control).forEach((pair) => settings.bind(...pair)));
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
    const text = listening ? 'Press…' : control ? controlName(control) : '–';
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
    return (
      ctx.options.actions?.flatMap((name) => all.filter((one) => one.name === name)) ??
      all.filter(({ contexts }) => contexts.includes('play'))
    );
  }

  function show(
    label: string,
    Body: (props: { revision: number }) => ReturnType<Parameters<Ui['dialog']>[0]>,
    extra: [string, () => void],
  ): void {
    const View = () => (
      <>
        <h1>{label}</h1>
        <Body revision={changes.value} />
        <div class="setting ends">
          <button onClick={extra[1]}>{extra[0]}</button>
          <button class="main" onClick={cancel}>
            Back
          </button>
        </div>
      </>
    );
    const close = ui.dialog(View, { label, cancel });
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
  return () => show('Settings', Options, ['Controls', () => show('Controls', Controls, ['Reset', resetControls])]);
}
