import type { Entity } from '@gable/core';
import { Keys, type Signal, type View, signal, useState } from '@gable/ui';
import type { SlotRef } from '../service.ts';
import { type Point, useDragging } from './dragging.ts';
import { StackView, nameOf } from './icon.tsx';
import { type Session, isSame } from './session.ts';

interface Props {
  readonly session: Session;
}

function Slot({ session, place }: Props & { place: SlotRef }) {
  const { page } = session;
  const stack = session.shownAt(place);
  const lifted = session.lifted.value;
  const isLifted = isSame(lifted, place);
  const isEmptied = isLifted && lifted!.stack.count >= (session.stackAt(place)?.count ?? 0);

  function click(event: MouseEvent): void {
    session.current.value = place;
    if (event.shiftKey) session.send(place);
    else session.choose(place);
  }

  function pointerDown(event: PointerEvent): void {
    if (event.button === 2) session.split(place);
  }

  function keyDown(event: KeyboardEvent): void {
    const slot = Number(/^Digit([1-9])$/.exec(event.code)?.[1]) - 1;
    if (slot < page.hotbar.value) session.toHotbar(session.current.value ?? place, slot);
  }

  function focus(): void {
    session.current.value = place;
  }

  return (
    <button
      class={`item-slot${isLifted ? ' lifted' : ''}${isEmptied ? ' emptied' : ''}`}
      data-holder={place.holder}
      data-slot={place.slot}
      aria-label={nameOf(page, stack)}
      onClick={click}
      onPointerDown={pointerDown}
      onKeyDown={keyDown}
      onFocus={focus}
    >
      <StackView page={page} stack={stack} />
    </button>
  );
}

function Grid(props: Props & { holder: Entity; label: string; from?: number; to?: number }) {
  const { session, holder, label, from, to } = props;
  const slots = [...session.slotsOf(holder).keys()].slice(from, to);
  if (slots.length === 0) return null;
  return (
    <div class="item-slots" role="group" aria-label={label}>
      {slots.map((slot) => (
        <Slot key={slot} session={session} place={{ holder, slot }} />
      ))}
    </div>
  );
}

/** Names what is lifted, or else what is pointed at. */
function Details({ session }: Props) {
  const current = session.current.value;
  const stack = session.lifted.value?.stack ?? (current && session.stackAt(current));
  const kind = stack && session.page.kindOf(stack.item);
  const about = kind?.known === false ? 'This game no longer has such an item.' : kind?.description;
  const problem = session.problem.value;
  return (
    <div class="item-details" aria-live="polite">
      <strong>{kind?.label}</strong>
      {stack && stack.count > 1 && <span class="dim"> × {stack.count}</span>}
      <div class={problem ? 'problem' : 'dim'}>{problem || about}</div>
    </div>
  );
}

function Actions({ session }: Props) {
  const lifted = session.lifted.value;
  const isOwn = lifted?.holder !== session.container;
  const sending = isOwn ? 'Store' : 'Take';
  return (
    <div class="item-actions">
      <button disabled={!lifted || lifted.stack.count < 2} onClick={() => session.halve()}>
        Half
      </button>
      <button disabled={!lifted} onClick={() => session.send(undefined)}>
        {session.container === undefined || !lifted ? 'Move' : sending}
      </button>
      <button disabled={!lifted} onClick={() => session.putDown(null)}>
        Drop
      </button>
    </div>
  );
}

function Hints({ session }: Props) {
  const { ctx, device } = session.page;
  if (device.value === 'touch') return <div class="item-hints">Tap a stack, then tap where it should go.</div>;
  const onPad = (name: string) => {
    const bindings = ctx.input.actions.find((action) => action.name === name)?.bindings ?? [];
    return bindings.filter((control) => control.startsWith('Pad'));
  };
  const hints =
    device.value === 'pad'
      ? { Lift: onPad('ui.choose'), Split: onPad('bag.half'), Move: onPad('bag.send'), Close: ['PadB'] }
      : { Lift: ['Mouse0'], Split: ['Mouse2Click'], Move: ['Shift+Mouse0'], Close: ['Escape'] };
  return (
    <div class="item-hints">
      {Object.entries(hints).map(([label, controls]) => (
        <span key={label}>
          <Keys of={controls} /> {label}
        </span>
      ))}
    </div>
  );
}

/** What is lifted, under the pointer. The layer that holds dialogs is the origin of its coordinates. */
function Carried({ session, at }: Props & { at: Signal<Point | undefined> }) {
  const lifted = session.lifted.value;
  const point = at.value;
  if (!lifted || !point || session.page.device.value === 'pad') return null;
  const layer = document.querySelector('.gable-ui .bag')!.closest('.shade')!.getBoundingClientRect();
  return (
    <div class="item-slot carried" style={{ left: `${point.x - layer.left}px`, top: `${point.y - layer.top}px` }}>
      <StackView page={session.page} stack={lifted.stack} />
    </div>
  );
}

export function BagScreen({ session, sections, close }: Props & { sections: readonly View[]; close: () => void }) {
  const [carried] = useState(() => signal<Point | undefined>(undefined));
  useDragging(session, carried, close);
  const { player, container } = session;
  const chest = session.chest.value;
  const hotbar = session.page.hotbar.value;
  return (
    <div class={chest ? 'bag beside-chest' : 'bag'}>
      {chest && (
        <section>
          <h2>{chest.label}</h2>
          <Grid session={session} holder={container!} label={chest.label} />
        </section>
      )}
      <section>
        <h2>Bag</h2>
        <Grid session={session} holder={player} label="Bag" from={hotbar} />
        <Grid session={session} holder={player} label="Hotbar" to={hotbar} />
      </section>
      <footer>
        <Details session={session} />
        <Actions session={session} />
        <Hints session={session} />
      </footer>
      {!chest &&
        sections.map((Section, index) => (
          <section key={index} class="added">
            <Section />
          </section>
        ))}
      <button class="bag-close" aria-label="Close" onClick={close}>
        ×
      </button>
      <Carried session={session} at={carried} />
    </div>
  );
}
