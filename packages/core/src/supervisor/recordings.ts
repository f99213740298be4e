import { Cancelled, GableError } from '../errors.ts';
import type { Batch, Message, Reply, Request, Start, WorkerStart } from '../exchange/protocol.ts';
import { physics } from '../physics/contract.ts';
import type { Contract } from '../plugin/contract.ts';
import type { Profile } from '../profile/profile.ts';
import { checkAgainstBuild } from './check-against-build.ts';
import { HeldInput } from './held-input.ts';
import type { Link } from './link.ts';
import type { Exchange, Pacer } from './pacer.ts';
import { playable } from './playable.ts';
import { Recorder } from './recorder.ts';
import type { BuildInfo, RecordedInput, Recording } from './recording-file.ts';
import { Replay, type ReplayResult, type Stage } from './replay.ts';
import type { Requests } from './requests.ts';
import type { Starts } from './starts.ts';
import { type ParkedGame, type ParkingParts, type Playback, Watch, park } from './watch.ts';
import { type World, newWorld } from './worlds.ts';

export interface RecordingParts extends ParkingParts {
  readonly build: BuildInfo;
  readonly contracts: readonly Contract[];
  readonly link: Link;
  readonly pacer: Pacer;
  readonly starts: Starts;
  readonly requests: Requests;
  readonly profile: Profile;
  /** What the live players hold. A replay's players have their own. */
  readonly held: HeldInput;
  /** Tells the owner of the options that are in force. */
  announceOptions(): void;
  notify(text: string, level: 'info' | 'warning'): void;
}

/** A recording that has been started and not yet stopped. */
export interface Making {
  /** The number of ticks that it has recorded so far. */
  readonly ticks: number;
  /** It takes no more ticks, as when another world has been opened. It can still be stopped and kept. */
  readonly ended: boolean;
}

/** The engine's requests that only read. Any other might change the replay that is being watched. */
const READING_PORTS = ['vetoOf', 'read', 'get', 'count', 'raycast', 'sweep', 'overlap'];

/** The supervisor's part that records play and plays it back. It does one or the other at a time. */
export class Recordings {
  readonly #parts: RecordingParts;
  #recorder: Recorder | undefined;
  #replay: Replay | undefined;
  #watching: { readonly watch: Watch; readonly parked: ParkedGame } | undefined;
  /** The world of the replay that was watched last. Its last reply may come after the watching has ended. */
  #watchedWorld: World | undefined;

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

  get making(): Making | undefined {
    const recorder = this.#recorder;
    return recorder && { ticks: recorder.ticks, ended: recorder.ended };
  }

  get playback(): Playback | undefined {
    return this.#watching?.watch.playback;
  }

