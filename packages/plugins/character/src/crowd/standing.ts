import { component } from '@gable/core';

/** What a character remembers of the crowd round it. It has this only while there is something to remember. */
export const Standing = component(
  'character.Standing',
  {
    /** Ticks for which it counts as standing still, because it has just been steered back the way that it came. */
    wavering: 0,
    /** The share of its speed that it has lately made against others who come the opposite way. */
    headway: 1,
    /** Ticks for which they have held it up. */
    impatience: 0,
    /** Its place in the queue that breaks such a deadlock, or 0. The lowest goes first. */
    ticket: 0,
    /** Ticks for which it keeps that ticket. */
    ticketTicks: 0,
    /** How many times the ticket was lent on its way here. It is 0 for its own. */
    loans: 0,
  },
  { saved: true, motion: true },
);

export type StandingState = typeof Standing.defaults;

export function isSameStanding(a: StandingState, b: StandingState): boolean {
  const hasSameTicket = a.ticket === b.ticket && a.ticketTicks === b.ticketTicks && a.loans === b.loans;
  return hasSameTicket && a.wavering === b.wavering && a.headway === b.headway && a.impatience === b.impatience;
}
