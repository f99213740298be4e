import type { Dispose } from '@gable/core';
import { type Ui, signal } from '@gable/ui';
import { rowsOf } from './key-rows.ts';
import type { EditorContext } from './state.ts';

const STYLE = `
.gable-ui .dialog:has(> .key-list) { width: 820px; }
.gable-ui .key-list header { display: flex; gap: 12px; align-items: center; }
.gable-ui .dialog .key-list h1 { margin: 0; }
.gable-ui .key-list header span { flex: 1; }
.gable-ui .dialog .key-list h2 { margin: 14px 0 4px; padding-bottom: 4px; border-bottom: 1px solid var(--line); color: var(--accent); }
.gable-ui .key-list section div { columns: 3 220px; column-gap: 28px; font-size: 13px; }
.gable-ui .dialog .key-list p { display: flex; justify-content: space-between; align-items: center; gap: 8px; margin: 0; padding: 2px 0; break-inside: avoid; }`;

const DEVICE_NAMES = { keys: 'Keyboard and mouse', pad: 'Gamepad', touch: 'Touch' };
const PLAY = { title: 'Play', context: 'play' };
const EDIT = { title: 'Edit', context: 'edit' };
const ANYWHERE = { title: 'Anywhere', context: 'global' };

/** Lists the controls of the device in use, with the present mode's first, until the result is called. */
export function showKeyList(ctx: EditorContext, ui: Ui, editing: boolean, cancel: () => void): Dispose {
  const { input } = ctx;
  const device = signal(input.device);
  const groups = editing ? [EDIT, PLAY, ANYWHERE] : [PLAY, EDIT, ANYWHERE];

  function Group({ title, context }: typeof PLAY) {
    const actions = input.actions.filter(({ contexts }) => contexts.includes(context));
    const rows = rowsOf(actions, device.value);
    if (rows.length === 0) return null;
    return (
      <section aria-label={title}>
        <h2>{title}</h2>
        <div>
          {rows.map(({ label, keys }) => (
            <p>
              {label}
              <span class="keys">
                {keys.map((key) => (
                  <kbd>{key}</kbd>
                ))}
              </span>
            </p>
          ))}
        </div>
      </section>
    );
  }

  const KeyList = () => (
    <div class="key-list">
      <header>
        <h1>Controls</h1>
        <span class="dim">{DEVICE_NAMES[device.value]}</span>
        <button onClick={cancel}>Close</button>
      </header>
      {groups.map((group) => (
        <Group key={group.title} {...group} />
      ))}
    </div>
  );

  const endings = [
    ui.style(STYLE),
    ui.dialog(KeyList, { label: 'Controls', cancel }),
    ctx.system('update', () => {
      device.value = input.device;
    }),
  ];
  return () => {
    for (const end of endings) end();
  };
}
