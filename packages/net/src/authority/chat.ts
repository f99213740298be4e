import { GableError } from '@gable/core';
import type { ChatLine } from '../api.ts';
import { CHAT_RATE } from './limits.ts';
import type { Seat } from './seat.ts';
import { cleanLine } from './text.ts';

const LONGEST_LINE = 500;
const LINES_KEPT = 50;

/** A world's chat. Its history lasts for as long as the world is open. */
export class Chat {
  history: readonly ChatLine[] = [];

  /** Gives the line that everyone is to be sent, or throws a `GableError`. */
  add({ id, name, allowances }: Seat, given: string): ChatLine {
    // A character takes two code units at most, so this keeps a huge text from being looked at.
    const isTooLong = given.length > 2 * LONGEST_LINE || Array.from(given).length > LONGEST_LINE;
    if (isTooLong) throw new GableError(`A line of chat may have at most ${LONGEST_LINE} characters.`);
    const text = cleanLine(given);
    if (text === '') throw new GableError('There is nothing to say in that line.');
    if (!allowances.take('chat', CHAT_RATE)) throw new GableError('You are chatting too fast. Wait a moment.');
    const line = { from: id, name, text };
    this.history = [...this.history, line].slice(-LINES_KEPT);
    return line;
  }
}
