import { type ActionInfo, type Device, controlsOverlap, deviceOf } from '@gable/core';

/** An action as the screen sees it. */
export interface Rebindable extends ActionInfo {
  /** The bindings that it was defined with. */
  readonly own: readonly string[];
  /** Whether the screen has a row for it. */
  readonly listed: boolean;
}

export const bindingOn = ({ bindings }: ActionInfo, device: Device): string | undefined =>
  bindings.find((control) => deviceOf(control) === device);

const GESTURE = /(?<=^Mouse\d)(Click|Drag)$/;

/**
 * An action that was made for a click or for a drag stays so on another mouse button. Any other action keeps a click
 * that it is handed, but takes the whole button in place of a drag.
 */
export function suitedTo({ own }: Rebindable, control: string): string {
  if (!control.startsWith('Mouse')) return control;
  const [gesture] = own.flatMap((one) => GESTURE.exec(one)?.[0] ?? []);
  return gesture ? control.replace(GESTURE, '') + gesture : control.replace(/Drag$/, '');
}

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
  const isTaken = (one: string) => controlsOverlap(one, control);
  const others = action.bindings.filter((one) => one !== old && !isTaken(one));
  const changes = new Map([[action.name, device === 'keys' ? [control, ...others] : [...others, control]]]);

  const freed = old === undefined || isTaken(old) ? [] : [old];
  const neighbours = all.filter((other) => other !== action && meet(other, action));
  for (const rival of neighbours.filter(({ bindings }) => bindings.some(isTaken))) {
    const replacement = rival.listed ? freed.map((one) => suitedTo(rival, one)) : [];
    const swapped = rival.bindings.flatMap((one) => (isTaken(one) ? replacement : [one]));
    changes.set(rival.name, swapped);
  }

  const bindingsOf = ({ name, bindings }: ActionInfo) => changes.get(name) ?? bindings;
  const isFreed = (one: string) => freed.some((other) => controlsOverlap(one, other));
  if (neighbours.some((other) => other.listed && bindingsOf(other).some(isFreed))) return changes;
  for (const loser of neighbours.filter(({ listed, own }) => !listed && own.some(isFreed))) {
    const now = bindingsOf(loser);
    const restored = loser.own.filter((one) => isFreed(one) || now.includes(one));
    changes.set(loser.name, [...new Set([...restored, ...now])]);
  }
  return changes;
}
