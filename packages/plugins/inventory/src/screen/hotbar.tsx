import type { Page } from '../page.ts';
import { StackView, nameOf } from './icon.tsx';

/** A button that had the focus would take Space from the game. */
const refuseFocus = (event: MouseEvent) => event.preventDefault();

const BAG_OUTLINE =
  'M9 7V6a3 3 0 0 1 6 0v1M5 12a5 5 0 0 1 5-5h4a5 5 0 0 1 5 5v7a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2zM5 13h14M12 12v4';

export function Hotbar({ page, openBag }: { page: Page; openBag: () => void }) {
  const bag = page.bag.value;
  if (!bag || !page.options.value.hud || page.context.value !== 'play') return null;
  const held = bag.slots[bag.selected];
  const hasKeys = page.device.value === 'keys';

  return (
    <div class="hotbar" onMouseDown={refuseFocus} onContextMenu={refuseFocus}>
      {held && (
        <div key={`${bag.selected} ${held.item}`} class="held-name">
          {page.kindOf(held.item).label}
        </div>
      )}
      <div class="item-slots" role="toolbar" aria-label="Hotbar">
        {bag.slots.slice(0, page.hotbar.value).map((stack, slot) => (
          <button
            key={slot}
            class="item-slot"
            tabIndex={-1}
            aria-label={nameOf(page, stack)}
            aria-current={slot === bag.selected}
            onPointerDown={() => page.ctx.ports.choose.send(slot)}
          >
            <StackView page={page} stack={stack} />
            {hasKeys && <i>{slot + 1}</i>}
          </button>
        ))}
      </div>
      <button class="bag-button" tabIndex={-1} aria-label="Open the bag" onClick={openBag}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={BAG_OUTLINE} />
        </svg>
      </button>
    </div>
  );
}
