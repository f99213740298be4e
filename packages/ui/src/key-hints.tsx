import { type Contract, type Device, type MainContext, deviceOf } from '@gable/core';
import { signal } from '@preact/signals';
import type { Place } from './api.ts';
import contract from './contract.ts';
import { Keys } from './keys.tsx';

/** The order in which W A S D are always named. */
const WAYS = ['up', 'left', 'down', 'right'];

const STYLE = `
.gable-ui .key-hints { display: grid; gap: 3px; padding: 8px 12px; border-radius: 10px; }
.gable-ui .key-hints > div { display: flex; gap: 12px; justify-content: space-between; align-items: center; }
.gable-ui .key-hints > .tried { opacity: .5; }
@container gable (max-width: 700px) or (max-height: 450px) {
  .gable-ui .key-hints { gap: 1px; padding: 5px 8px; font-size: 11px; }
  .gable-ui .key-hints > .tried { display: none; }
}`;

/** All four ways of a stick have one name. */
function withoutWay(control: string): string {
  return control.replace(/^Pad(L|R)\w+Stick\w+$/, '$1 stick').replace(/^Touch(Up|Down|Left|Right)$/, 'Stick');
}

/**
 * Teaches the controls with a list on the screen. `rows` maps each label to the name of a button or an axis, or to
 * several. A row shows their bindings on the device in use, and is left out if there are none. The list goes once the
 * player has tried every row. The action `PLUGIN.keys`, on H, hides it and brings it back.
 *
 * @example
 * ```ts
 * showKeyHints(ctx, 'left', { Walk: 'move', Jump: 'jump' });
 * ```
 */
export function showKeyHints<C extends Contract>(
  ctx: MainContext<C>,
  place: Place,
  rows: Readonly<Record<string, string | readonly string[]>>,
): void {
  const { input } = ctx;
  const toggle = input.button(`${ctx.id}.keys`, { label: 'Show or hide the keys', bindings: ['h'], shared: true });
  const ui = ctx.use(contract).service;
  if (!ui) return;
  const device = signal(input.device);
  const context = signal(input.context);
  /** The labels of the rows that the player has tried. */
  const tried = signal<readonly string[]>([]);
  /** What the player has asked for with the key, if anything. */
  const wanted = signal<boolean | null>(null);

  /** The bindings of each button, and of each way of an axis. */
  function bindingsOf(row: string | readonly string[], on: Device): string[][] {
    const names = [row].flat().flatMap((name) => [name, ...WAYS.map((way) => `${name}.${way}`)]);
    const actions = names.flatMap((one) => input.actions.find((action) => action.name === one) ?? []);
    return actions.map(({ bindings }) => bindings.filter((control) => deviceOf(control) === on));
  }

  function keysOf(row: string | readonly string[]): string[] {
    const firsts = bindingsOf(row, device.value).flatMap((bindings) => bindings.slice(0, 1));
    return [...new Set(firsts.map(withoutWay))];
  }

  const listed = () => Object.entries(rows).filter(([, row]) => keysOf(row).length > 0);
  const isShown = () => wanted.value ?? listed().some(([label]) => !tried.value.includes(label));

  toggle.onPress(() => {
    wanted.value = !isShown();
    tried.value = [];
  });
  input.onControl((control, down) => {
    if (!down || input.context !== 'play') return;
    const untried = Object.keys(rows).filter((label) => !tried.value.includes(label));
    const worked = untried.filter((label) => bindingsOf(rows[label]!, deviceOf(control)).flat().includes(control));
    if (worked.length > 0) tried.value = [...tried.value, ...worked];
  });
  // Bindings are changed in a menu, so drawing anew for each context also shows a new binding.
  ctx.system('update', () => {
    device.value = input.device;
    context.value = input.context;
  });

  function Hints() {
    if (context.value !== 'play' || !isShown()) return null;
    const toggleKeys = keysOf(`${ctx.id}.keys`);
    return (
      <div class="pill key-hints">
        {listed().map(([label, row]) => (
          <div key={label} class={tried.value.includes(label) ? 'tried' : ''}>
            {label} <Keys of={keysOf(row)} />
          </div>
        ))}
        {toggleKeys.length > 0 && (
          <div class="dim">
            This list <Keys of={toggleKeys} />
          </div>
        )}
      </div>
    );
  }
  ui.style(STYLE);
  ui.hud(place, Hints, { label: 'Keys' });
}
