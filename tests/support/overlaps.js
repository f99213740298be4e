/**
 * Runs in the page. Says in words what is wrong with the interface as it is laid out now: panels that cover each other,
 * and controls that overlap, lie off the screen, or cannot be clicked. What a panel has scrolled away does not count.
 * `also` selects something else that nothing may cover.
 */
export function layoutFaults(also = '.panel') {
  const faults = [];
  const nameOf = (element) => {
    const plugin = element.closest('[data-plugin]')?.dataset.plugin ?? 'ui';
    return `${plugin} "${(element.ariaLabel ?? element.textContent).slice(0, 24) || element.className}"`;
  };
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = ({ left, top, right, bottom }) => right - left > 1 && bottom - top > 1;

  function visiblePart(element) {
    let part = element.getBoundingClientRect();
    for (let parent = element.parentElement; !parent.matches('.gable-ui'); parent = parent.parentElement) {
      if (getComputedStyle(parent).overflow !== 'visible') part = common(part, parent.getBoundingClientRect());
    }
    return part;
  }

  function check(selector) {
    const found = [...document.querySelectorAll(`.gable-ui :is(${selector})`)]
      .filter((element) => element.checkVisibility({ visibilityProperty: true }))
      .map((element) => ({ element, part: visiblePart(element) }))
      .filter(({ part }) => hasArea(part));
    for (const [index, { element, part }] of found.entries()) {
      if (part.left < 0 || part.top < 0 || part.right > innerWidth || part.bottom > innerHeight)
        faults.push(`${nameOf(element)} is off the screen`);
      for (const other of found.slice(index + 1)) {
        const isNested = element.contains(other.element);
        if (!isNested && hasArea(common(part, other.part)))
          faults.push(`${nameOf(element)} overlaps ${nameOf(other.element)}`);
      }
    }
    return found;
  }

  check(`.panel, .hud, .hud > *, .dialog, ${also}`);
  for (const { element, part } of check('button, input, select, summary, .touch-stick')) {
    const isSliver = part.right - part.left < 16 || part.bottom - part.top < 16;
    const hit = document.elementFromPoint((part.left + part.right) / 2, (part.top + part.bottom) / 2);
    if (!isSliver && !element.contains(hit)) faults.push(`${nameOf(element)} cannot be clicked`);
  }
  return faults;
}
