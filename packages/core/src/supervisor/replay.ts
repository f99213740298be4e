import { Cancelled } from '../errors.ts';
import type { Message, Reply, Start } from '../exchange/protocol.ts';
import type { Work } from './link.ts';
import { Outbox } from './outbox.ts';
import type { Recording } from './recording-file.ts';
import { UNAWAITED } from './requests.ts';

export interface ReplayResult {
  readonly ticks: number;
  /** The first tick whose state is not the recorded one, or `null`. */
  readonly differsAt: number | null;
  /** Of the state after the last tick that ran. */
  readonly hash: number | null;
}

/** The worker, as a replay has it to itself. */
export interface Stage {
  /** Starts another map with the next exchange. */
  begin(start: Start): void;
  post(message: Message): void;
  exchange(work: Work): Promise<void>;
}

/** One recording while it is being played. */
export class Replay {
  /** What the live players have sent meanwhile. It reaches no world, but says what they hold when the replay ends. */
  readonly setAside = new Outbox();
  readonly #recording: Recording;
  readonly #hashes: number[] = [];
  #cancelled = false;

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  note({ hashes = [] }: Reply): void {
    this.#hashes.push(...hashes);
  }

  /** Another world has been opened, and must get none of the recorded input. */
  cancel(): void {
    this.#cancelled = true;
  }

  /** Feeds the recorded input to a worker that has the recording's start. */
  async play(stage: Stage, mostTicks: number): Promise<ReplayResult> {
    const { inputs, hashes } = this.#recording;
    for (const [index, [ticks, messages, level]] of inputs.entries()) {
      await this.#runUntil(ticks, stage, mostTicks);
      if (level) stage.begin(level);
      for (const message of messages) stage.post(message.kind === 'request' ? { ...message, id: UNAWAITED } : message);
      // Messages that were sent apart go apart, since the outbox would merge some of them.
      const tickFollows = (inputs[index + 1]?.[0] ?? hashes.length) > ticks;
      if (!tickFollows) await this.#exchange(stage, { ticks: 0 });
    }
    await this.#runUntil(hashes.length, stage, mostTicks);
    return this.#result();
  }

  async #runUntil(ticks: number, stage: Stage, mostTicks: number): Promise<void> {
    this.#checkCancelled();
    while (this.#hashes.length < ticks) {
      const next = Math.min(ticks - this.#hashes.length, mostTicks);
      await this.#exchange(stage, { ticks: next, hash: true, finishJobs: true });
    }
  }

  async #exchange(stage: Stage, work: Work): Promise<void> {
    await stage.exchange(work);
    this.#checkCancelled();
  }

  #checkCancelled(): void {
    if (this.#cancelled) throw new Cancelled('Another world was opened before it had ended.');
  }

  #result(): ReplayResult {
    const seen = this.#hashes;
    const index = this.#recording.hashes.findIndex((hash, tick) => hash !== seen[tick]);
    return { ticks: seen.length, differsAt: index < 0 ? null : this.#tickOf(index), hash: seen.at(-1) ?? null };
  }

  /** The tick that gave this hash, by the clock of the level that it ran in. */
  #tickOf(index: number): number {
    const { start, inputs } = this.#recording;
    const travel = inputs.findLast(([ticks, , level]) => level && ticks <= index);
    const [before = 0, , level = start] = travel ?? [];
    return level.map.tick + index - before + 1;
  }
}
