import { type ActionInfo, type Device, deviceOf } from '@gable/core';
import { controlName } from '@gable/ui';

/** A line of the key list: what it does, and the names of the controls that do it. */
export interface KeyRow {
  readonly label: string;
  readonly keys: readonly string[];
}

/** The order in which W A S D are always named. */
const WAYS = ['up', 'left', 'down', 'right'];

/** An action's first control on a device. Where both Shift keys work, it is just Shift. */
function nameOn(device: Device, action: ActionInfo | undefined): string | undefined {
  const controls = action?.bindings.filter((control) => deviceOf(control) === device) ?? [];
  const [first, second] = controls.map(controlName);
  const key = first?.replace(/^Left /, '');
  return second === `Right ${key}` ? key : first;
}

/** The four actions of an axis as one row, or nothing if `name` is no axis or lacks a control. */
function axisRow(name: string, actions: readonly ActionInfo[], device: Device): KeyRow | undefined {
  const parts = WAYS.map((way) => actions.find((action) => action.name === `${name}.${way}`));
  const keys = parts.flatMap((part) => nameOn(device, part) ?? []);
  const hasOthers = actions.filter((action) => action.name.startsWith(`${name}.`)).length > WAYS.length;
  if (keys.length < WAYS.length || hasOthers) return undefined;
  const sticks = new Set(keys.map((key) => key.replace(/(?<=tick) .$/, '')));
  return { label: parts[0]!.label.replace(/ up$/, ''), keys: sticks.size === 1 ? [...sticks] : keys };
}

/** The keys of the nine blocks as one row, unless they have been rebound. */
function blocksRow(actions: readonly ActionInfo[], device: Device): KeyRow | undefined {
  const blocks = actions.filter(({ name }) => name.startsWith('editor.block.'));
  const keys = blocks.map((action) => nameOn(device, action));
  return keys.join('') === '123456789' ? { label: 'Choose a block', keys: ['1 to 9'] } : undefined;
}

/** The rows for those of the actions that a device can work. */
export function rowsOf(actions: readonly ActionInfo[], device: Device): KeyRow[] {
  const rows = new Map<string, KeyRow>();
  for (const action of actions) {
    const family = action.name.replace(/\.[^.]+$/, '');
    const shared = family === 'editor.block' ? blocksRow(actions, device) : axisRow(family, actions, device);
    const key = nameOn(device, action);
    if (shared) rows.set(`${family}.*`, shared);
    else if (key) rows.set(action.name, { label: action.label, keys: [key] });
  }
  return [...rows.values()];
}
