import { type Entity, type Vec3, definePlugin, option, port, service } from '@gable/core';

/** How a sound is played. Every field is optional. */
export interface PlayOptions {
  /**
   * Where it comes from: a point, or an entity that it follows and ends with. By default it sounds the same everywhere.
   */
  readonly at?: Vec3 | Entity;
  /** Multiplies its loudness. It is 1 by default. */
  readonly volume?: number;
  /** Its speed, from 0.01 to 16, and 1 by default. At 2 it is twice as fast, and an octave higher. */
  readonly rate?: number;
  /** The distance from the listener, in cells, at which it has faded to nothing. It is 32 by default. */
  readonly range?: number;
  /** Repeats it until it is stopped. False by default. */
  readonly loop?: boolean;
  /** Lets the option `musicVolume` act on it too. False by default. */
  readonly music?: boolean;
}

/** A sound that has been started. It ends when the plugin that played it stops. */
export interface Sound {
  /** Its own loudness, as given to `play`. Set it to change that while it plays. */
  volume: number;
  /** False once it has ended, was stopped, or could not be loaded. */
  readonly playing: boolean;
  /** Ends it. It cannot be started again. */
  stop(): void;
}

/** The `audio` plugin's service on the main thread. */
export interface Audio {
  /**
   * Plays a sound file, by its path in `public` or its address. Browsers allow no sound before the player's first
   * click, tap or key. A loop waits for that, and any other sound before it is dropped.
   *
   * @example
   * ```ts
   * const sounds = ctx.use(audio).service;
   * sounds.play('splash.ogg', { at: [4, 8, 0] });
   * const hum = sounds.play('engine.wav', { at: entity, loop: true });
   * hum.volume = 0.5;
   * ```
   */
  play(source: string, options?: PlayOptions): Sound;
  /** Fetches and decodes files ahead of their use. No sound is fetched before the physics has been. */
  load(...sources: string[]): Promise<void>;
  /** The Web Audio objects, for making sound of your own. It is `undefined` until the player's first gesture. */
  readonly graph:
    | {
        /** The context that all sounds play in. */
        readonly context: AudioContext;
        /** The node that the options `volume` and `muted` act on. Connect your own nodes to it. */
        readonly master: GainNode;
      }
    | undefined;
}

/**
 * Plays sound files through Web Audio, from a place in the world or from everywhere. The listener is at the player, and
 * faces as the camera does. Headless, the arguments are checked and nothing is played.
 */
export default definePlugin({
  id: 'audio',
  source: import.meta.url,
  runs: 'both',
  personal: true,
  mainService: service<Audio>(),
  workerService: service<{
    /** Has the page play a sound that does not loop. The arguments are those of the main thread's `play`. */
    play(source: string, options?: Omit<PlayOptions, 'loop'>): void;
  }>(),
  options: {
    /** The loudness of all sound. */
    volume: option.number(0.8, { min: 0, max: 1 }),
    /** Multiplies the loudness of the sounds that are played with `music: true`. */
    musicVolume: option.number(0.6, { min: 0, max: 1 }),
    /** Silences all sound. */
    muted: option.boolean(false),
    /** The most sounds that play at once. Beyond it, the oldest that is not a loop ends. */
    voices: option.integer(32, { min: 1, max: 1024 }),
  },
  ports: {
    /** A sound that a worker half wants played. */
    play: port.event<{
      /** The sound's file. */
      source: string;
      /** How to play it. */
      options: PlayOptions;
    }>({ about: ({ options }) => (typeof options.at === 'number' ? options.at : undefined) }),
  },
});
