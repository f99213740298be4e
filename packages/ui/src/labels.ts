import { type Dispose, type MainContext, type Owner, Registry, project } from '@gable/core';
import type { Label } from './api.ts';
import type contract from './contract.ts';
import { type Rect, nearestFree } from './layout/rooms.ts';
import type { Size } from './overlay.ts';

/** The picture ends at 1. A label stays until its point is this far out, since part of its text may still show. */
const FARTHEST_SHOWN = 1.2;

/** Keeps labels at their points in the world. Returns what adds one. */
export function createLabels(
  ctx: MainContext<typeof contract>,
  layer: HTMLElement,
  size: Size,
  freeRooms: () => readonly Rect[],
): (owner: Owner, label: Label) => Dispose {
  const updates = new Registry<() => unknown>();
  ctx.system('draw', () => {
    for (const update of updates.items) update();
  });

  return (owner, { text, position, keepClear, style = '' }) => {
    const element = document.createElement('div');
    element.className = 'label';
    element.style.cssText = style;
    element.hidden = true;
    layer.append(element);
    let hidden = true;

    function update(): void {
      const point = position();
      const at = point && project(ctx.view, point);
      const outside = !at || at.depth <= 0 || Math.max(Math.abs(at.x), Math.abs(at.y)) > FARTHEST_SHOWN;
      if (outside !== hidden) {
        hidden = outside;
        element.hidden = outside;
      }
      if (outside) return;
      if (element.textContent !== text()) element.textContent = text();
      const left = ((1 + at.x) / 2) * size.width;
      const top = ((1 - at.y) / 2) * size.height;
      element.style.translate = keepClear ? clearOfPanels(left, top) : `calc(${left}px - 50%) calc(${top}px - 100%)`;
    }

    /** Measuring has the browser lay the page out, which is why other labels do without. */
    function clearOfPanels(left: number, top: number): string {
      const { offsetWidth: width, offsetHeight: height } = element;
      const { x, y } = nearestFree(freeRooms(), { x: left - width / 2, y: top - height, width, height });
      return `${x}px ${y}px`;
    }

    const remove = updates.add(owner, owner.guard('label', update));
    return owner.onDispose(() => {
      remove();
      element.remove();
    });
  };
}
