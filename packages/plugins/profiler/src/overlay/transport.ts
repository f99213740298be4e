import type { Dispose, KeptRecording, Making, Playback } from '@gable/core';
import { signal } from '@gable/ui';
import { type Context, attempt, wantsPauseSign } from '../context.ts';
import { secondsText } from './words.ts';

/** Milliseconds between two readings while only the counts of ticks change. */
const REFRESH_MS = 100;

/** How the clock and the recordings stand. */
export interface Standing {
  readonly making: Making | undefined;
  readonly playback: Playback | undefined;
  readonly kept: readonly KeptRecording[];
  readonly paused: boolean;
  /** The tick to show on the sign of a pause, while there is one. */
  readonly pausedAt: number | undefined;
}

/** The controls of time and of recordings, for the overlay and the signs alike. */
export class Transport {
  readonly standing;
  /** Whether something that was asked for is still under way. A second press must not start it again. */
  readonly busy = signal(false);
  readonly #ctx: Context;
  #tick = 0;
  #readAt = -Infinity;
  #dismissOffer: Dispose | undefined;

  constructor(ctx: Context) {
    this.#ctx = ctx;
    this.standing = signal(this.#standing());
    ctx.system('update', ({ tick }) => {
      this.#tick = tick;
      if (performance.now() - this.#readAt >= REFRESH_MS) this.#read();
    });
  }

  record = () => this.#do(() => this.#ctx.recordings.start());
  watch = (name: string) => this.#do(() => this.#ctx.recordings.watch(name));
  leave = () => this.#do(() => this.#ctx.recordings.leave());
  save = (name: string) => this.#do(() => this.#ctx.recordings.save(name));

  stop = () =>
    this.#do(async () => {
      const { name, ticks } = await this.#ctx.recordings.stop();
      if (this.#ctx.options.show) return;
      const actions = [
        { label: 'Replay', run: () => this.watch(name) },
        { label: 'Save', run: () => this.save(name) },
      ];
      this.#dismissOffer = this.#ctx.notify({ text: `Recorded ${secondsText(ticks)}.`, actions });
    });

  togglePause = (): void => {
    const { clock } = this.#ctx;
    if (clock.paused) clock.resume();
    else clock.pause();
    this.#read();
  };

  step = async (): Promise<void> => {
    const { clock } = this.#ctx;
    clock.pause();
    await attempt(this.#ctx, () => clock.tick(1));
    this.#read();
  };

  async #do(work: () => Promise<unknown>): Promise<void> {
    if (this.busy.value) return;
    this.busy.value = true;
    this.#dismissOffer?.();
    await attempt(this.#ctx, work);
    this.#read();
    this.busy.value = false;
  }

  #standing(): Standing {
    const { recordings, clock } = this.#ctx;
    const { making, playback, kept } = recordings;
    return {
      making,
      playback,
      kept,
      paused: clock.paused,
      pausedAt: wantsPauseSign(this.#ctx) ? this.#tick : undefined,
    };
  }

  #read(): void {
    const now = this.#standing();
    this.#readAt = performance.now();
    if (JSON.stringify(now) !== JSON.stringify(this.standing.peek())) this.standing.value = now;
  }
}
