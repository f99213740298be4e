import type { Owner } from '@gable/core';

/** In CSS pixels. */
export interface Size {
  width: number;
  height: number;
}

/** A button or a checkbox that was clicked would keep the keyboard, and Space would press it again instead of jumping. */
function releaseKeyboard(event: MouseEvent): void {
  const byPointer = event.detail > 0;
  if (byPointer) (event.target as Element).closest<HTMLElement>('.place :is(button, summary, [type=checkbox])')?.blur();
}

/** Adds an element that lies over the canvas, wherever that is. `size` is kept up to date. */
export function addOverlay(owner: Owner, canvas: HTMLCanvasElement): { root: HTMLElement; size: Size } {
  const root = document.createElement('div');
  root.className = 'gable-ui';
  const size = { width: 0, height: 0 };

  function follow(): void {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    size.width = width;
    size.height = height;
    Object.assign(root.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  }

  const observer = new ResizeObserver(follow);
  const ending = new AbortController();
  observer.observe(canvas);
  for (const type of ['scroll', 'resize'])
    window.addEventListener(type, follow, { capture: true, signal: ending.signal });
  root.addEventListener('click', releaseKeyboard, { signal: ending.signal });
  canvas.after(root);
  follow();
  owner.onDispose(() => {
    observer.disconnect();
    ending.abort();
    root.remove();
  });
  return { root, size };
}
