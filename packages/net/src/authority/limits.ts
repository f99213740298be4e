import { check } from '@gable/core';
import { MOST_PLAYERS } from '@gable/core/host';
import type { Role } from '../api.ts';
import type { Rate } from './allowance.ts';

/** What one world lets its players use up. All its times are counted in ticks of the server's clock. */
export interface WorldLimits {
  /** The most players, with those whose place is being kept. Hosts are let in beyond it. It is 64 by default. */
  readonly players: number;
  /** The most players from one address. Hosts, and players on the server's own machine, are let in beyond it. It is 16 by default. */
  readonly playersPerAddress: number;
  /** Seconds for which a dropped player's place is kept, and a removed player is kept out. It is 30 by default. */
  readonly keptSeconds: number;
  /** The most bytes in one packet from a guest. It is 64 KiB by default. */
  readonly guestPacket: number;
  /** The most bytes in one packet from an editor or a host, which may hold a map. It is 32 MiB by default. */
  readonly editorPacket: number;
  /** The most bytes that may wait to be sent to one player, besides a welcome or a map. It is 2 MiB by default. */
  readonly buffered: number;
}

const KIB = 2 ** 10;
const MIB = 2 ** 20;

export const DEFAULT_LIMITS: WorldLimits = {
  players: 64,
  playersPerAddress: 16,
  keptSeconds: 30,
  guestPacket: 64 * KIB,
  editorPacket: 32 * MIB,
  buffered: 2 * MIB,
};

/** Fills in the defaults. It throws a `GableError` for a value that cannot be a limit. */
export function checkLimits(given: Partial<WorldLimits> = {}): WorldLimits {
  const limit = (name: keyof WorldLimits, least: number, most: number) =>
    check.integer(`The limit "${name}"`, given[name] ?? DEFAULT_LIMITS[name], least, most);
  return {
    players: limit('players', 1, MOST_PLAYERS),
    playersPerAddress: limit('playersPerAddress', 1, MOST_PLAYERS),
    keptSeconds: limit('keptSeconds', 0, 3600),
    guestPacket: limit('guestPacket', KIB, 256 * MIB),
    editorPacket: limit('editorPacket', KIB, 256 * MIB),
    buffered: limit('buffered', KIB, 1024 * MIB),
  };
}

/** What a player may send. The bursts let through what has piled up behind a stall of several seconds. */
export interface Quota {
  readonly largestPacket: number;
  readonly bytes: Rate;
  readonly packets: Rate;
  /** Steps, and the messages in them. */
  readonly messages: Rate;
  /** Of these, the ones that are refused. */
  readonly refusals: Rate;
  readonly orders: Rate;
  /** Orders that take the whole map, or restart the world. */
  readonly costlyOrders: Rate;
  /** Requests that wait for an answer. */
  readonly unanswered: number;
}

export const CHAT_RATE: Rate = { perSecond: 1, burst: 8 };
export const WELCOME_RATE: Rate = { perSecond: 0.1, burst: 5 };

export const LARGE_PACKET_RATE: Rate = { perSecond: 0.1, burst: 5 };
/** The bytes of welcomes that one world sends to those who join. They are encoded on the thread that all worlds share. */
export const JOINING_RATE: Rate = { perSecond: 8 * MIB, burst: 32 * MIB };

export function quotasOf({ guestPacket, editorPacket }: WorldLimits): Record<Role, Quota> {
  const guest: Quota = {
    largestPacket: guestPacket,
    bytes: { perSecond: 2 * guestPacket, burst: 16 * guestPacket },
    packets: { perSecond: 300, burst: 1500 },
    messages: { perSecond: 2000, burst: 10_000 },
    refusals: { perSecond: 30, burst: 300 },
    orders: { perSecond: 10, burst: 50 },
    costlyOrders: { perSecond: 0.2, burst: 5 },
    unanswered: 256,
  };
  const editor: Quota = {
    ...guest,
    largestPacket: editorPacket,
    bytes: { perSecond: editorPacket / 8, burst: 2 * editorPacket },
    refusals: { perSecond: 300, burst: 3000 },
  };
  const host: Quota = {
    ...editor,
    packets: { perSecond: 1000, burst: 10_000 },
    messages: { perSecond: 10_000, burst: 50_000 },
    orders: { perSecond: 100, burst: 500 },
    costlyOrders: { perSecond: 1, burst: 30 },
    unanswered: 10_000,
  };
  return { guest, editor, host };
}
