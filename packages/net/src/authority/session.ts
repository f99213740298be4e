import type { Follower } from '../feed/feed.ts';
import type { Welcome } from '../protocol.ts';
import type { Line } from './line.ts';
import { StepQueue } from './step-queue.ts';

/** From the least that a page must do about a welcome, to the most. */
const CAUSES: readonly Welcome['cause'][] = ['again', 'level', 'world', 'join'];

/** One connection of one player. */
export class Session {
  readonly line: Line;
  /** The number of the last welcome. */
  epoch = 0;
  /** Why the player is to be welcomed at the end of the next round, if they are. Their steps are ignored until then. */
  due: Welcome['cause'] | undefined = 'join';
  queue = new StepQueue();
  /** There is none while a welcome is due. */
  follower: Follower | undefined;

  constructor(line: Line) {
    this.line = line;
  }

  /** Ends the epoch. What the player's replica has sent or been promised in it is void. */
  interrupt(cause: Welcome['cause']): void {
    this.follower?.close();
    this.follower = undefined;
    this.queue = new StepQueue();
    if (!this.due || CAUSES.indexOf(cause) > CAUSES.indexOf(this.due)) this.due = cause;
  }

  begin(follower: Follower): void {
    this.epoch++;
    this.due = undefined;
    this.follower = follower;
  }
}
