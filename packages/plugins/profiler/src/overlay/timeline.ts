import { type ProfiledFrame, type Row, SPAN, type Thread } from '@gable/core';

/** A stretch of the clock that both threads share, in milliseconds. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

/** One span, as a flame chart draws it. */
export interface Flame extends Stretch, Row {
  /** The number of spans that it lies inside. */
  readonly depth: number;
}

export const threadOf = ({ lane }: ProfiledFrame): Thread => (lane === 'main' ? 'main' : 'worker');

/** Milliseconds on either side of a frame from which the other frames are shown with it. */
const REACH = 50;
/** A span's times are sums of large numbers, so one that ends with its parent may seem to end a little later. */
const ROUNDING = 0.001;

/** A frame's duration counts only its work, so its end is found from its spans. The last one to close is listed last. */
export function stretchOf({ start, spans }: ProfiledFrame): Stretch {
  const last = spans.length - SPAN;
  return { from: start, to: last < 0 ? start : spans[last + 1]! + spans[last + 2]! };
}

/** The frames of both threads round a frame, and that frame itself. */
export function framesRound(frame: ProfiledFrame, all: readonly ProfiledFrame[]): ProfiledFrame[] {
  const { from, to } = stretchOf(frame);
  const near = all.filter((other) => other.start < to + REACH && stretchOf(other).to > from - REACH);
  return near.includes(frame) ? near : [...near, frame];
}

export function flamesOf({ spans, rows }: ProfiledFrame): Flame[] {
  const flames: Flame[] = [];
  const open: Stretch[] = [];
  // A span is listed when it closes. Read backwards, each comes before the ones inside it.
  for (let at = spans.length - SPAN; at >= 0; at -= SPAN) {
    const from = spans[at + 1]!;
    const to = from + spans[at + 2]!;
    while (open.length > 0 && to <= open.at(-1)!.from + ROUNDING) open.pop();
    flames.push({ ...rows[spans[at]!]!, from, to, depth: open.length });
    open.push({ from, to });
  }
  return flames;
}
