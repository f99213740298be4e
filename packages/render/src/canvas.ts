import type { Owner } from '@gable/core';

export interface CanvasSize {
  /** In CSS pixels. */
  readonly onPage: { readonly width: number; readonly height: number };
  /** Gives the canvas this many pixels for each CSS pixel. Call it each frame. */
  readonly fit: (ratio: number) => void;
}

/**
 * Keeps a canvas's pixels in step with its size on the page.
 * Call it and `fit` before there is a GL context: with one, every change of size waits for the GPU.
 */
export function followSize(owner: Owner, canvas: HTMLCanvasElement): CanvasSize {
  // A canvas that no style gives a size is as large as its pixels, and would grow with them for ever.
  const { clientWidth, clientHeight } = canvas;
  canvas.width++;
  canvas.height++;
  if (canvas.clientWidth !== clientWidth) canvas.style.width = `${canvas.width - 1}px`;
  if (canvas.clientHeight !== clientHeight) canvas.style.height = `${canvas.height - 1}px`;

  let size = { width: clientWidth, height: clientHeight };
  /** The ratio that the pixels were last set for, or `undefined` if the size has changed since. */
  let fitted: number | undefined;
  const observer = new ResizeObserver(([entry]) => {
    size = entry!.contentRect;
    fitted = undefined;
  });
  observer.observe(canvas);
  owner.onDispose(() => observer.disconnect());

  function fit(ratio: number): void {
    if (ratio === fitted) return;
    const width = Math.max(1, Math.round(size.width * ratio));
    const height = Math.max(1, Math.round(size.height * ratio));
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    fitted = ratio;
  }
  return { onPage: size, fit };
}
