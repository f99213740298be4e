import type { ActionInfo } from '@gable/core';
import { controlName } from '@gable/ui';

export type Device = 'keys' | 'pad';

/** Touch controls cannot be rebound, so they have no device. The mouse counts as keys. */
export function deviceOf(control: string): Device | undefined {
  if (control.startsWith('Touch')) return undefined;
  return control.startsWith('Pad') ? 'pad' : 'keys';
}

export const bindingOn = ({ bindings }: ActionInfo, device: Device): string | undefined =>
  bindings.find((control) => deviceOf(control) === device);

/** The new bindings when `control` is given to an action. Whichever action had it gets this one's old control instead. */
export function withControl(
  all: readonly ActionInfo[],
  action: ActionInfo,
  control: string,
): [action: string, bindings: string[]][] {
  const device = deviceOf(control)!;
  const old = bindingOn(action, device);
  // `v` and `KeyV` are one key.
  const same = (other: string) => deviceOf(other) === device && controlName(other) === controlName(control);
  const rivals = all.filter(
    ({ name, contexts, bindings }) =>
      name !== action.name && contexts.some((one) => action.contexts.includes(one)) && bindings.some(same),
  );
  const others = action.bindings.filter((one) => one !== old && !same(one));
  const own = device === 'keys' ? [control, ...others] : [...others, control];
  const changes: [string, string[]][] = [[action.name, own]];
  const replacement = old === undefined ? [] : [old];
  for (const rival of rivals) {
    const swapped = rival.bindings.flatMap((one) => (same(one) ? replacement : [one]));
    changes.push([rival.name, swapped]);
  }
  return changes;
}
