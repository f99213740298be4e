import type { Batch, Message, Reply, Start } from '../exchange/protocol.ts';
import type { BuildInfo, RecordedInput, Recording } from './recording-file.ts';

/** One recording while it is being made. It begins with the worker's start, and goes on through travels to other levels. */
export class Recorder {
  ended = false;
  readonly #build: BuildInfo;
  readonly #inputs: RecordedInput[] = [];
  readonly #hashes: number[] = [];
  #start: Start | undefined;

  constructor(build: BuildInfo) {
    this.#build = build;
  }

  /** Whether it has begun and not ended. */
  get running(): boolean {
    return this.#start !== undefined && !this.ended;
  }

  get ticks(): number {
    return this.#hashes.length;
  }

  begin(start: Start): void {
    this.#start = start;
  }

  note({ start, messages }: Batch, { hashes = [] }: Reply): void {
    if (!this.running) return;
    const betweenTicks: Message[][] = [[]];
    for (const message of messages) {
      if (message.kind === 'tick') betweenTicks.push([]);
      else betweenTicks.at(-1)!.push(message);
    }
    for (const [index, sent] of betweenTicks.entries()) {
      const ticks = this.#hashes.length + index;
      if (index === 0 && start && start !== this.#start) this.#inputs.push([ticks, sent, start]);
      else if (sent.length > 0) this.#inputs.push([ticks, sent]);
    }
    this.#hashes.push(...hashes);
  }

  /** Ends it, and gives all that it has. It may be asked again, as after a save that failed. */
  finish(): Recording | undefined {
    this.ended = true;
    return this.#start && { build: this.#build, start: this.#start, inputs: this.#inputs, hashes: this.#hashes };
  }
}
