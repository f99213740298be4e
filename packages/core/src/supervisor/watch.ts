import type { GableMap } from '../map/map.ts';
import type { Clock } from './clock.ts';
import type { OptionLayers } from './options.ts';
import type { Exchange, Script } from './pacer.ts';
import type { Replay, Stage } from './replay.ts';
import type { Switches } from './switches.ts';
import type { World, Worlds } from './worlds.ts';

/** A replay that is being watched. */
export interface Playback {
  /** The name of the recording. */
  readonly name: string;
  /** How many of its ticks have been played. */
  readonly played: number;
  /** The length of the whole recording, in ticks. */
  readonly ticks: number;
  /** The first tick so far whose state is not the recorded one, or `null`. */
  readonly differsAt: number | null;
}

/** The real game, while a replay has the worker. */
export interface ParkedGame {
  readonly map: GableMap;
  readonly world: World;
  /** The plugins that were on. */
  readonly active: readonly string[];
  readonly paused: boolean;
  restoreOptions(): void;
  restoreSwitches(): void;
}

export interface ParkingParts {
  readonly worlds: Worlds;
  readonly clock: Clock;
  readonly options: OptionLayers;
  readonly switches: Switches;
}

/** Sets the game aside as it was last acknowledged. */
export function park({ worlds, clock, options, switches }: ParkingParts): ParkedGame {
  return {
    map: worlds.checkpoint.snapshot(true),
    world: worlds.current,
    active: switches.active(),
    paused: clock.paused,
    restoreOptions: options.remember(),
    restoreSwitches: switches.remember(),
  };
}

/** Jobs are left to run between ticks, as in play, so that the profile shows what a player would have had. */
const AS_IN_PLAY = { mostTicks: Infinity, finishJobs: false };

/** Plays a replay by the clock, so that it pauses and steps as the game does. It pauses the clock at its end. */
export class Watch implements Script {
  readonly #name: string;
  readonly #replay: Replay;
  readonly #stage: Omit<Stage, 'exchange'>;
  readonly #clock: Clock;

  constructor(name: string, replay: Replay, stage: Omit<Stage, 'exchange'>, clock: Clock) {
    this.#name = name;
    this.#replay = replay;
    this.#stage = stage;
    this.#clock = clock;
  }

  get left(): number {
    return this.#replay.length - this.#replay.played;
  }

  get playback(): Playback {
    const { ticks, differsAt } = this.#replay.result;
    return { name: this.#name, played: ticks, ticks: this.#replay.length, differsAt };
  }

  async run(ticks: number, exchange: Exchange): Promise<void> {
    await this.#replay.advance({ ...this.#stage, exchange }, ticks, AS_IN_PLAY);
    if (this.left === 0) this.#clock.paused = true;
  }
}
