import { type PlayerId, type PlayerInfo, TICK_RATE, hashText } from '@gable/core';
import type { Ending, Role } from '../api.ts';
import type { Now } from './allowance.ts';
import type { Ban, Visitor, WorldRecord } from './record.ts';
import { isAtLeast } from './roles.ts';

/** The most roles, and the most bans, that a world remembers. Beyond it the oldest is forgotten. */
const MOST_REMEMBERED = 1000;

/** A player's id is the same in every visit, and is made from 64 bits of their identity. */
export function idOf(identity: string): PlayerId {
  const halves = [1, 2].map((seed) => hashText(identity, seed).toString(36).padStart(7, '0'));
  return `guest-${halves.join('')}`;
}

/** Someone who has been put out. */
interface Removal {
  readonly why: string;
  /** The tick from which they may come back. */
  readonly until: number;
  /** Until they have heard, a knock is their client's own retry, however late it comes. */
  hasHeard: boolean;
}

/** Keeps a world's record, and decides by it who may come in and as what. */
export class Door {
  record: WorldRecord;
  readonly #changed: (record: WorldRecord) => void;
  readonly #now: Now;
  readonly #removals = new Map<string, Removal>();

  constructor(record: WorldRecord, now: Now, changed: (record: WorldRecord) => void) {
    this.record = record;
    this.#now = now;
    this.#changed = changed;
  }

  get banned(): PlayerInfo[] {
    return this.record.bans.map(({ identity, name }) => ({ id: idOf(identity), name }));
  }

  isCreator(identity: string): boolean {
    return identity === this.record.owner;
  }

  /** The role that no host can take from them. */
  leastRoleOf({ identity, hasKey, role = 'guest' }: Visitor): Role {
    return hasKey || this.isCreator(identity) ? 'host' : role;
  }

  roleOf(visitor: Visitor): Role {
    const least = this.leastRoleOf(visitor);
    const granted = this.#grantOf(visitor.identity) ?? 'guest';
    return isAtLeast(least, granted) ? least : granted;
  }

  /** Why they may not come in, whatever room there is. `isSeated` says that their place is being kept. */
  refusalOf(visitor: Visitor, isSeated: boolean): Ending | undefined {
    const { identity, hasKey } = visitor;
    if (this.isCreator(identity)) return undefined;
    const isBanned = !hasKey && this.record.bans.some((ban) => ban.identity === identity);
    if (isBanned) return BANNED;

    const removal = this.#removals.get(identity);
    if (removal && (!removal.hasHeard || this.#now() < removal.until)) {
      removal.hasHeard = true;
      return this.#endingOf(removal);
    }
    this.#removals.delete(identity);

    const isKnown = isSeated || this.roleOf(visitor) !== 'guest' || this.#grantOf(identity) !== undefined;
    if (this.record.locked && !isKnown) return { code: 'denied', text: 'This world is locked to newcomers.' };
    return undefined;
  }

  /** Returns what they are to be told. */
  keepOut(identity: string, why: string, seconds: number, hasHeard: boolean): Ending {
    const removal = { why, until: this.#now() + seconds * TICK_RATE, hasHeard };
    this.#removals.set(identity, removal);
    const [oldest] = this.#removals.keys();
    if (this.#removals.size > MOST_REMEMBERED) this.#removals.delete(oldest!);
    return this.#endingOf(removal);
  }

  grant(identity: string, role: Role): void {
    const others = this.record.roles.filter((grant) => grant.identity !== identity);
    this.#change({ roles: [...others, { identity, role }].slice(-MOST_REMEMBERED) });
  }

  ban(ban: Ban): void {
    const isOther = ({ identity }: { identity: string }) => identity !== ban.identity;
    const bans = [...this.record.bans.filter(isOther), ban].slice(-MOST_REMEMBERED);
    this.#change({ bans, roles: this.record.roles.filter(isOther) });
  }

  /** Returns whether they were banned. */
  unban(player: PlayerId): boolean {
    const ban = this.record.bans.find(({ identity }) => idOf(identity) === player);
    if (!ban) return false;
    this.#removals.delete(ban.identity);
    this.#change({ bans: this.record.bans.filter((other) => other !== ban) });
    return true;
  }

  /** Those who are `present` when it is locked can come back. */
  setLocked(locked: boolean, present: readonly string[]): void {
    const unlisted = locked ? present.filter((identity) => this.#grantOf(identity) === undefined) : [];
    const guests = unlisted.map((identity) => ({ identity, role: 'guest' as const }));
    this.#change({ locked, roles: [...this.record.roles, ...guests].slice(-MOST_REMEMBERED) });
  }

  #endingOf({ why, until }: Removal): Ending {
    const seconds = Math.ceil((until - this.#now()) / TICK_RATE);
    const when = seconds > 1 ? `after ${seconds} seconds` : 'in a moment';
    return { code: 'removed', text: `${why} You can come back ${when}.` };
  }

  #grantOf(identity: string): Role | undefined {
    return this.record.roles.find((grant) => grant.identity === identity)?.role;
  }

  #change(fields: Partial<WorldRecord>): void {
    this.record = { ...this.record, ...fields };
    this.#changed(this.record);
  }
}

export const BANNED: Ending = { code: 'banned', text: 'You are banned from this world.' };
