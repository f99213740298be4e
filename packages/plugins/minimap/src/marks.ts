import type { MainContext, Registry, Vec3 } from '@gable/core';
import type contract from './contract.ts';
import type { Mark } from './contract.ts';

/** Keeps a dot in `layer` for each mark. `middle` gives the point of the world that is in the middle of the frame. */
export function showMarks(
  ctx: MainContext<typeof contract>,
  marks: Registry<Mark>,
  layer: HTMLElement,
  middle: () => Vec3,
): void {
  const { options, view } = ctx;
  const dots = new Map<Mark, HTMLElement>();

  function dotOf(mark: Mark): HTMLElement {
    const known = dots.get(mark);
    if (known) return known;
    const dot = layer.appendChild(document.createElement('i'));
    dot.style.color = mark.colour;
    dots.set(mark, dot);
    return dot;
  }

  /** A dot's box is as large as the frame, so 50% is the rim, however small the page has made the frame. */
  function transformFor(position: Vec3): string {
    const [x, , z] = middle();
    const angle = view.yaw + Math.atan2(position[2] - z, position[0] - x);
    const pixels = (Math.hypot(position[0] - x, position[2] - z) * options.size) / options.span;
    return `rotate(${angle.toFixed(3)}rad) translateX(min(${pixels.toFixed(1)}px, 50% - 5px))`;
  }

  ctx.system('update', () => {
    if (marks.items.length === 0 && dots.size === 0) return;
    for (const [mark, dot] of dots) {
      if (marks.items.includes(mark)) continue;
      dot.remove();
      dots.delete(mark);
    }
    for (const mark of marks.items) {
      const position = mark.position();
      const { style } = dotOf(mark);
      style.display = position ? '' : 'none';
      if (position) style.transform = transformFor(position);
    }
  });
}
