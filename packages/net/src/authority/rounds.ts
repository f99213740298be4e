import { type PlayerId, TICK_RATE, messageOf } from '@gable/core';
import type { Supervisor } from '@gable/core/host';
import type { Feed } from '../feed/feed.ts';
import type { Welcome } from '../protocol.ts';
import { encodeDown } from '../wire/down.ts';
import { Allowance, type Now } from './allowance.ts';
import type { Chat } from './chat.ts';
import type { Door } from './door.ts';
import type { Figures } from './figures.ts';
import { JOINING_RATE } from './limits.ts';
import { rulesOf } from './rules.ts';
import type { Seat } from './seat.ts';
import type { Seats } from './seats.ts';
import type { Stillness } from './stillness.ts';

const LONGEST_HOLD = 10 * TICK_RATE;
/** Ticks after which a recording ends by itself, since it is kept in memory. */
const LONGEST_RECORDING = 10 * 60 * TICK_RATE;

export interface RoundParts {
  readonly supervisor: Supervisor;
  readonly seats: Seats;
  readonly door: Door;
  readonly feed: Feed;
  readonly chat: Chat;
  readonly figures: Figures;
  readonly stillness: Stillness;
  readonly now: Now;
  log(text: string): void;
}

/**
 * A round takes the players' steps, runs its ticks in one exchange with the worker, and tells the players what came of
 * it. Steps are taken and snapshots are made nowhere else, so an `ack` is never ahead of the state that it comes with.
 */
export class Rounds {
  /** The players are to be told anew at the end of the next round. */
  membersChanged = false;
  rulesChanged = false;
  /** What the map was opened with. */
  play = false;
  readonly #parts: RoundParts;
  #hold: { readonly seat: Seat; readonly until: number } | undefined;
  /** Whose hold has run out, for as long as nobody else has been in the world since. */
  #lapsed: Seat | undefined;
  readonly #joiningBytes: Allowance;
  #welcomeSize = 0;

  constructor(parts: RoundParts) {
    this.#parts = parts;
    this.#joiningBytes = new Allowance(parts.now);
  }

