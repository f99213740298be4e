import { type Dispose, type Entity, type Owner, Registry } from '@gable/core';
import type camera from '@gable/plugin-camera';
import { type Ui, type View, signal } from '@gable/ui';
import type { Page } from '../page.ts';
import { BagScreen } from './bag-screen.tsx';
import { Hotbar } from './hotbar.tsx';
import { Session } from './session.ts';
import { STYLE } from './style.ts';

/** Shows the hotbar, and opens and closes the bag's screen. */
export function createScreens(page: Page, ui: Ui) {
  const { ctx } = page;
  const { input } = ctx;
  const sections = signal<readonly View[]>([]);
  const added: Registry<View> = new Registry(() => {
    sections.value = added.items;
  });
  let shown: { session: Session; hide: Dispose } | undefined;

  // The pad's buttons are all taken by one bundled plugin or another, which a game with items seldom has on.
  const toggle = input.button('bag', { label: 'Open the bag', bindings: ['KeyI', 'PadY'], shared: true });
  const half = input.button('bag.half', { label: 'Bag: split a stack', bindings: ['KeyX', 'PadX'], contexts: [] });
  const send = input.button('bag.send', {
    label: 'Bag: move a stack across',
    bindings: ['KeyM', 'PadRB'],
    contexts: [],
  });

  function setOpen(isOpen: boolean): void {
    toggle.setContexts(isOpen ? ['menu'] : ['play']);
    for (const button of [half, send]) button.setContexts(isOpen ? ['menu'] : []);
  }

  function hide(): void {
    shown?.hide();
    shown = undefined;
    setOpen(false);
  }

  function close(): void {
    if (!shown) return;
    hide();
    ctx.find<typeof camera>('camera')?.service.lockPointer();
  }

  function open(container?: Entity): void {
    const player = ctx.focus();
    page.refresh();
    if (player === undefined || !page.bag.value || ctx.map.replaying) return;
    hide();
    const session = new Session(page, player, container);
    function cancel(): void {
      if (session.lifted.value) session.lifted.value = undefined;
      else close();
    }
    const Screen = () => <BagScreen session={session} sections={sections.value} close={close} />;
    shown = { session, hide: ui.dialog(Screen, { label: session.chest.value?.label ?? 'Bag', cancel }) };
    setOpen(true);
  }

  toggle.onPress(() => (shown ? close() : open()));
  half.onPress(() => {
    const place = shown?.session.current.value;
    if (place) shown?.session.split(place);
  });
  send.onPress(() => shown?.session.send(shown.session.current.value));
  ctx.ports.opened.on(({ by, container }) => {
    if (by === ctx.focus()) open(container);
  });
  ctx.map.onOpen(hide);
  ctx.system('update', () => {
    if (shown && !shown.session.refresh()) hide();
  });

  ui.style(STYLE);
  // It chooses its spot before the touch controls do, which then stand above it.
  ui.hud('bottom', () => <Hotbar page={page} openBag={() => open()} />, { label: 'Hotbar', priority: 2.5 });

  return {
    open,
    close,
    isOpen: () => shown !== undefined,
    addSection: (owner: Owner, view: View) => added.add(owner, owner.guard('bag section', view)),
  };
}
