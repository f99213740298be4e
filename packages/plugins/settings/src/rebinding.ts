import { type ActionInfo, type Device, deviceOf } from '@gable/core';
import { controlName } from '@gable/ui';

/** An action as the screen sees it. */
export interface Rebindable extends ActionInfo {
  /** The bindings that it was defined with. */
  readonly own: readonly string[];
  /** Whether the screen has a row for it. */
  readonly listed: boolean;
}

export const bindingOn = ({ bindings }: ActionInfo, device: Device): string | undefined =>
  bindings.find((control) => deviceOf(control) === device);

/** `v` and `KeyV` are one key. */
const isSame = (a: string, b: string) => deviceOf(a) === deviceOf(b) && controlName(a) === controlName(b);

/** Whether two actions can be live at once. */
function meet({ contexts: ours }: ActionInfo, { contexts: theirs }: ActionInfo): boolean {
  return ours.includes('global') || theirs.includes('global') || ours.some((context) => theirs.includes(context));
}

/**
 * The new bindings, by action, when `control` is given to one. A listed action that had it gets this one's old control
 * instead. An unlisted one only loses it, and gets it back when it is free again.
 */
export function withControl(all: readonly Rebindable[], action: Rebindable, control: string): Map<string, string[]> {
  const device = deviceOf(control);
  const old = bindingOn(action, device);
  const isTaken = (one: string) => isSame(one, control);
  const others = action.bindings.filter((one) => one !== old && !isTaken(one));
  const changes = new Map([[action.name, device === 'keys' ? [control, ...others] : [...others, control]]]);

  const freed = old === undefined || isTaken(old) ? [] : [old];
  const neighbours = all.filter((other) => other !== action && meet(other, action));
  for (const rival of neighbours.filter(({ bindings }) => bindings.some(isTaken))) {
    const replacement = rival.listed ? freed : [];
    const swapped = rival.bindings.flatMap((one) => (isTaken(one) ? replacement : [one]));
    changes.set(rival.name, swapped);
  }

  const bindingsOf = ({ name, bindings }: ActionInfo) => changes.get(name) ?? bindings;
  const isFreed = (one: string) => freed.some((other) => isSame(one, other));
  if (neighbours.some((other) => other.listed && bindingsOf(other).some(isFreed))) return changes;
  for (const loser of neighbours.filter(({ listed, own }) => !listed && own.some(isFreed))) {
    const now = bindingsOf(loser);
    const restored = loser.own.filter((one) => isFreed(one) || now.includes(one));
    changes.set(loser.name, [...new Set([...restored, ...now])]);
  }
  return changes;
}
