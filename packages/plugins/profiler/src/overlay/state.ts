import { type PluginStatus, type ProfileSummary, type ProfiledFrame, summariseFrames } from '@gable/core';
import { batch, signal } from '@gable/ui';
import type { Context } from '../context.ts';
import type { FrameLog } from '../frames.ts';
import { framesRound } from './timeline.ts';

/** Milliseconds between two drawings of the overlay, which costs time too. */
const REFRESH_MS = 400;

export type Period = 'recent' | 'all';

/** All that the overlay shows of one moment. */
export interface Figures {
  readonly summaries: Readonly<Record<Period, ProfileSummary>>;
  readonly ticks: readonly ProfiledFrame[];
  readonly frames: readonly ProfiledFrame[];
  readonly counters: Readonly<Record<string, number>>;
}

/** A frame that is being looked at, with the frames round it. */
export interface Choice {
  readonly frame: ProfiledFrame;
  readonly round: readonly ProfiledFrame[];
}

/** What the overlay's views follow. The profile and the log are no signals, so they are read from time to time. */
export class OverlayState {
  /** There are none while the overlay is hidden. */
  readonly figures = signal<Figures | undefined>(undefined);
  /** These are read even while the figures are frozen. */
  readonly plugins = signal<readonly PluginStatus[]>([]);
  readonly period = signal<Period>('recent');
  readonly frozen = signal(false);
  readonly chosen = signal<Choice | undefined>(undefined);
  readonly #ctx: Context;
  readonly #log: FrameLog;
  /** The worst frames outlive the log, so what lay round each is noted while the log still has it. */
  readonly #surroundings = new WeakMap<ProfiledFrame, readonly ProfiledFrame[]>();
  #readAt = -Infinity;

  constructor(ctx: Context, log: FrameLog) {
    this.#ctx = ctx;
    this.#log = log;
    ctx.system('update', () => {
      if (ctx.options.show && performance.now() - this.#readAt >= REFRESH_MS) this.read();
    });
    ctx.onOptions(() => {
      if (!ctx.options.show) this.freeze(false);
      this.read();
    });
    ctx.profile.onReset(() => this.freeze(false));
    this.read();
  }

  read(): void {
    this.#readAt = performance.now();
    batch(() => {
      this.plugins.value = this.#ctx.plugins.list();
      if (!this.#ctx.options.show) this.figures.value = undefined;
      else if (!this.frozen.value) this.figures.value = this.#gather();
    });
  }

  freeze(frozen: boolean): void {
    this.#log.frozen = frozen;
    this.frozen.value = frozen;
    if (!frozen) this.chosen.value = undefined;
  }

  choose = (frame: ProfiledFrame): void => {
    const now = framesRound(frame, this.#log.all());
    const noted = this.#surroundings.get(frame) ?? [];
    this.freeze(true);
    this.chosen.value = { frame, round: noted.length > now.length ? noted : now };
  };

  #gather(): Figures {
    const { profile, counter } = this.#ctx;
    const log = this.#log;
    const heap = (performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize;
    if (heap) counter('main heap MB', heap / 1e6);
    const all = profile.summary();
    const recent = summariseFrames(log.recent(), profile.budgets);
    for (const frame of all.worst) {
      if (!this.#surroundings.has(frame)) this.#surroundings.set(frame, framesRound(frame, log.all()));
    }
    const counters = { ...profile.counters };
    return { summaries: { recent, all }, ticks: log.latest('worker'), frames: log.latest('main'), counters };
  }
}
