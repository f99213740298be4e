import { type Owner, clamp } from '@gable/core';
import { controlName } from './keys.tsx';
import { GAP } from './layout/rooms.ts';

/** How long the pointer or a finger rests on a control before its tooltip shows. */
const DELAY_MS = 350;

function partOf(tag: string, text: string): HTMLElement {
  const part = document.createElement(tag);
  part.textContent = text;
  return part;
}

/** A tooltip goes beside an upright toolbar, and otherwise below or above its control. */
function place(tip: HTMLElement, control: HTMLElement, root: HTMLElement): void {
  const area = root.getBoundingClientRect();
  const own = control.getBoundingClientRect();
  const bar = (control.closest('[role=toolbar]') ?? control).getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tip;
  let x = own.left + (own.width - width) / 2;
  let y = own.bottom + GAP;
  if (bar.height > bar.width * 1.5 && bar.right + 2 * GAP + width < area.right) {
    x = bar.right + 2 * GAP;
    y = own.top + (own.height - height) / 2;
  } else if (y + height > area.bottom - GAP) {
    y = own.top - GAP - height;
  }
  tip.style.left = `${clamp(x - area.left, GAP, area.width - width - GAP)}px`;
  tip.style.top = `${clamp(y - area.top, GAP, area.height - height - GAP)}px`;
}

/**
 * Gives a tooltip to each control that has the attribute `data-tip`. It shows the control's `aria-label`, the bindings
 * in `data-keys`, which are separated by spaces, and the sentence in `data-tip`.
 */
export function addTooltips(owner: Owner, root: HTMLElement): void {
  const tip = document.createElement('div');
  tip.className = 'tip';
  tip.role = 'tooltip';
  let current: HTMLElement | null = null;
  let timer = 0;
  // No event tells that a control has gone from under the pointer.
  const observer = new MutationObserver(() => {
    if (!current?.isConnected) hide();
  });

  function show(control: HTMLElement): void {
    if (!control.isConnected) return;
    const keys = control.dataset.keys?.split(' ') ?? [];
    const caps = keys.map((key) => partOf('kbd', controlName(key)));
    tip.replaceChildren(partOf('b', control.ariaLabel ?? ''), ...caps, partOf('div', control.dataset.tip ?? ''));
    tip.style.left = '0';
    root.append(tip);
    place(tip, control, root);
    observer.observe(root, { childList: true, subtree: true });
  }

  function hide(): void {
    clearTimeout(timer);
    observer.disconnect();
    tip.remove();
    current = null;
  }

  function follow({ type, target }: Event): void {
    const control = (target as Element).closest<HTMLElement>('[data-tip]');
    if (control === current) return;
    if (type === 'focusin' && !control?.matches(':focus-visible')) return;
    // Once one shows, its neighbours' follow at once.
    const delay = tip.isConnected ? 0 : DELAY_MS;
    hide();
    current = control;
    if (control) timer = window.setTimeout(() => show(control), delay);
  }

  function leave({ relatedTarget }: PointerEvent): void {
    if (!root.contains(relatedTarget as Node | null)) hide();
  }

  root.addEventListener('pointerover', follow);
  root.addEventListener('focusin', follow);
  root.addEventListener('pointerout', leave);
  for (const type of ['click', 'focusout']) root.addEventListener(type, hide, { capture: true });
  owner.onDispose(hide);
}
