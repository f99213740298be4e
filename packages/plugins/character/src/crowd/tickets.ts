/**
 * Breaking a deadlock. Where two streams meet in a narrow place, the usual right of way can go round in a circle. So
 * one who has been held up there for a while takes a ticket, and the oldest ticket goes first. Those whom its holder
 * comes up against borrow it, so that they can clear their own way back.
 */
import { clamp } from '@gable/core';
import type { Turn } from '../turn.ts';
import type { Neighbour, Way } from './neighbours.ts';
import type { StandingState } from './standing.ts';

/** A walker is held up while it makes less than this share of its speed. */
const HELD_UP = 0.2;
/** The weight of one tick in its average headway. To be shoved to and fro averages out as none. */
const SMOOTHING = 0.15;
/** Ticks of being held up after which it takes a ticket. */
const PATIENCE = 20;
/** Ticks for which a ticket lasts while it gets its holder nowhere. Then another has a turn. */
const TICKET_TICKS = 60;
/** Ticks for which a borrowed ticket lasts after the lender has left. */
const BORROWED_TICKS = 6;
/** A ticket is lent on this many times at most, so that borrowers cannot keep one alive between them. */
const MOST_LOANS = 8;
/** A ticket's number is the tick, and then this many places for telling apart those who take one in the same tick. */
const PLACES = 1024;

/** Whose ticket goes first: positive for the neighbour's, negative for its own, and 0 where they decide nothing. */
export function compareTickets({ standing: own }: Turn, { other: { standing } }: Neighbour): number {
  if (standing.ticket === own.ticket) return own.loans - standing.loans;
  return (own.ticket || Infinity) - (standing.ticket || Infinity);
}

function dropTicket(standing: StandingState): void {
  standing.ticket = 0;
  standing.ticketTicks = 0;
  standing.loans = 0;
}

/** For a turn that is not among others, and so does not call `queueUp`. */
export function leaveQueue({ standing }: Turn): void {
  standing.headway = 1;
  standing.impatience = 0;
  dropTicket(standing);
}

/** Takes, borrows or gives up a ticket. `near` is the gap within which it borrows one. */
export function queueUp(
  turn: Turn,
  way: Way,
  neighbours: readonly Neighbour[],
  isCramped: boolean,
  near: number,
): void {
  const { ctx, entity, standing } = turn;
  const opposed = neighbours.filter(({ wayX, wayZ }) => wayX * way.x + wayZ * way.z < 0);
  standing.headway = opposed.length > 0 ? standing.headway + (progressOf(turn, way) - standing.headway) * SMOOTHING : 1;
  // To wait while the other stream goes by is no deadlock, and nor is being pushed back by it.
  const isHeldUp =
    Math.abs(standing.headway) < HELD_UP && opposed.every(({ other }) => other.standing.headway < HELD_UP);
  standing.impatience = clamp(standing.impatience + (isHeldUp && isCramped ? 1 : -1), 0, PATIENCE);

  const getsOn = standing.loans === 0 && opposed.length > 0 && standing.headway > HELD_UP;
  if (!getsOn) standing.ticketTicks--;
  if (standing.ticketTicks <= 0) dropTicket(standing);
  if (standing.ticket === 0 && standing.impatience === PATIENCE) {
    standing.ticket = ctx.tick * PLACES + (entity % PLACES);
    standing.ticketTicks = TICKET_TICKS;
    standing.impatience = 0;
  }

  for (const neighbour of neighbours) {
    if (neighbour.gap < near && compareTickets(turn, neighbour) > 0) borrow(standing, neighbour.other.standing);
  }
}

/** The share of its speed that it made along its way in its last turn. */
function progressOf({ state: { vx, vz, paceX, paceZ } }: Turn, way: Way): number {
  const speed = Math.sqrt(vx * vx + vz * vz);
  return speed > 0 ? clamp((paceX * way.x + paceZ * way.z) / speed, -1, 1) : 1;
}

function borrow(standing: StandingState, lender: StandingState): void {
  if (lender.loans >= MOST_LOANS) return;
  const loans = lender.loans + 1;
  standing.loans = standing.ticket === lender.ticket ? Math.min(standing.loans, loans) : loans;
  standing.ticket = lender.ticket;
  standing.ticketTicks = BORROWED_TICKS;
}
