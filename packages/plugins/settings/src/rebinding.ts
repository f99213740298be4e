import type { ActionInfo } from '@gable/core';
import { controlName } from '@gable/ui';

export type Device = 'keys' | 'pad';

export const deviceOf = (control: string): Device | undefined =>
  control.startsWith('Touch') ? undefined : control.startsWith('Pad') ? 'pad' : 'keys';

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
  return [
    [action.name, device === 'keys' ? [control, ...others] : [...others, control]],
    ...rivals.map(({ name, bindings }): [string, string[]] => [
      name,
      bindings.flatMap((one) => (same(one) ? (old ?? []) : one)),
    ]),
  ];
}
