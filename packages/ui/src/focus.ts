export const WAYS = ['Up', 'Down', 'Left', 'Right'] as const;
export type Way = (typeof WAYS)[number];

/** Going round the end of a menu counts as this far, which is more than any menu is high. */
const WRAP_PIXELS = 1e5;
/** When moving up or down, a pixel that way counts as this many sideways, so the nearest row wins. */
const ROW_WEIGHT = 100;
/** One press scrolls through text by this share of the dialog's height. */
const SCROLL_SHARE = 0.6;

const CONTROLS = ':is(button, input, select, textarea):enabled, a[href], summary';

const isUpright = (way: Way) => way === 'Up' || way === 'Down';
const signOf = (way: Way) => (way === 'Down' || way === 'Right' ? 1 : -1);

/** The controls that can be seen and used, in the page's order. */
export const controlsIn = (box: Element): HTMLElement[] =>
  [...box.querySelectorAll<HTMLElement>(CONTROLS)].filter((control) => control.getClientRects().length > 0);

export const focusedIn = (box: Element): HTMLElement | undefined =>
  controlsIn(box).find((control) => control === document.activeElement);

export const isTextField = (control: Element): boolean =>
  control.matches('textarea, input:not([type=range], [type=checkbox])');

/** Whether a control needs an arrow key for itself. A line of text needs only left and right. */
export function takesArrow(control: Element, way: Way): boolean {
  if (control.matches('select, textarea, [type=number], [type=radio]')) return true;
  return isTextField(control) && !isUpright(way);
}

/** Moves the focus by `steps` in the page's order, round and round. */
export function cycleFocus(box: Element, steps: number): void {
  const all = controlsIn(box);
  const at = all.indexOf(document.activeElement as HTMLElement);
  const next = at < 0 ? 0 : (at + steps) % all.length;
  all.at(next)?.focus();
}

/** Steps a slider, a number or a list of choices. Returns false for any other control. */
function step(control: HTMLElement, sign: number): boolean {
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + sign + control.length) % control.length;
  } else if (control.matches('[type=range], [type=number]')) {
    (control as HTMLInputElement).stepUp(sign);
  } else {
    return false;
  }
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/** How far the focus travels from one control to another. It is `Infinity` if the other does not lie that way. */
function costOf(from: Element, to: Element, way: Way): number {
  const here = from.getBoundingClientRect();
  const { x, y, width, height } = to.getBoundingClientRect();
  const across = x + width / 2 - here.x - here.width / 2;
  const down = y + height / 2 - here.y - here.height / 2;
  const sameRow = Math.abs(down) < here.height / 2;
  const ahead = (isUpright(way) ? down : across) * signOf(way);
  if (!isUpright(way)) return sameRow && ahead > 0 ? ahead : Infinity;
  if (sameRow) return Infinity;
  // Past the last row comes the first.
  const travel = ahead < 0 ? ahead + WRAP_PIXELS : ahead;
  return travel * ROW_WEIGHT + Math.abs(across);
}

/** The nearest control that way within an element. With `wraps` it may lie round the end. */
function nearestIn(within: Element, from: Element, way: Way, wraps: boolean): HTMLElement | undefined {
  let nearest: HTMLElement | undefined;
  let least = wraps ? Infinity : (WRAP_PIXELS * ROW_WEIGHT) / 2;
  for (const control of controlsIn(within)) {
    const cost = costOf(from, control, way);
    if (cost >= least) continue;
    least = cost;
    nearest = control;
  }
  return nearest;
}

/** The list that scrolls by itself round a control, or else the box. */
function scrollerOf(control: Element, box: Element): Element {
  let parent = control.parentElement!;
  while (parent !== box && !/auto|scroll/.test(getComputedStyle(parent).overflowY)) parent = parent.parentElement!;
  return parent;
}

/** Scrolls through text that lies before the `next` control, or after the last. Returns whether there was any. */
function scrollText(box: Element, next: Element | undefined, way: Way): boolean {
  if (!isUpright(way)) return false;
  const stride = box.clientHeight * SCROLL_SHARE;
  if (next) {
    const view = box.getBoundingClientRect();
    const { top, bottom } = next.getBoundingClientRect();
    const beyond = way === 'Down' ? top - view.bottom : view.top - bottom;
    if (beyond < stride) return false;
  }
  const before = box.scrollTop;
  box.scrollTop += signOf(way) * stride;
  return box.scrollTop !== before;
}

/** Moves the focus to the nearest control that way, as it is laid out. A slider takes left and right for itself. */
export function moveFocus(box: Element, way: Way): void {
  const from = focusedIn(box);
  if (!from) {
    if (!scrollText(box, undefined, way)) controlsIn(box)[0]?.focus();
    return;
  }
  if (!isUpright(way) && step(from, signOf(way))) return;
  // The rows that a list has scrolled away lie behind what is round it, so the list is searched first.
  const next = nearestIn(scrollerOf(from, box), from, way, false) ?? nearestIn(box, from, way, false);
  if (scrollText(box, next, way)) return;
  const target = next ?? nearestIn(box, from, way, true);
  target?.focus();
}
