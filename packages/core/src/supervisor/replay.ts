import { Cancelled } from '../errors.ts';
import type { Message, Reply, Start } from '../exchange/protocol.ts';
import type { Work } from './link.ts';
import { Outbox } from './outbox.ts';
import type { Recording } from './recording-file.ts';
import { UNAWAITED } from './requests.ts';

/** What came of playing a recording at full speed, as the `replay` command does. */
export interface ReplayResult {
  /** The number of ticks in the replay. */
  readonly ticks: number;
  /** The first tick whose state is not the recorded one, or `null`. */
  readonly differsAt: number | null;
  /** A hash of the world's state after the last tick that ran, or `null` if none ran. */
  readonly hash: number | null;
}

/** The worker, as a replay has it to itself. */
export interface Stage {
  /** Starts another map with the next exchange. */
  begin(start: Start): void;
  post(message: Message): void;
  exchange(work: Work): Promise<void>;
}

/** How a replay's ticks are sent to the worker. */
export interface Batching {
  readonly mostTicks: number;
  /** Whether the pending jobs run to their end after each batch. */
  readonly finishJobs: boolean;
}

/** One recording while it is being played. */
export class Replay {
  /** What the live players have sent meanwhile. It reaches no world, but says what they hold when the replay ends. */
  readonly setAside = new Outbox();
  /** The number of ticks that have been played. */
  played = 0;
  readonly #recording: Recording;
  /** The place of the next input that the worker has not had. */
  #nextInput = 0;
  #lastHash: number | null = null;
  #differsAt: number | null = null;
  #cancelled = false;

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  get length(): number {
    return this.#recording.hashes.length;
  }

  /** As far as it has been played. */
  get result(): ReplayResult {
    return { ticks: this.played, differsAt: this.#differsAt, hash: this.#lastHash };
  }

  note({ hashes = [] }: Reply): void {
    for (const hash of hashes) {
      if (hash !== this.#recording.hashes[this.played]) this.#differsAt ??= this.#tickOf(this.played);
      this.#lastHash = hash;
      this.played++;
    }
  }

  /** Another world has been opened, and must get none of the recorded input. */
  cancel(): void {
    this.#cancelled = true;
  }

  /** Plays that many more ticks, or all that are left, on a worker that began with the recording's start. */
  async advance(stage: Stage, count: number, { mostTicks, finishJobs }: Batching): Promise<void> {
    const until = Math.min(this.played + count, this.length);
    this.#checkCancelled();
    while (this.played < until) {
      await this.#feed(stage);
      const ticks = Math.min(until - this.played, this.#nextInputAt - this.played, mostTicks);
      await this.#exchange(stage, { ticks, hash: true, finishJobs });
    }
    if (this.played === this.length) await this.#feed(stage);
  }

  /** The number of ticks that come before the next input, or all of them if none is left. */
  get #nextInputAt(): number {
    return this.#recording.inputs[this.#nextInput]?.[0] ?? this.length;
  }

  /** Posts the inputs that come before the next tick. */
  async #feed(stage: Stage): Promise<void> {
    const { inputs } = this.#recording;
    while (inputs[this.#nextInput]?.[0] === this.played) {
      const [, messages, level] = inputs[this.#nextInput]!;
      this.#nextInput++;
      if (level) stage.begin(level);
      for (const message of messages) stage.post(message.kind === 'request' ? { ...message, id: UNAWAITED } : message);
      // Messages that were sent apart go apart, since the outbox would merge some of them.
      const tickFollows = this.#nextInputAt > this.played;
      if (!tickFollows) await this.#exchange(stage, { ticks: 0 });
    }
  }

  async #exchange(stage: Stage, work: Work): Promise<void> {
    await stage.exchange(work);
    this.#checkCancelled();
  }

  #checkCancelled(): void {
    if (this.#cancelled) throw new Cancelled('Another world was opened before it had ended.');
  }

  /** The tick that gave this hash, by the clock of the level that it ran in. */
  #tickOf(index: number): number {
    const { start, inputs } = this.#recording;
    const travel = inputs.findLast(([ticks, , level]) => level && ticks <= index);
    const [before = 0, , level = start] = travel ?? [];
    return level.map.tick + index - before + 1;
  }
}
