import { type PlayerMessage, type Step, TICKS_A_PACKET } from '../protocol.ts';

/** The backlog that hides ordinary jitter. A longer one is only delay. */
const USEFUL_BACKLOG = 2 * TICKS_A_PACKET;
/** A backlog beyond this many ticks is given up at once, at the price of a correction. */
const LONGEST_BACKLOG = 60;
/**
 * Ticks for which a player's character waits for their input, before it goes on without. A page sends steps only in a
 * frame, so this must be longer than the slowest frame, which is a second.
 */
const PATIENCE = 90;
/** Steps with no message after which a character that keeps still has no jump or the like pending either. */
const SETTLING_STEPS = 15;

interface Queued {
  readonly number: number;
  readonly messages: readonly PlayerMessage[];
  tick: boolean;
}

/**
 * How a player takes part in a tick. They are `playing` if a step of theirs was there for it. They are `waiting` while
 * it is late, and `absent` before their first and once it is very late.
 */
export type Presence = 'playing' | 'waiting' | 'absent';

/** The steps that one player has sent since their last welcome, and that the world has not taken yet. */
export class StepQueue {
  /** The number of the last step that has been taken. */
  taken = 0;
  /** How many of the steps have a tick. */
  backlog = 0;
  #steps: Queued[] = [];
  #lastNumber = 0;
  #starvedFor = PATIENCE;
  #emptySteps = 0;

  /** Whether the next step needs no tick. */
  get hasTickless(): boolean {
    return this.#steps[0]?.tick === false;
  }

  /** Whether `shorten` could do anything. */
  get isLong(): boolean {
    return this.backlog > USEFUL_BACKLOG && this.#emptySteps >= SETTLING_STEPS;
  }

  /** A step whose number has been used is ignored. Numbers may be skipped, as after a packet that was refused. */
  add(first: number, steps: readonly Step[]): void {
    for (const [index, { messages, tick }] of steps.entries()) {
      const number = first + index;
      if (number <= this.#lastNumber) continue;
      this.#lastNumber = number;
      this.#steps.push({ number, messages, tick });
      if (tick) this.backlog++;
    }
    if (this.backlog > LONGEST_BACKLOG) this.#dropTicksWhile(() => this.backlog > USEFUL_BACKLOG);
  }

  /** Makes every command and request so far ready to be taken with no tick. */
  hurry(): void {
    const last = this.#steps.findLast(({ messages }) => messages.some(asksSomething));
    if (last) this.#dropTicksWhile(({ number }) => number <= last.number);
  }

  /** Skips steps with nothing in them. That is unnoticed if the character is at rest, since they would change nothing. */
  shorten(): void {
    this.#dropTicksWhile(({ messages }) => messages.length === 0 && this.backlog > USEFUL_BACKLOG);
  }

  /** Takes the steps that need no tick. With `tick`, it then takes one that does, if there is one. */
  take(tick: boolean, deliver: (message: PlayerMessage) => void): void {
    const firstWithTick = this.#steps.findIndex((step) => step.tick);
    const count = firstWithTick < 0 ? this.#steps.length : firstWithTick + Number(tick);
    for (const step of this.#steps.splice(0, count)) {
      this.taken = step.number;
      if (step.tick) this.backlog--;
      if (step.messages.length > 0) this.#emptySteps = 0;
      else if (step.tick) this.#emptySteps++;
      for (const message of step.messages) deliver(message);
    }
  }

  /** Call it once for each tick, before `take`. */
  beginTick(): Presence {
    if (this.backlog > 0) {
      this.#starvedFor = 0;
      return 'playing';
    }
    this.#starvedFor++;
    // A character that is held still would seem to be at rest.
    this.#emptySteps = 0;
    return this.#starvedFor <= PATIENCE ? 'waiting' : 'absent';
  }

  #dropTicksWhile(goesOn: (step: Queued) => boolean): void {
    for (const step of this.#steps) {
      if (!goesOn(step)) return;
      if (step.tick) this.backlog--;
      step.tick = false;
    }
  }
}

const asksSomething = ({ kind }: PlayerMessage) => kind === 'command' || kind === 'request';
