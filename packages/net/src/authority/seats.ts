import { GableError, HOST, type PlayerId, TICK_RATE } from '@gable/core';
import { MOST_PLAYERS } from '@gable/core/host';
import type { Ending, Role } from '../api.ts';
import type { Down } from '../protocol.ts';
import { encodeDown } from '../wire/down.ts';
import { BANNED, type Door, idOf } from './door.ts';
import type { WorldLimits } from './limits.ts';
import type { Line } from './line.ts';
import type { Visitor } from './record.ts';
import { isAtLeast } from './roles.ts';
import { Seat, type SeatParts } from './seat.ts';
import { Session } from './session.ts';
import { cleanName } from './text.ts';

const LONGEST_NAME = 32;
/** So many of those who have left can still be banned, or given a role. */
const MOST_DEPARTED = 64;
const TOO_SLOW: Ending = { code: 'dropped', text: 'The connection is too slow to keep up with the world.' };

export interface SeatsParts extends Omit<SeatParts, 'refused'> {
  readonly door: Door;
  readonly limits: WorldLimits;
  /** So many bytes have been sent besides the snapshots. */
  sent(bytes: number): void;
  /** Someone has come or gone, or has another role. */
  changed(): void;
  emptied(): void;
  log(text: string): void;
}

/** Whom a host's order is about. They have no `seat` once they have left. */
interface Target {
  readonly visitor: Visitor;
  readonly name: string;
  readonly seat?: Seat;
}

/** Everyone who is in a world, or whose place in it is being kept. */
export class Seats {
  /** In the order in which they joined. It is replaced when someone comes or goes. */
  all: readonly Seat[] = [];
  readonly #parts: SeatsParts;
  readonly #seatParts: SeatParts;
  readonly #departed = new Map<PlayerId, Target>();

  constructor(parts: SeatsParts) {
    this.#parts = parts;
    this.#seatParts = { ...parts, refused: (seat, text) => this.refuse(seat, text) };
  }

  get anyConnected(): boolean {
    return this.all.some(({ session }) => session);
  }

  get largestPacket(): number {
    return this.#parts.limits.editorPacket;
  }

  get(id: PlayerId): Seat | undefined {
    return this.all.find((seat) => seat.id === id);
  }

