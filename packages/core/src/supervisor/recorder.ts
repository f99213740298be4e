import type { Batch, Message, Reply, Start } from '../exchange/protocol.ts';
import type { BuildInfo, Recording } from './recording-file.ts';

/** One recording while it is being made. It begins with the worker's start, and ends at the latest with the next one. */
export class Recorder {
  ended = false;
  readonly #build: BuildInfo;
  readonly #inputs: [ticks: number, messages: readonly Message[]][] = [];
  readonly #hashes: number[] = [];
  #start: Start | undefined;

  constructor(build: BuildInfo) {
    this.#build = build;
  }

  /** Whether it has begun and not ended. */
  get running(): boolean {
    return this.#start !== undefined && !this.ended;
  }

  begin(start: Start): void {
    this.#start = start;
  }

  note({ messages }: Batch, { hashes = [] }: Reply): void {
    if (!this.running) return;
    if (messages.length > 0) this.#inputs.push([this.#hashes.length, messages]);
    this.#hashes.push(...hashes);
  }

  /** Ends it, and gives all that it has. It may be asked again, as after a save that failed. */
  finish(): Recording | undefined {
    this.ended = true;
    return this.#start && { build: this.#build, start: this.#start, inputs: this.#inputs, hashes: this.#hashes };
  }
}
