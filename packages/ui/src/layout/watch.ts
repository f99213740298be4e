import type { Owner } from '@gable/core';

const sizesOf = (elements: readonly HTMLElement[]) =>
  elements.map(({ offsetWidth, offsetHeight }) => `${offsetWidth} ${offsetHeight}`).join();

/**
 * Runs `arrange` whenever a place or a piece in `root` changes its size, before the browser paints that frame.
 * Returns what runs it now.
 */
export function watchSizes(owner: Owner, root: HTMLElement, arrange: () => void): () => void {
  const scrolled = new Set<Element>();
  let watched: HTMLElement[] = [];
  let sizes = '';
  let nextFrame = 0;

  const observer = new ResizeObserver(() => {
    if (sizesOf(watched) !== sizes) run();
  });

  /** Measuring a piece at another size would lose how far it is scrolled. */
  function arrangeInPlace(): void {
    for (const element of scrolled) if (!element.isConnected) scrolled.delete(element);
    const positions = [...scrolled].map((element) => ({ element, x: element.scrollLeft, y: element.scrollTop }));
    arrange();
    for (const { element, x, y } of positions) {
      if (element.scrollLeft !== x || element.scrollTop !== y) element.scrollTo(x, y);
    }
  }

  function stop(): void {
    observer.disconnect();
    cancelAnimationFrame(nextFrame);
  }

  const run = owner.guard('layout', () => {
    // An observer that sees the changes made in its own callback reports an error, so it rests until the next frame.
    stop();
    arrangeInPlace();
    watched = [...root.querySelectorAll<HTMLElement>('.place, .place > *')];
    sizes = sizesOf(watched);
    nextFrame = requestAnimationFrame(() => {
      for (const element of watched) observer.observe(element);
    });
  });

  root.addEventListener('scroll', (event) => scrolled.add(event.target as Element), { capture: true });
  owner.onDispose(stop);
  return run;
}
