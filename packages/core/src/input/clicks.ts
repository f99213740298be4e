/** A press becomes a drag once the pointer is this many CSS pixels from where it went down. A hand shakes by less. */
const DRAG_FROM = 6;
const MOUSE_BUTTON = /^Mouse\d$/;

interface Press {
  /** The pointer's travel since the press, up to the start of this frame. */
  x: number;
  y: number;
  /** The control that the press has turned out to hold. */
  holds: string | undefined;
  mayClick: boolean;
}

/** Tells a click from a drag. It follows `Mouse2`, and reports `Mouse2Click` or `Mouse2Drag`, but never both. */
export class Clicks {
  /** Under pointer lock the mouse is always aiming, so a click that is bound acts from the moment of the press. */
  locked = false;
  readonly #motion: { readonly x: number; readonly y: number };
  readonly #report: (control: string, value: number) => void;
  readonly #isBound: (control: string) => boolean;
  readonly #presses = new Map<string, Press>();

  /** `motion` is the pointer's travel in this frame. */
  constructor(
    motion: { readonly x: number; readonly y: number },
    report: (control: string, value: number) => void,
    isBound: (control: string) => boolean,
  ) {
    this.#motion = motion;
    this.#report = report;
    this.#isBound = isBound;
  }

  /** Takes any control, and ignores those that are not mouse buttons. */
  note(control: string, down: boolean): void {
    if (!MOUSE_BUTTON.test(control)) return;
    if (down) this.#press(control);
    else this.#release(control);
  }

  /** Call it when the pointer has moved. */
  findDrags(): void {
    for (const [button, press] of this.#presses) {
      if (press.holds) continue;
      const travel = Math.hypot(press.x + this.#motion.x, press.y + this.#motion.y);
      if (travel >= DRAG_FROM) this.#hold(press, `${button}Drag`);
    }
  }

  /** Call it just before the motion is cleared. */
  endFrame(): void {
    if (this.#presses.size === 0) return;
    this.findDrags();
    for (const press of this.#presses.values()) {
      press.x += this.#motion.x;
      press.y += this.#motion.y;
    }
  }

  /** The buttons that are down will not click when they come up. */
  cancelClicks(): void {
    for (const press of this.#presses.values()) press.mayClick = false;
  }

  forget(): void {
    this.#presses.clear();
  }

  #press(button: string): void {
    if (this.#presses.has(button)) return;
    const press: Press = { x: -this.#motion.x, y: -this.#motion.y, holds: undefined, mayClick: true };
    this.#presses.set(button, press);
    const click = `${button}Click`;
    if (this.locked && this.#isBound(click)) this.#hold(press, click);
  }

  #release(button: string): void {
    const press = this.#presses.get(button);
    if (!press) return;
    this.findDrags();
    this.#presses.delete(button);
    if (!press.holds && press.mayClick) this.#hold(press, `${button}Click`);
    if (press.holds) this.#report(press.holds, 0);
  }

  #hold(press: Press, control: string): void {
    press.holds = control;
    this.#report(control, 1);
  }
}