  refusalOf(visitor: Visitor): Ending | undefined {
    const { door, limits } = this.#parts;
    const isSeated = this.#seatOf(visitor) !== undefined;
    const refusal = door.refusalOf(visitor, isSeated);
    if (refusal || isSeated) return refusal;
    if (this.get(this.#idFor(visitor))) return { code: 'denied', text: 'Another player has the same id.' };
    // The creator always has a seat, even when other hosts have filled the world.
    const mostForHosts = door.isCreator(visitor.identity) ? Infinity : MOST_PLAYERS - 1;
    const isHost = door.roleOf(visitor) === 'host';
    const neighbours = this.all.filter((seat) => visitor.address && seat.visitor.address === visitor.address);
    if (!isHost && neighbours.length >= limits.playersPerAddress)
      return { code: 'full', text: 'This world has as many players from your address as it takes.' };
    const most = isHost ? mostForHosts : limits.players;
    if (this.all.length < most) return undefined;
    return { code: 'full', text: `This world is full: it has ${this.all.length} players.` };
  }

  /** Seats a visitor who has not been refused, in the place that they have if they have one. */
  admit(visitor: Visitor, line: Line): Seat {
    const earlier = this.#seatOf(visitor);
    earlier?.session?.line.close({ code: 'replaced', text: 'You have joined this world from somewhere else.' });
    earlier?.disconnect();
    const hasLostKey = earlier?.id === HOST && !visitor.hasKey && !this.#parts.door.isCreator(visitor.identity);
    const seat = earlier && !hasLostKey ? earlier : this.#add(visitor);
    if (hasLostKey) this.unseat(earlier);
    seat.visitor = visitor;
    seat.session = new Session(line);
    seat.keptUntil = Infinity;
    seat.setRole(this.#parts.door.roleOf(visitor));
    this.#parts.changed();
    return seat;
  }

  /** Ends a player's connection, and keeps their place for a while. */
  drop(seat: Seat, ending: Ending): void {
    const { now, limits } = this.#parts;
    seat.session?.line.close(ending);
    seat.disconnect();
    seat.keptUntil = now() + limits.keptSeconds * TICK_RATE;
    this.#parts.changed();
  }

  /** Takes a player out of the world. With no `ending`, their channel has closed already. */
  unseat(seat: Seat, ending?: Ending): void {
    const { supervisor } = this.#parts;
    if (!this.all.includes(seat)) return;
    if (ending) seat.session?.line.close(ending);
    seat.disconnect();
    this.all = this.all.filter((other) => other !== seat);
    supervisor.post({ kind: 'leave', from: seat.id });
    supervisor.requests.cancel(({ from }) => from === seat.id, 'its player has left');
    this.#noteDeparture(seat);
    this.#parts.changed();
    if (this.all.length === 0) this.#parts.emptied();
  }

  /** Gives up the places that have been kept for long enough. */
  expire(): void {
    const now = this.#parts.now();
    for (const seat of this.all) if (now >= seat.keptUntil) this.unseat(seat);
  }

  /** A player who has fallen too far behind is dropped instead. */
  sendBytes(seat: Seat, bytes: Uint8Array): void {
    const keepsUp = seat.session?.line.send(bytes) ?? true;
    if (keepsUp) return;
    this.#parts.log(`${seat.id} was dropped, because their connection is too slow.`);
    this.drop(seat, TOO_SLOW);
  }

  send(seat: Seat, down: Down): void {
    this.broadcast(down, [seat]);
  }

  /** By default it goes to all who have had their first welcome, which brings the others up to date. */
  broadcast(down: Down, to = this.all.filter(({ session }) => session?.epoch)): void {
    if (to.length === 0) return;
    const bytes = encodeDown(down);
    for (const seat of to) this.sendBytes(seat, bytes);
    this.#parts.sent(bytes.length * to.length);
  }

  /** Tells a player why a message was not taken, if there is a `text`. One who is refused too often is put out. */
  refuse(seat: Seat, text: string | undefined): void {
    if (!seat.allowances.take('refusals', seat.quota.refusals)) return this.putOut(seat, 'too many bad messages');
    if (text !== undefined) this.send(seat, { kind: 'refused', text });
  }

  /** Removes a player for what they have sent. */
  putOut(seat: Seat, what: string): void {
    if (!this.all.includes(seat)) return;
    this.#parts.log(`${seat.id} was put out for sending ${what}.`);
    this.#remove(seat, `The server put you out for sending ${what}.`);
  }

  remove(by: Seat, player: PlayerId): void {
    const { seat, name } = this.#targetOf(by, player, 'remove');
    if (!seat) throw new GableError(`${name} has left already.`);
    this.#remove(seat, 'A host has removed you from this world.');
  }

  ban(by: Seat, player: PlayerId): void {
    const { seat, name, visitor } = this.#targetOf(by, player, 'ban');
    if (visitor.hasKey) throw new GableError(`${name} has the server's host key, and so cannot be banned.`);
    this.#parts.door.ban({ identity: visitor.identity, name });
    if (seat) this.unseat(seat, BANNED);
    this.#parts.changed();
  }

  unban(player: PlayerId): void {
    if (!this.#parts.door.unban(player)) throw new GableError(`No player with the id "${player}" is banned.`);
    this.#parts.changed();
  }

  setRole(player: PlayerId, role: Role): void {
    const { door } = this.#parts;
    const { seat, name, visitor } = this.#find(player);
    const least = door.leastRoleOf(visitor);
    if (!isAtLeast(role, least)) {
      const source = door.isCreator(visitor.identity) ? 'made this world' : 'has a role from the server';
      throw new GableError(`${name} ${source}, and so stays ${least === 'host' ? 'a host' : 'an editor at least'}.`);
    }
    if (door.banned.some(({ id }) => id === player)) throw new GableError(`${name} is banned. Lift the ban first.`);
    door.grant(visitor.identity, role);
    seat?.setRole(role);
    this.#parts.changed();
  }

  setLocked(locked: boolean): void {
    const present = this.all.map(({ visitor }) => visitor.identity);
    this.#parts.door.setLocked(locked, present);
    this.#parts.changed();
  }

  #seatOf({ identity }: Visitor): Seat | undefined {
    return this.all.find(({ visitor }) => visitor.identity === identity);
  }

  #idFor({ identity, hasKey }: Visitor): PlayerId {
    const { door } = this.#parts;
    const standsIn = door.record.owner === null && hasKey && !this.get(HOST);
    return standsIn || door.isCreator(identity) ? HOST : idOf(identity);
  }

  #add(visitor: Visitor): Seat {
    const name = cleanName(visitor.name, LONGEST_NAME) || 'Player';
    const seat = new Seat(this.#idFor(visitor), name, visitor, this.#seatParts);
    this.all = [...this.all, seat];
    this.#departed.delete(seat.id);
    this.#parts.supervisor.post({ kind: 'join', from: seat.id, name });
    return seat;
  }

  #remove(seat: Seat, why: string): void {
    const { door, limits } = this.#parts;
    const ending = door.keepOut(seat.visitor.identity, why, limits.keptSeconds, seat.session !== undefined);
    this.unseat(seat, ending);
  }

  #noteDeparture({ id, name, visitor }: Seat): void {
    this.#departed.set(id, { name, visitor });
    const [oldest] = this.#departed.keys();
    if (this.#departed.size > MOST_DEPARTED) this.#departed.delete(oldest!);
  }

  #find(player: PlayerId): Target {
    const seat = this.get(player);
    if (seat) return { seat, name: seat.name, visitor: seat.visitor };
    const departed = this.#departed.get(player);
    if (departed) return departed;
    const grant = this.#parts.door.record.roles.find(({ identity }) => idOf(identity) === player);
    if (grant) return { name: player, visitor: { identity: grant.identity, name: player, hasKey: false } };
    throw new GableError(`There is no player with the id "${player}" in this world.`);
  }

  #targetOf(by: Seat, player: PlayerId, verb: string): Target {
    const target = this.#find(player);
    const { identity } = target.visitor;
    if (target.seat === by) throw new GableError(`You cannot ${verb} yourself.`);
    if (player === HOST || this.#parts.door.isCreator(identity)) {
      throw new GableError(`Nobody can ${verb} ${target.name}, whose world this is.`);
    }
    return target;
  }
}
