export type Way = 'Up' | 'Down' | 'Left' | 'Right';

/** Going round the end of a menu counts as this far, which is more than any menu is high. */
const WRAP_PIXELS = 1e5;
/** When moving up or down, a pixel that way counts as this many sideways, so the nearest row wins. */
const ROW_WEIGHT = 100;

export const controlsIn = (box: Element): HTMLElement[] => [
  ...box.querySelectorAll<HTMLElement>('button:enabled, input:enabled, select:enabled, a[href]'),
];

export const focusedIn = (box: Element): HTMLElement | undefined =>
  controlsIn(box).find((control) => control === document.activeElement);

/** Moves the focus by `steps` in the page's order, round and round. */
export function cycleFocus(box: Element, steps: number): void {
  const all = controlsIn(box);
  const at = all.indexOf(document.activeElement as HTMLElement);
  const next = at < 0 ? 0 : (at + steps) % all.length;
  all.at(next)?.focus();
}

/** Moves the focus to the nearest control that way, as it is laid out. A slider takes left and right for itself. */
export function moveFocus(box: Element, way: Way): void {
  const all = controlsIn(box);
  const from = focusedIn(box);
  if (!from) {
    all[0]?.focus();
    return;
  }
  const upright = way === 'Up' || way === 'Down';
  const sign = way === 'Down' || way === 'Right' ? 1 : -1;
  if (!upright && from instanceof HTMLInputElement && from.type === 'range') {
    from.stepUp(sign);
    from.dispatchEvent(new Event('input', { bubbles: true }));
    return;
  }
  const here = from.getBoundingClientRect();
  const costOf = (control: HTMLElement) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const across = x + width / 2 - here.x - here.width / 2;
    const down = y + height / 2 - here.y - here.height / 2;
    const sameRow = Math.abs(down) < here.height / 2;
    const ahead = (upright ? down : across) * sign;
    if (!upright) return sameRow && ahead > 0 ? ahead : Infinity;
    if (sameRow) return Infinity;
    // Past the last row comes the first.
    const travel = ahead < 0 ? ahead + WRAP_PIXELS : ahead;
    return travel * ROW_WEIGHT + Math.abs(across);
  };
  let nearest = from;
  for (const control of all) if (costOf(control) < costOf(nearest)) nearest = control;
  nearest.focus();
}
