import type { Entity, Patch } from '@gable/core';
import { type PlayerMessage, type Step, TICKS_A_PACKET } from '../protocol.ts';
import type { RowsByEntity } from './rows.ts';

/** How things stood before a step, so that it can be taken again. */
export interface Outset {
  /** The id of the first entity that the step makes. */
  readonly nextId: Entity;
  readonly restoreHeld: () => void;
}

/** A step that the server has not acknowledged, with what it did here. */
export interface PendingStep extends Step {
  readonly number: number;
  readonly messages: PlayerMessage[];
  /** Those of its messages that are also handled here. */
  readonly predicted: PlayerMessage[];
  tick: boolean;
  outset: Outset;
  /** The rows that it changed, as it left them. */
  rows: RowsByEntity;
  /** The cells that it changed. */
  cells: Patch[];
}

const isOrder = ({ kind }: PlayerMessage) => kind === 'command' || kind === 'request';

/** Numbers this player's steps, and keeps each until the server has finished it. */
export class Steps {
  /** The step that is being put together. */
  open: PendingStep;
  /** Oldest first, and the open one last. */
  readonly pending: PendingStep[] = [];
  /** The number of the last step that the server has finished. */
  ack = 0;
  /** The number of the last step that holds a command or a request. */
  lastOrder = 0;
  #unsent: PendingStep[] = [];
  readonly #outset: () => Outset;

  constructor(outset: () => Outset) {
    this.#outset = outset;
    this.open = this.#begin(1);
  }

  /** How many ticks this player is ahead of the server's last word. */
  get ticksAhead(): number {
    return this.pending.filter(({ tick }) => tick).length;
  }

  add(message: PlayerMessage): void {
    this.open.messages.push(message);
    if (isOrder(message)) this.lastOrder = this.open.number;
  }

  close(tick: boolean): void {
    this.open.tick = tick;
    this.#unsent.push(this.open);
    this.open = this.#begin(this.open.number + 1);
  }

  /** Gives up the steps that the server has finished. */
  acknowledge(ack: number): PendingStep[] {
    this.ack = ack;
    const count = this.pending.filter((step) => step !== this.open && step.number <= ack).length;
    return this.pending.splice(0, count);
  }

  /** The steps that should go to the server now, if any. With `all`, nothing waits for more ticks. */
  takeDue(all: boolean): { first: number; steps: Step[] } | undefined {
    const { number, messages, rows, cells } = this.open;
    const isEmpty = messages.length + rows.size + cells.length === 0;
    if (this.lastOrder === number || (all && !isEmpty)) this.close(false);

    const unsent = this.#unsent;
    if (unsent.length === 0) return undefined;
    const first = unsent[0]!.number;
    const isDue = all || this.lastOrder >= first || unsent.length >= TICKS_A_PACKET;
    if (!isDue) return undefined;
    this.#unsent = [];
    return { first, steps: unsent.map((step) => ({ messages: step.messages, tick: step.tick })) };
  }

  #begin(number: number): PendingStep {
    const outset = this.#outset();
    const step = { number, messages: [], predicted: [], tick: false, outset, rows: new Map(), cells: [] };
    this.pending.push(step);
    return step;
  }
}
