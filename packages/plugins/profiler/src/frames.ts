import { type Lane, type ProfiledFrame, playTimeOf } from '@gable/core';

/** A lane is taken to have at most this many frames a second. It bounds what a fast `tick` leaves in memory. */
const MOST_A_SECOND = 400;

/** The end of a lane's frames that covers this many milliseconds of play. */
function tailOf(frames: readonly ProfiledFrame[], milliseconds: number): ProfiledFrame[] {
  let first = frames.length;
  let covered = 0;
  while (first > 0 && covered < milliseconds) {
    first--;
    covered += playTimeOf(frames[first]!, frames[first - 1]);
  }
  return frames.slice(first);
}

/** The latest frames of each lane. */
export class FrameLog {
  /** While it is frozen, it takes no more frames. */
  frozen = false;
  readonly #lanes: Record<Lane, ProfiledFrame[]> = { worker: [], main: [], jobs: [] };
  readonly #options: { readonly frames: number; readonly seconds: number };

  constructor(options: { readonly frames: number; readonly seconds: number }) {
    this.#options = options;
  }

  add = (frame: ProfiledFrame): void => {
    if (this.frozen) return;
    const lane = this.#lanes[frame.lane];
    const most = Math.max(this.#options.frames, Math.ceil(this.#options.seconds * MOST_A_SECOND));
    lane.push(frame);
    if (lane.length > most) lane.splice(0, lane.length - most);
  };

  clear(): void {
    for (const lane of Object.values(this.#lanes)) lane.length = 0;
  }

  /** As many of a lane's frames as a graph shows. */
  latest(lane: Lane): ProfiledFrame[] {
    return this.#lanes[lane].slice(-this.#options.frames);
  }

  /** The frames of the last few seconds of play. A pause leaves the ticks that came before it in place. */
  recent(): ProfiledFrame[] {
    const milliseconds = this.#options.seconds * 1000;
    const { worker, main, jobs } = this.#lanes;
    const ticks = tailOf(worker, milliseconds);
    // Jobs may rest for long, which is no pause, so those from before the first of the ticks are left out.
    const since = ticks.length < worker.length ? ticks[0]!.start : -Infinity;
    const slices = tailOf(jobs, milliseconds).filter(({ start }) => start >= since);
    return [...ticks, ...slices, ...tailOf(main, milliseconds)];
  }

  all(): ProfiledFrame[] {
    return Object.values(this.#lanes).flat();
  }
}
