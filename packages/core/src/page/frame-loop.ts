import type { Input } from '../input/input.ts';
import { TICK } from '../math.ts';
import type { Host } from '../plugin/host.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';
import type { Frame, MainPhase } from './context.ts';
import type { Poses } from './poses.ts';

export interface FrameParts {
  readonly supervisor: Pick<Supervisor, 'pacer' | 'clock' | 'worlds' | 'timings' | 'profile'>;
  readonly host: Pick<Host<MainPhase, Frame>, 'run'>;
  readonly input: Pick<Input, 'clicks' | 'endFrame'>;
  readonly poses: Pick<Poses, 'blend'>;
  /** Whether there is a canvas. */
  readonly draws: boolean;
}

/** Runs the main thread's phases, and gives the supervisor its time. */
export class FrameLoop {
  readonly #parts: FrameParts;
  readonly #frame = { dt: 0, time: 0, tick: 0 };
  readonly #blendRow: number;
  readonly #profileRow: number;
  #lastFrame: number | undefined;

  constructor(parts: FrameParts) {
    const { timings } = parts.supervisor;
    this.#parts = parts;
    this.#blendRow = timings.row('engine', 'blend poses');
    this.#profileRow = timings.row('engine', 'profile');
  }

  /** One animation frame, at `now` in milliseconds. It never waits for the worker. */
  frame(now: number): void {
    const { supervisor, host, draws } = this.#parts;
    const elapsed = Math.max(0, now - (this.#lastFrame ?? now)) / 1000;
    this.#lastFrame = now;
    this.#update(supervisor.pacer.advance(elapsed));
    supervisor.pacer.frame(supervisor.profile.watched);
    if (draws) host.run('draw', this.#frame);
    this.#close();
  }

  /** Runs that many ticks now, with the phases before the first batch and after each. */
  tick(count: number, finishJobs = true): Promise<void> {
    const { supervisor, draws } = this.#parts;
    if (supervisor.pacer.afterEachTick) return supervisor.pacer.tick(count, { finishJobs, before: () => this.step(0) });
    const before = () => this.#update(0);
    const afterBatch = (ticks: number) => {
      this.#update(ticks * TICK);
      if (!draws) this.#close();
    };
    return supervisor.pacer.tick(count, { finishJobs, before, afterBatch });
  }

  /** A frame that draws nothing, and lets that many seconds pass. */
  step(seconds: number): void {
    this.#update(seconds);
    this.#close();
  }

  #update(dt: number): void {
    const { supervisor, host, poses, input } = this.#parts;
    const { timings, clock, worlds } = supervisor;
    const frame = this.#frame;
    frame.dt = dt;
    frame.time += dt;
    frame.tick = worlds.checkpoint.tick;
    timings.enter(this.#blendRow);
    poses.blend(clock.shown);
    timings.leave();
    host.run('receive', frame);
    // A plugin may feed a button and its motion itself, as a virtual pointer does, before or in the input phase.
    input.clicks.findDrags();
    host.run('input', frame);
    input.clicks.findDrags();
    host.run('update', frame);
    host.run('send', frame);
    input.endFrame();
  }

  /** Hands this frame's timings to the profile. */
  #close(): void {
    const { timings, profile, worlds } = this.#parts.supervisor;
    profile.defer(timings.close('main', worlds.checkpoint.tick), timings.rows);
    if (!profile.due) return;
    timings.enter(this.#profileRow);
    profile.flush();
    timings.leave();
  }
}
