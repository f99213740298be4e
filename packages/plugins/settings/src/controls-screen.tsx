import { type Device, type Dispose, type MainContext, deviceOf } from '@gable/core';
import { type Ui, controlName, signal } from '@gable/ui';
import type { Choices } from './choices.ts';
import type contract from './contract.ts';
import { type Rebindable, bindingOn, suitedTo, withControl } from './rebinding.ts';

/** A wait for a control ends by itself, since a pad has no button to spare for cancelling. */
const LONGEST_WAIT_MS = 8000;

/** Opens the screen on which actions are rebound. */
export function showControls(ctx: MainContext<typeof contract>, ui: Ui, choices: Choices): void {
  const { input } = ctx;
  const actions = signal(readActions());
  const waiting = signal<{ action: string; device: Device; stop: Dispose } | undefined>(undefined);
  /** What the last change took from other actions, which is shown under its row. */
  const note = signal<{ action: string; text: string } | undefined>(undefined);

  function readActions(): Rebindable[] {
    const names = ctx.options.actions;
    return input.actions.map((action) => ({
      ...action,
      own: input.ownBindings(action.name),
      listed: names?.includes(action.name) ?? action.contexts.includes('play'),
    }));
  }

  function give(action: Rebindable, control: string): void {
    const changes = withControl(actions.value, action, control);
    const losers = actions.value.filter(({ name, bindings }) => {
      const count = changes.get(name)?.length ?? Infinity;
      return name !== action.name && count < bindings.length;
    });
    for (const [name, bindings] of changes) choices.bind(name, bindings);
    const text = `${controlName(control)} was taken from: ${losers.map(({ label }) => label).join(', ')}.`;
    note.value = losers.length > 0 ? { action: action.name, text } : undefined;
    actions.value = readActions();
  }

  function waitFor(action: Rebindable, device: Device): void {
    waiting.peek()?.stop();
    const end = input.capture((control) => {
      stop();
      // Escape cancels, except on an action whose own key it is.
      if (control === 'Escape' && !action.own.includes(control)) return;
      if (deviceOf(control) === device) give(action, suitedTo(action, control));
    });
    const timer = setTimeout(stop, LONGEST_WAIT_MS);
    function stop(): void {
      end();
      clearTimeout(timer);
      waiting.value = undefined;
    }
    waiting.value = { action: action.name, device, stop };
  }

  function reset(): void {
    waiting.peek()?.stop();
    for (const { name } of input.actions) choices.bind(name, null);
    note.value = undefined;
    actions.value = readActions();
  }

  function cancel(): void {
    waiting.peek()?.stop();
    close();
  }

  function Binding({ action, device }: { action: Rebindable; device: Device }) {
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

  const Row = ({ action }: { action: Rebindable }) => (
    <>
      <div class="setting pair">
        <span>{action.label}</span>
        <Binding action={action} device="keys" />
        {choices.optionsOf('gamepad') && <Binding action={action} device="pad" />}
      </div>
      {note.value?.action === action.name && (
        <p class="setting-note" role="status">
          {note.value.text}
        </p>
      )}
    </>
  );

  function Controls() {
    const listed = actions.value.filter((action) => action.listed);
    const order = ctx.options.actions ?? [];
    listed.sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
    return (
      <>
        <h1>Controls</h1>
        {listed.map((action) => (
          <Row key={action.name} action={action} />
        ))}
        <div class="setting ends">
          <button onClick={reset}>Reset</button>
          <button class="main" onClick={cancel}>
            Back
          </button>
        </div>
      </>
    );
  }

  const close = ui.dialog(Controls, { label: 'Controls', cancel });
}
