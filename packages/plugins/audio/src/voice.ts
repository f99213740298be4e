import { type Dispose, check } from '@gable/core';
import type { Playing } from './check.ts';
import type { Sound } from './contract.ts';

/** Seconds over which a change of loudness or side is spread, so that it does not click. */
export const GLIDE = 0.02;
/** A smaller change of loudness or side cannot be heard, and is not sent to the audio thread. */
const SMALLEST_CHANGE = 0.003;

/** One sound, from being asked for until it ends. */
export class Voice implements Sound {
  playing = true;
  readonly source: string;
  readonly options: Playing;
  ended: Dispose = () => {};
  #nodes: { player: AudioBufferSourceNode; gain: GainNode; panner: StereoPannerNode | undefined } | undefined;
  #loudness = 0;
  #side = 0;

  constructor(source: string, options: Playing) {
    this.source = source;
    this.options = options;
  }

  get volume(): number {
    return this.options.volume;
  }

  set volume(value: number) {
    this.options.volume = check.number(`The volume of the sound "${this.source}"`, value, 0, 16);
  }

  /** `share` is how much of it reaches the listener, and `side` runs from -1, the left, to 1. */
  place(share: number, side: number): void {
    const loudness = share * this.volume;
    const nodes = this.#nodes;
    const change = Math.abs(loudness - this.#loudness) + Math.abs(side - this.#side) * loudness;
    if (nodes && change < SMALLEST_CHANGE) return;
    this.#loudness = loudness;
    this.#side = side;
    nodes?.gain.gain.setTargetAtTime(loudness, nodes.gain.context.currentTime, GLIDE);
    nodes?.panner?.pan.setTargetAtTime(side, nodes.gain.context.currentTime, GLIDE);
  }

  start(buffer: AudioBuffer, output: AudioNode): void {
    const { context } = output;
    const { loop, rate, at } = this.options;
    const player = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: rate });
    const gain = new GainNode(context, { gain: this.#loudness });
    const panner = at === undefined ? undefined : new StereoPannerNode(context, { pan: this.#side });
    if (panner) player.connect(panner).connect(gain);
    else player.connect(gain);
    gain.connect(output);
    player.addEventListener('ended', () => {
      gain.disconnect();
      this.stop();
    });
    player.start();
    this.#nodes = { player, gain, panner };
  }

  stop = (): void => {
    if (!this.playing) return;
    this.playing = false;
    const nodes = this.#nodes;
    nodes?.gain.gain.setTargetAtTime(0, nodes.gain.context.currentTime, GLIDE);
    nodes?.player.stop(nodes.gain.context.currentTime + GLIDE * 6);
    this.ended();
  };
}