  /**
   * Restarts the world from its checkpoint, so that play and replay begin from the very same state. `replaced` is given
   * the recording that was being made, if there was one.
   */
  start(replaced?: (earlier: Recording) => void): Promise<void> {
    const { link, pacer, starts } = this.#parts;
    return pacer.exclusively(async () => {
      this.checkNotWatching();
      this.#checkNotReplica();
      await pacer.gather();
      const earlier = this.stop();
      if (earlier) replaced?.(earlier);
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
    const { interruptions } = pacer;
    return pacer.exclusively(async () => {
      this.checkNotWatching();
      await pacer.gather();
      this.#checkPlayable(given);
      const recording = withPlayableMaps(given, contracts);
      const replay = new Replay(recording);
      const exchange: Exchange = async (work) => {
        if (pacer.interruptions === interruptions) return pacer.exchange(work);
        throw new Cancelled(`It was stopped after ${replay.played} of ${replay.length} ticks.`);
      };
      this.#replay = replay;
      try {
        return await this.#play(replay, recording.start, exchange, mostTicks);
      } finally {
        if (this.#replay === replay) this.#goOn();
      }
    });
  }

  /** Sets the game aside, and starts a recording that then plays by the clock. `name` is what `playback` calls it. */
  watch(given: Recording, name: string): Promise<void> {
    const { pacer, contracts, clock, options, profile, announceOptions } = this.#parts;
    return pacer.exclusively(async () => {
      await pacer.gather();
      this.#checkPlayable(given);
      const recording = withPlayableMaps(given, contracts);
      const parked = this.#watching?.parked ?? park(this.#parts);
      this.endReplay();
      const replay = new Replay(recording);
      this.#watchedWorld = replayWorld();
      const stage = this.#stageFor(this.#watchedWorld, true);
      const watch = new Watch(name, replay, stage, clock);
      this.#replay = replay;
      this.#watching = { watch, parked };
      pacer.script = watch;
      clock.paused = watch.left === 0;
      stage.begin(recording.start);
      options.open(recording.start.map.options);
      announceOptions();
      await pacer.exchange({ ticks: 0, finishJobs: true });
      profile.reset();
    });
  }

  /** Ends the replay that is being watched. The game starts again from the state in which it was set aside. */
  leave(): Promise<void> {
    const { link, pacer, starts, held, profile, announceOptions } = this.#parts;
    return pacer.exclusively(async () => {
      await pacer.drain();
      if (!this.#watching) throw new GableError('No replay is being watched.');
      const { map, world, active } = this.#watching.parked;
      this.endReplay(() => link.restart(starts.otherMap({ ...starts.of(map), active }, held, world)));
      announceOptions();
      link.endSetup();
      await pacer.drain();
      profile.reset();
    });
  }

  checkNotWatching(): void {
    if (this.#watching) throw new GableError('A replay is being watched. Return to the game first.');
  }

  /**
   * While a replay has the worker, only requests reach it from the live players. One that is being watched takes only
   * those that read, and also the switches, so that a plugin can be ruled out. Returns whether it took the message.
   */
  intercept(message: Message): boolean {
    if (!this.#replay) return false;
    if (message.kind === 'request') return this.#refuses(message);
    if (message.kind !== 'command') this.#replay.setAside.push(message);
    return !(this.#watching && message.kind === 'switch');
  }

  noteExchange(batch: Batch, reply: Reply): void {
    this.#recorder?.note(batch, reply);
    this.#replay?.note(reply);
    // What a recording does is no work of the player's, so nobody should offer to save it.
    if (this.#watchedWorld) this.#watchedWorld.changes = 0;
  }

  /** The worker has started another world, or this one again, and either ends a recording. */
  noteStart(): void {
    if (!this.#recorder?.running) return;
    this.#recorder.finish();
    this.#parts.notify('The recording ends here, where the world was replaced. "record stop FILE" saves it.', 'info');
  }

  /**
   * Gives the worker back to the live players, with the options, switches and pause of a game that was set aside.
   * `restart` is called before any plugin is switched, so that what their main halves send reaches the next world.
   */
  endReplay(restart?: () => void): void {
    if (!this.#replay) return;
    const { held, pacer, clock } = this.#parts;
    const parked = this.#watching?.parked;
    this.#replay.cancel();
    for (const message of this.#replay.setAside.take()) held.remember(message);
    this.#replay = undefined;
    this.#watching = undefined;
    pacer.script = undefined;
    if (!parked) return;
    clock.paused = parked.paused;
    parked.restoreOptions();
    restart?.();
    parked.restoreSwitches();
  }

  #refuses({ id, plugin, port }: Request): boolean {
    const onlyReads = plugin === physics.id && READING_PORTS.includes(port);
    if (!this.#watching || onlyReads) return false;
    // The request begins to wait only after it has been posted.
    queueMicrotask(() => this.#parts.requests.cancel((pending) => pending.id === id, 'a replay is being watched'));
    return true;
  }

  #checkNotReplica(): void {
    if (this.#parts.worlds.newest.place?.side === 'replica')
      throw new GableError('Leave the server to record or replay on this page.');
  }

  #checkPlayable(recording: Recording): void {
    const { build, contracts, notify } = this.#parts;
    const { id, rapier } = recording.build;
    this.#checkNotReplica();
    if (this.#recorder?.running)
      throw new GableError('A recording is being made. End it first with "record stop FILE".');
    if (rapier !== build.rapier) {
      throw new GableError(`It needs the "${rapier}" flavour of Rapier, and this build has "${build.rapier}".`);
    }
    checkAgainstBuild(recording, contracts);
    if (id !== build.id) notify('The recording was made by another build, so it may play differently.', 'warning');
  }

  #stageFor(world: World, watched = false): Omit<Stage, 'exchange'> {
    const { link, starts, worlds } = this.#parts;
    return {
      begin(level) {
        const place = level.place && { ...level.place, watched };
        link.restart(starts.otherMap({ ...level, place }, new HeldInput(level.guests), world));
      },
      post(message) {
        if (message.kind === 'options' && message.overrides)
          worlds.override(message.plugin, message.overrides, message.dropped);
        link.post(message);
      },
    };
  }

  async #play(replay: Replay, start: Start, exchange: Exchange, mostTicks: number): Promise<ReplayResult> {
    const { pacer, profile } = this.#parts;
    const world = replayWorld();
    const stage = { ...this.#stageFor(world), exchange };
    stage.begin(start);
    await pacer.exchange({ ticks: 0, finishJobs: true });
    profile.reset();
    await replay.advance(stage, Infinity, { mostTicks, finishJobs: true });
    await pacer.exchange({ ticks: 0, thorough: true });
    // What the recording did is no work of the player's.
    world.changes = 0;
    return replay.result;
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

const replayWorld = () => newWorld({ name: 'Replay', transient: true });

function withPlayableMaps(recording: Recording, contracts: readonly Contract[]): Recording {
  const checked = (start: Start) => ({ ...start, map: playable('its map', start.map, contracts) });
  const inputs = recording.inputs.map((input): RecordedInput => {
    const [ticks, messages, level] = input;
    return level ? [ticks, messages, checked(level)] : input;
  });
  return { ...recording, start: checked(recording.start), inputs };
}