  /** Runs a round when it is its turn. With `tells` false, the snapshots wait for a later one. */
  run(ticks: number, tells = true): Promise<void> {
    return this.#parts.supervisor.pacer.exclusively(async () => {
      await this.advance(ticks);
      if (tells) this.tell();
    });
  }

  /** The first half of a round. Call it only within the pacer's `exclusively`. */
  async advance(asked: number): Promise<void> {
    const { supervisor, seats, stillness, figures } = this.#parts;
    seats.expire();
    const holder = this.#holder;
    if (seats.all.length > 1) this.#lapsed = undefined;
    const ticks = holder ? 0 : asked;
    if (holder) {
      holder.session?.queue.hurry();
      holder.takeTickless();
    } else if (ticks === 0) {
      for (const seat of seats.all) seat.takeTickless();
    }
    if (ticks === 0) return supervisor.pacer.drain();

    this.#shortenQueues();
    stillness.forgetMoves();
    for (let tick = 0; tick < ticks; tick++) {
      if (tick > 0) supervisor.post({ kind: 'tick' });
      this.#takeTick();
    }
    await supervisor.pacer.exchange({ ticks: 1, unwatched: true });
    figures.noteTicks(ticks);
    this.#limitRecording();
  }

  /** The second half. Call it only when every step that has been taken has had its exchange. */
  tell(): void {
    const { seats, supervisor } = this.#parts;
    const welcomed = seats.all.filter(({ session }) => session?.follower);
    if (this.membersChanged) this.#tellMembers(welcomed);
    if (this.rulesChanged) seats.broadcast({ kind: 'rules', rules: rulesOf(supervisor) }, welcomed);
    this.rulesChanged = false;
    this.#welcomeAll();
    for (const seat of seats.all) this.#forOne(seat, this.#sendSnapshot);
  }

  /** Stops the world, so that a map which this player makes from it can take its place with nothing lost. */
  hold(seat: Seat): void {
    this.#hold = { seat, until: this.#parts.now() + LONGEST_HOLD };
  }

  /** With no `seat`, it ends anyone's hold. */
  release(seat?: Seat): void {
    if (!seat || this.#hold?.seat === seat) this.#hold = undefined;
    if (!seat || this.#lapsed === seat) this.#lapsed = undefined;
  }

  /** Whether a map that this player has made from the one that they fetched would overwrite nobody else's work. */
  isHeldFor(seat: Seat): boolean {
    return this.#holder === seat || this.#lapsed === seat;
  }

  get #holder(): Seat | undefined {
    const hold = this.#hold;
    if (hold && (!hold.seat.session || this.#parts.now() >= hold.until)) {
      this.#hold = undefined;
      this.#lapsed = hold.seat;
    }
    return this.#hold?.seat;
  }

  #shortenQueues(): void {
    const { seats, stillness } = this.#parts;
    const behind = seats.all.filter(({ session }) => session?.queue.isLong);
    if (behind.length === 0) return;
    const moving = stillness.findMoving();
    for (const { id, session } of behind) if (!moving.has(id)) session!.queue.shorten();
  }

  #takeTick(): void {
    const { seats, supervisor } = this.#parts;
    const players: PlayerId[] = [];
    for (const seat of seats.all) if (seat.takeTick() === 'waiting') players.push(seat.id);
    if (players.length > 0) supervisor.post({ kind: 'waiting', players });
  }

  #limitRecording(): void {
    const { supervisor, seats } = this.#parts;
    const { making } = supervisor.recordings;
    if (!making || making.ended || making.ticks < LONGEST_RECORDING) return;
    supervisor.recordings.stop();
    const text = "The server's recording ends here, after ten minutes. Stop it to keep it.";
    seats.broadcast({ kind: 'notice', text, level: 'info' }, seats.all.filter(isHost));
  }

  #tellMembers(to: readonly Seat[]): void {
    const { seats, door } = this.#parts;
    this.membersChanged = false;
    const members = seats.all.map(({ member }) => member);
    const { locked } = door.record;
    seats.broadcast({ kind: 'members', members, locked, banned: door.banned }, to.filter(isHost));
    const others = to.filter((seat) => !isHost(seat));
    seats.broadcast({ kind: 'members', members, locked, banned: [] }, others);
  }

  #welcomeAll(): void {
    const { supervisor, seats, door, feed, chat } = this.#parts;
    const due = seats.all.filter(({ session }) => session?.due);
    if (due.length === 0) return;
    const { id, name, locked } = door.record;
    const { levels, ...map } = supervisor.worlds.checkpoint.snapshot(true);
    const shared = {
      kind: 'welcome',
      world: { id, name },
      play: this.play,
      map: { ...map, sections: {} },
      levels: [...(levels?.keys() ?? [])],
      rules: rulesOf(supervisor),
      members: seats.all.map(({ member }) => member),
      locked,
      chat: chat.history,
      largestPacket: seats.largestPacket,
    } satisfies Partial<Welcome>;
    const welcome = (seat: Seat) => {
      const { session } = seat;
      const cause = session?.due;
      if (!cause) return;
      const cost = Math.min(this.#welcomeSize, JOINING_RATE.burst);
      if (cause === 'join' && !this.#joiningBytes.take(JOINING_RATE, cost)) return;
      session.begin(feed.follow(seat.id));
      const banned = isHost(seat) ? door.banned : [];
      const bytes = encodeDown({ ...shared, epoch: session.epoch, me: seat.id, cause, banned });
      this.#welcomeSize = bytes.length;
      this.#parts.figures.noteOut('net', bytes.length);
      seats.sendBytes(seat, bytes);
    };
    for (const seat of due) this.#forOne(seat, welcome);
  }

  readonly #sendSnapshot = (seat: Seat): void => {
    const { session } = seat;
    if (!session?.follower) return;
    const bytes = session.follower.take(session.queue.taken, session.queue.backlog);
    this.#parts.seats.sendBytes(seat, encodeDown({ kind: 'snapshot', bytes }));
  };

  /** What cannot be sent to one player costs them their connection, and the others nothing. */
  #forOne(seat: Seat, work: (seat: Seat) => void): void {
    try {
      work(seat);
    } catch (error) {
      this.#parts.log(`${seat.id} was dropped, because of an error: ${messageOf(error)}`);
      this.#parts.seats.drop(seat, { code: 'dropped', text: 'The server could not send the world.' });
    }
  }
}

const isHost = ({ role }: Seat) => role === 'host';
