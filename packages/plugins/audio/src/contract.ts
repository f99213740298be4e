import { type Entity, type Vec3, definePlugin, option, port, service } from '@gable/core';

export interface PlayOptions {
  /** A point, or an entity to follow. With neither it sounds the same from everywhere. It ends with its entity. */
  readonly at?: Vec3 | Entity;
  /** 1 by default. */
  readonly volume?: number;
  /** 2 is twice as fast, and an octave higher. */
  readonly rate?: number;
  /** Cells from the listener at which it has faded to nothing. 32 by default. */
  readonly range?: number;
  readonly loop?: boolean;
  /** It is governed by the option `musicVolume` too. */
  readonly music?: boolean;
}

export interface Sound {
  volume: number;
  /** False once it has ended, was stopped, or could not be loaded. */
  readonly playing: boolean;
  stop(): void;
}

export interface Audio {
  /** Plays a file, by its address. A loop waits for the first gesture; any other sound before that is dropped. */
  play(source: string, options?: PlayOptions): Sound;
  /** Fetches and decodes files ahead of their use. */
  load(...sources: string[]): Promise<void>;
  /** From the first gesture on: the context, and the node that volume and mute act on, for sound of your own. */
  readonly graph: { readonly context: AudioContext; readonly master: GainNode } | undefined;
}

export default definePlugin({
  id: 'audio',
  source: import.meta.url,
  mainService: service<Audio>(),
  workerService: service<{ play(source: string, options?: Omit<PlayOptions, 'loop'>): void }>(),
  options: {
    volume: option.number(0.8, { min: 0, max: 1 }),
    musicVolume: option.number(0.6, { min: 0, max: 1 }),
    muted: option.boolean(false),
    /** Beyond this many at once, the oldest sound that is no loop ends. */
    voices: option.integer(32, { min: 1, max: 1024 }),
  },
  ports: {
    play: port.event<{ source: string; options: PlayOptions }>(),
  },
});
