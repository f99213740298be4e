import { GableError } from '../errors.ts';
import type { Batch, Message, Reply, Start, WorkerStart } from '../exchange/protocol.ts';
import type { Contract } from '../plugin/contract.ts';
import type { Profile } from '../profile/profile.ts';
import { checkAgainstBuild } from './check-against-build.ts';
import { HeldInput } from './held-input.ts';
import type { Link } from './link.ts';
import type { OptionLayers } from './options.ts';
import type { Pacer } from './pacer.ts';
import { playable } from './playable.ts';
import { Recorder } from './recorder.ts';
import type { BuildInfo, RecordedInput, Recording } from './recording-file.ts';
import { Replay, type ReplayResult } from './replay.ts';
import type { Starts } from './starts.ts';
import { type Worlds, newWorld } from './worlds.ts';

export interface RecordingParts {
  readonly build: BuildInfo;
  readonly contracts: readonly Contract[];
  readonly link: Link;
  readonly pacer: Pacer;
  readonly starts: Starts;
  readonly worlds: Worlds;
  readonly profile: Profile;
  /** What the live players hold. A replay's players have their own. */
  readonly held: HeldInput;
  readonly options: OptionLayers;
  /** Tells the owner of the options that are in force. */
  announceOptions(): void;
  notify(text: string, level: 'info' | 'warning'): void;
}

/** The supervisor's part that records play and plays it back. It does one or the other at a time. */
export class Recordings {
  readonly #parts: RecordingParts;
  #recorder: Recorder | undefined;
  #replay: Replay | undefined;

  constructor(parts: RecordingParts) {
    this.#parts = parts;
  }

  /** Whether each tick must be hashed for a recording. */
  get wantsHashes(): boolean {
    return this.#recorder?.ended === false;
  }

  get replaying(): boolean {
    return this.#replay !== undefined;
  }

  /** Restarts the world from its checkpoint, so that play and replay begin from the very same state. */
  start(): Promise<void> {
    const { link, pacer, starts } = this.#parts;
    return pacer.exclusively(async () => {
      await pacer.gather();
      const recorder = new Recorder(this.#parts.build);
      const restart = starts.sameWorld();
      function begun(sent: WorkerStart): void {
        restart.begun(sent);
        recorder.begin(sent);
      }
      this.#recorder = recorder;
      link.restart({ ...restart, begun });
      await pacer.drain();
    });
  }

  /** Ends the recording and gives it. It gives the same one again until `forget`, so a failed save loses nothing. */
  stop(): Recording | undefined {
    return this.#recorder?.finish();
  }

  forget(): void {
    this.#recorder = undefined;
  }

  /** Plays a recording in place of the world, at most `mostTicks` a batch. The game then goes on from where it ends. */
  replay(given: Recording, mostTicks: number): Promise<ReplayResult> {
    const { pacer, contracts } = this.#parts;
    return pacer.exclusively(async () => {
      await pacer.gather();
      this.#checkPlayable(given);
      const recording = withPlayableMaps(given, contracts);
      const replay = new Replay(recording);
      this.#replay = replay;
      try {
        return await this.#play(replay, recording.start, mostTicks);
      } finally {
        if (this.#replay === replay) this.#goOn();
      }
    });
  }

  /** While a replay has the worker, only requests reach it from the live players. Returns whether it took the message. */
  intercept(message: Message): boolean {
    if (!this.#replay || message.kind === 'request') return false;
    if (message.kind !== 'command') this.#replay.setAside.push(message);
    return true;
  }

  noteExchange(batch: Batch, reply: Reply): void {
    this.#recorder?.note(batch, reply);
    this.#replay?.note(reply);
  }

  /** The worker has started another world, or this one again, and either ends a recording. */
  noteStart(): void {
    if (!this.#recorder?.running) return;
    this.#recorder.finish();
    this.#parts.notify('The recording ends here, where the world was replaced. "record stop FILE" saves it.', 'info');
  }

  /** Gives the worker back to the live players. */
  endReplay(): void {
    if (!this.#replay) return;
    this.#replay.cancel();
    for (const message of this.#replay.setAside.take()) this.#parts.held.remember(message);
    this.#replay = undefined;
  }

  #checkPlayable(recording: Recording): void {
    const { build, contracts, notify } = this.#parts;
    const { id, rapier } = recording.build;
    if (this.#recorder?.running)
      throw new GableError('A recording is being made. End it first with "record stop FILE".');
    if (rapier !== build.rapier) {
      throw new GableError(`It needs the "${rapier}" flavour of Rapier, and this build has "${build.rapier}".`);
    }
    checkAgainstBuild(recording, contracts);
    if (id !== build.id) notify('The recording was made by another build, so it may play differently.', 'warning');
  }

  async #play(replay: Replay, start: Start, mostTicks: number): Promise<ReplayResult> {
    const { link, pacer, starts, worlds, profile } = this.#parts;
    function post(message: Message): void {
      if (message.kind === 'options' && message.overrides)
        worlds.override(message.plugin, message.overrides, message.dropped);
      link.post(message);
    }
    const world = newWorld({ name: 'Replay', transient: true });
    const begin = (level: Start) => link.restart(starts.otherMap(level, new HeldInput(level.guests), world));
    begin(start);
    await pacer.exchange({ ticks: 0, finishJobs: true });
    profile.reset();
    const result = await replay.play({ begin, post, exchange: (work) => pacer.exchange(work) }, mostTicks);
    await pacer.exchange({ ticks: 0, thorough: true });
    // What the recording did is no work of the player's.
    world.changes = 0;
    return result;
  }

  /** The worker ran with the recording's options, switches and players. It goes on from here with this game's. */
  #goOn(): void {
    const { link, pacer, starts, worlds, held, options, announceOptions } = this.#parts;
    this.endReplay();
    options.open(worlds.checkpoint.options);
    link.restart({ ...starts.sameWorld(), held });
    // What the listeners send must reach the world that goes on.
    announceOptions();
    link.endSetup();
    pacer.wake();
  }
}

function withPlayableMaps(recording: Recording, contracts: readonly Contract[]): Recording {
  const checked = (start: Start) => ({ ...start, map: playable('its map', start.map, contracts) });
  const inputs = recording.inputs.map((input): RecordedInput => {
    const [ticks, messages, level] = input;
    return level ? [ticks, messages, checked(level)] : input;
  });
  return { ...recording, start: checked(recording.start), inputs };
}
