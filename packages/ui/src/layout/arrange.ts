import type { Size } from '../overlay.ts';
import type { Piece } from './piece.ts';
import { type Rect, without } from './rooms.ts';
import { type Spot, UNLIMITED, placeAll, placeInTurn, placeMost, wantedBy } from './solve.ts';

/** Above a dialog, notices may take this share of the height. */
const NOTICES_SHARE = 0.25;

/** Corners choose first, then the top and the bottom, and last what is halfway down. */
function rankOf({ place }: Piece): number {
  if (place.includes('-')) return 0;
  return place === 'top' || place === 'bottom' ? 1 : 2;
}

/** Pieces of one place read downwards in the order in which they were added, so at the bottom the last is lowest. */
const turnOf = ({ place, key }: Piece) => (place.startsWith('bottom') ? -key : key);

const inTurn = (a: Piece, b: Piece) => b.priority - a.priority || rankOf(a) - rankOf(b) || turnOf(a) - turnOf(b);

/** Decides which pieces show, and moves them to their spots. */
export class Arranger {
  /** The pieces for which there is no room. */
  folded: readonly Piece[] = [];
  /** What the pieces leave free. */
  rooms: readonly Rect[] = [];
  readonly #notices: Piece;
  readonly #more: Piece;
  /** The piece that the player has asked for. It is not folded until another appears. */
  #chosen: Piece | undefined;
  #layouts = 0;

  /** `more` is the button that lists the folded pieces. */
  constructor(notices: Piece, more: Piece) {
    this.#notices = notices;
    this.#more = more;
  }

  choose(piece: Piece): void {
    this.#chosen = piece;
    piece.appeared = this.#layouts + 1;
  }

  /** Lays out the plugins' pieces and the notices. */
  arrange(pieces: readonly Piece[], area: Size): void {
    this.#layouts++;
    this.#more.forgetSizes();
    const all = [...pieces, this.#notices];
    const shown = all.filter((piece) => this.#takesRoom(piece, area)).sort(inTurn);
    const spots = placeAll(shown, area) ?? this.#fold(shown, area);
    for (const piece of [...shown, this.#more]) piece.moveTo(spots.get(piece));
    this.folded = shown.filter((piece) => !spots.has(piece));
    this.rooms = [...spots.values()].reduce<Rect[]>(without, [{ x: 0, y: 0, ...area }]);
  }

  /** While a dialog is open, only the notices show. Returns the height that they take from the top. */
  arrangeNotices(area: Size): number {
    const notices = this.#notices;
    this.#more.moveTo(undefined);
    if (!this.#takesRoom(notices, area)) return 0;
    const spot = placeInTurn([notices], area, NOTICES_SHARE)?.get(notices);
    notices.moveTo(spot);
    return spot?.height ?? 0;
  }

  /** Measures a piece afresh. One that is empty takes no room, and nor does a HUD that tints the whole picture. */
  #takesRoom(piece: Piece, area: Size): boolean {
    piece.forgetSizes();
    const { width, height } = piece.sizeWithin(UNLIMITED);
    const isBackdrop = !piece.scrolls && width >= area.width && height >= area.height;
    if (width === 0 || height === 0 || isBackdrop) {
      piece.appeared = 0;
      piece.moveTo({ ...wantedBy(piece.place, { width, height }, area), limit: UNLIMITED });
      return false;
    }
    if (piece.appeared === 0) {
      piece.appeared = this.#layouts;
      if (piece.kind === 'panel') this.#chosen = undefined;
    }
    return true;
  }

  /** Leaves out the pieces that appeared longest ago, so that what the player has just opened shows. */
  #fold(shown: readonly Piece[], area: Size): Map<Piece, Spot> {
    const vital = shown.filter(({ priority }) => priority >= 1);
    const asked = shown.filter((piece) => piece === this.#chosen);
    const notices = shown.filter((piece) => piece === this.#notices);
    const newest = shown.toSorted((a, b) => b.appeared - a.appeared);
    const byNeed = new Set([this.#more, ...asked, ...vital, ...notices, ...newest]);
    return placeMost([...shown, this.#more].sort(inTurn), [...byNeed], area);
  }
}
