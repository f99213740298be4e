/** What is known of a world on a server besides its map, and of those who come to it. */
import { GableError, check } from '@gable/core';
import type { Role } from '../api.ts';
import { cleanName } from './text.ts';

export { DEFAULT_LIMITS, type WorldLimits, checkLimits } from './limits.ts';

/** Someone at the door of a world. */
export interface Visitor {
  /** Tells them from everyone else. It is a hash, and never their token. */
  readonly identity: string;
  /** As they gave it. The world cleans it. */
  readonly name: string;
  /** They gave the server's host key. */
  readonly hasKey: boolean;
  /** From the game's own authentication. They have this role at least, whatever the world remembers. */
  readonly role?: Role | undefined;
  /** Where they come from, for the limits on one address. It is never stored. Without it, those do not apply. */
  readonly address?: string | undefined;
}

/** A role that a host has given. */
export interface Grant {
  readonly identity: string;
  readonly role: Role;
}

/** Someone who is kept out, with the name that they last had. */
export interface Ban {
  readonly identity: string;
  readonly name: string;
}

/** It is plain JSON, and is replaced whole when it changes. */
export interface WorldRecord {
  /** What a link names the world by. */
  readonly id: string;
  /** What its creator called it. It is any text, and never a path. */
  readonly name: string;
  /** The creator's identity, or `null` for a world that the server itself owns. */
  readonly owner: string | null;
  /** Milliseconds since 1970. */
  readonly createdAt: number;
  readonly roles: readonly Grant[];
  readonly bans: readonly Ban[];
  /** Only hosts, and those who are listed in `roles`, are let in. */
  readonly locked: boolean;
}

export const ROLES = ['guest', 'editor', 'host'] as const satisfies readonly Role[];
const LONGEST_WORLD_NAME = 64;
/** The last moment that a `Date` can hold. */
const END_OF_TIME = 8.64e15;

/** The record of a world that is being made. Its name is cleaned and cut to 64 characters, and is its id by default. */
export function newRecord(given: { id: string; name?: string | undefined; owner: string | null }): WorldRecord {
  const { id, owner } = given;
  const name = cleanName(check.text("The world's name", given.name ?? ''), LONGEST_WORLD_NAME) || id;
  return { id, name, owner, createdAt: Date.now(), roles: [], bans: [], locked: false };
}

/** Checks a record that was read from a store. It throws a `GableError` that says what is wrong. */
export function checkRecord(given: unknown): WorldRecord {
  try {
    const record = check.record('It', given);
    return {
      id: check.text('id', record.id),
      name: check.text('name', record.name),
      owner: record.owner === null ? null : check.text('owner', record.owner),
      createdAt: check.number('createdAt', record.createdAt, 0, END_OF_TIME),
      roles: check.list('roles', record.roles).map(checkGrant),
      bans: check.list('bans', record.bans).map(checkBan),
      locked: check.boolean('locked', record.locked),
    };
  } catch (error) {
    throw new GableError(`The world's record is damaged. ${(error as Error).message}`);
  }
}

function checkGrant(given: unknown): Grant {
  const { identity, role } = check.record('Each of roles', given);
  return { identity: check.text("A role's identity", identity), role: check.choice('A role', role, ROLES) };
}

function checkBan(given: unknown): Ban {
  const { identity, name } = check.record('Each of bans', given);
  return { identity: check.text("A ban's identity", identity), name: check.text("A ban's name", name) };
}
