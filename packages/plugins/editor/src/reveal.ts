/** A `ref` for the chosen button of a bar that scrolls. A key or a pad can choose one that is out of sight. */
export function reveal(button: HTMLElement | null): void {
  // A ref is called before its element is on the page.
  queueMicrotask(() => {
    const bar = button?.parentElement;
    if (!bar) return;
    const own = button.getBoundingClientRect();
    const shown = bar.getBoundingClientRect();
    // `scrollIntoView` would also scroll the page that the game is a part of.
    bar.scrollLeft += Math.min(own.left - shown.left, 0) + Math.max(own.right - shown.right, 0);
    bar.scrollTop += Math.min(own.top - shown.top, 0) + Math.max(own.bottom - shown.bottom, 0);
  });
}
