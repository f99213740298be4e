import { type Signal, useEffect } from '@gable/ui';
import type { SlotRef } from '../service.ts';
import { type Session, isSame } from './session.ts';

/** A press becomes a drag after this many CSS pixels. */
const DRAG_FROM = 8;

export type Point = { readonly x: number; readonly y: number };

function slotOf(element: Element | null): SlotRef | undefined {
  const data = element?.closest<HTMLElement>('[data-holder]')?.dataset;
  return data && { holder: Number(data.holder), slot: Number(data.slot) };
}

/** The pointer's part in the screen: drags between slots, and presses beside the dialog. `carried` follows it. */
export function useDragging(session: Session, carried: Signal<Point | undefined>, close: () => void): void {
  useEffect(() => {
    let press: (Point & { readonly place: SlotRef }) | undefined;
    let isDragging = false;
    /** The click that follows a drag must not lift the stack again. */
    let hasDragged = false;
    const isBeside = (element: Element | null) => element?.matches('.gable-ui .shade') === true;

    function down(event: PointerEvent): void {
      const target = event.target as Element;
      const place = slotOf(target);
      hasDragged = false;
      press = place && event.button === 0 ? { x: event.clientX, y: event.clientY, place } : undefined;
      if (!isBeside(target) || event.button !== 0) return;
      if (!session.lifted.value) close();
      else if (event.pointerType === 'mouse') session.putDown(null);
      else session.lifted.value = undefined;
    }

    function move({ clientX: x, clientY: y, pointerType }: PointerEvent): void {
      if (press && !isDragging && Math.hypot(x - press.x, y - press.y) >= DRAG_FROM) {
        // With a stack in hand, a click that slips a little still puts it down.
        if (!session.lifted.value) session.lift(press.place);
        isDragging = session.lifted.value !== undefined;
      }
      carried.value = isDragging || pointerType === 'mouse' ? { x, y } : undefined;
      const under = slotOf(document.elementFromPoint(x, y));
      if (under && !isSame(under, session.current.value)) session.current.value = under;
    }

    function up(event: PointerEvent): void {
      hasDragged = isDragging;
      isDragging = false;
      press = undefined;
      if (event.pointerType !== 'mouse') carried.value = undefined;
      if (!hasDragged || event.type === 'pointercancel') return;
      const under = document.elementFromPoint(event.clientX, event.clientY);
      const place = slotOf(under);
      // Let go where it began, it stays lifted, as after a click.
      if (place && !isSame(place, session.lifted.value)) session.putDown(place);
      else if (isBeside(under)) session.putDown(null);
    }

    function click(event: MouseEvent): void {
      if (hasDragged && event.detail > 0) event.stopPropagation();
      hasDragged = false;
    }

    function keyDown({ key }: KeyboardEvent): void {
      if (key.startsWith('Arrow')) carried.value = undefined;
    }

    const ending = new AbortController();
    const options = { capture: true, signal: ending.signal };
    const { guard } = session.page.ctx;
    window.addEventListener('pointerdown', guard('bag', down), options);
    window.addEventListener('pointermove', guard('bag', move), options);
    window.addEventListener('pointerup', guard('bag', up), options);
    window.addEventListener('pointercancel', guard('bag', up), options);
    window.addEventListener('click', click, options);
    window.addEventListener('keydown', keyDown, options);
    // The right click that opened a chest can end here, and there is nothing in the browser's menu for a slot.
    window.addEventListener('contextmenu', (event) => event.preventDefault(), options);
    return () => ending.abort();
  }, [session]);
}
