import { type Dispose, type Owner, Registry, check } from '@gable/core';
import { signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { PLACES, type PanelOptions, type Place, type View } from '../api.ts';
import { Boundary } from '../boundary.ts';
import type { Dialogs } from '../dialogs.tsx';
import { Arranger } from './arrange.ts';
import { Piece } from './piece.ts';
import type { Rect } from './rooms.ts';
import { watchSizes } from './watch.ts';

function PieceView({ piece }: { piece: Piece }) {
  const { element, kind, owner } = piece;
  return (
    <div ref={element} class={kind} data-plugin={kind === 'notices' ? undefined : owner.id}>
      <Boundary owner={owner}>
        <piece.View />
      </Boundary>
    </div>
  );
}

/** The nine places, with the panels, HUDs and notices in them. None of these ever covers another. */
export function createPlaces(ui: Owner, root: HTMLElement, dialogs: Dialogs, Notices: View) {
  const pieces = signal<readonly Piece[]>([]);
  const registry: Registry<Piece> = new Registry(() => {
    pieces.value = registry.items;
  });
  // Notices come and go all the time. They choose late, so that they move no control.
  const notices = new Piece('notices', 'top', ui, Notices, { label: 'Notices', priority: -1 });
  const more = new Piece('hud', 'top-right', ui, More, { priority: Number.MAX_VALUE });
  const arranger = new Arranger(notices, more);
  let free: readonly Rect[] = [];

  const arrange = watchSizes(ui, root, () => {
    const place = notices.element.current?.parentElement;
    if (!place) return;
    const area = { width: place.clientWidth, height: place.clientHeight };
    if (dialogs.covered.peek()) dialogs.leaveAtTop(arranger.arrangeNotices(area));
    else arranger.arrange(pieces.peek(), area);
    free = arranger.rooms.map((room) => ({ ...room, x: room.x + place.offsetLeft, y: room.y + place.offsetTop }));
  });

  function listFolded(): void {
    const { folded } = arranger;
    function show(piece: Piece): void {
      arranger.choose(piece);
      close();
    }
    const List = () => (
      <>
        <h1>More panels</h1>
        <p class="dim">There is no room for these. Choose one to show.</p>
        {folded.map((piece) => (
          <button key={piece.key} onClick={() => show(piece)}>
            {piece.label}
          </button>
        ))}
        <button class="main" onClick={close}>
          Back
        </button>
      </>
    );
    const close = dialogs.open(ui, List, { label: 'More panels', cancel: () => close() });
  }

  function More() {
    return (
      <button class="more" aria-label="More panels" onClick={listFolded}>
        More
      </button>
    );
  }

  function Places() {
    useLayoutEffect(arrange, [pieces.value, dialogs.covered.value]);
    const all = [...pieces.value, notices, more];
    return PLACES.map((place) => (
      <div key={place} class="place" data-place={place}>
        {all
          .filter((piece) => piece.place === place)
          .map((piece) => (
            <PieceView key={piece.key} piece={piece} />
          ))}
      </div>
    ));
  }

  return {
    View: Places,
    /** The largest rectangles that nothing covers, measured from the top left of the canvas. */
    freeRooms: () => free,
    add(owner: Owner, kind: 'panel' | 'hud', place: Place, View: View, options?: PanelOptions): Dispose {
      check.choice('place', place, PLACES);
      if (options?.priority !== undefined) check.number('priority', options.priority);
      return registry.add(owner, new Piece(kind, place, owner, View, options));
    },
  };
}
