export type Way = 'Up' | 'Down' | 'Left' | 'Right';

export const controlsIn = (box: Element): HTMLElement[] => [
  ...box.querySelectorAll<HTMLElement>('button:enabled, input:enabled, select:enabled, a[href]'),
];

/** Moves the focus by `steps` in the page's order, round and round. */
export function cycleFocus(box: Element, steps: number): void {
  const all = controlsIn(box);
  const at = all.indexOf(document.activeElement as HTMLElement);
  all.at(at < 0 ? 0 : (at + steps) % all.length)?.focus();
}

/** Moves the focus to the nearest control that way, as it is laid out. A slider takes left and right for itself. */
export function moveFocus(box: Element, way: Way): void {
  const all = controlsIn(box);
  const from = all.find((control) => control === document.activeElement);
  if (!from) return all[0]?.focus();
  const upright = way === 'Up' || way === 'Down';
  const sign = way === 'Down' || way === 'Right' ? 1 : -1;
  if (!upright && from instanceof HTMLInputElement && from.type === 'range') {
    from.stepUp(sign);
    return void from.dispatchEvent(new Event('input', { bubbles: true }));
  }
  const here = from.getBoundingClientRect();
  const costOf = (control: HTMLElement) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const [across, down] = [x + width / 2 - here.x - here.width / 2, y + height / 2 - here.y - here.height / 2];
    const sameRow = Math.abs(down) < here.height / 2;
    if (!upright) return sameRow && across * sign > 0 ? across * sign : Infinity;
    // Past the last row comes the first.
    return sameRow ? Infinity : (down * sign + (down * sign < 0 ? 1e5 : 0)) * 100 + Math.abs(across);
  };
  all.reduce((best, control) => (costOf(control) < costOf(best) ? control : best), from).focus();
}
