/** Colyseus's matchmaker, of which a process has one. None of its own HTTP routes is served. */
import { randomBytes } from 'node:crypto';
import { format } from 'node:util';
import { type IRoomCache, LocalDriver, LocalPresence, matchMaker } from '@colyseus/core';
import { setLogger } from '@colyseus/core/Logger';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { GableError } from '@gable/core';
import { Redis } from 'ioredis';
import type { Ending } from '../api.ts';
import type { Visitor } from '../authority/record.ts';
import { Refused, type Ticket } from '../socket/terms.ts';
import type { Log } from './log.ts';
import { ROOM_NAME, type RoomOptions, type SeatClaim, WorldRoom } from './room.ts';
import { within } from './within.ts';

const RECONNECT_MS = 500;
const GOODBYE_MS = 2000;
let isInUse = false;

function redirectLogger(log: Log): void {
  const write = (...args: unknown[]) => log(`Colyseus: ${format(...args)}`);
  const ignore = () => {};
  // It warns of each failed attempt to reach Redis, and the store reports an outage once.
  setLogger({ error: write, warn: ignore, info: ignore, debug: ignore, trace: ignore });
}

/** Colyseus awaits few of its calls, so they must wait for Redis to come back instead of rejecting. */
function connect(url: string): Redis {
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => RECONNECT_MS });
  redis.on('error', () => {});
  return redis;
}

class Presence extends RedisPresence {
  /** The base class would wait for a Redis that is out of reach. */
  override shutdown(): void {
    this.sub.disconnect();
    this.pub.disconnect();
  }
}

export class Matchmaking {
  /** Where other processes send the players of this one's worlds, if it has no public address. */
  listeningAt: string | undefined;
  readonly #publicAddress: string | undefined;

  static async open(redis: string | undefined, publicAddress: string | undefined, log: Log): Promise<Matchmaking> {
    if (isInUse) throw new GableError('This process runs a server already, and Colyseus allows only one.');
    isInUse = true;
    redirectLogger(log);
    const shared = redis === undefined ? undefined : connect(redis);
    const presence = shared ? new Presence(shared) : new LocalPresence();
    const driver = shared ? new RedisDriver(shared) : new LocalDriver();
    await matchMaker.setup(presence, driver);
    matchMaker.defineRoomType(ROOM_NAME, WorldRoom).filterBy(['world']);
    await matchMaker.accept();
    return new Matchmaking(publicAddress);
  }

  private constructor(publicAddress: string | undefined) {
    this.#publicAddress = publicAddress;
  }

  /** Makes the room of a world whose lease this process holds. Any other room that is listed for it is stale. */
  async createRoom(options: RoomOptions): Promise<IRoomCache> {
    for (const { roomId } of await this.#listingsOf(options.world)) await matchMaker.driver.remove(roomId);
    const listing = await matchMaker.handleCreateRoom(ROOM_NAME, options);
    await matchMaker.driver.update(listing, { $set: { publicAddress: this.#publicAddress ?? this.listeningAt } });
    return listing;
  }

  async closeRoom({ roomId }: IRoomCache): Promise<void> {
    await matchMaker.getLocalRoomById(roomId)?.disconnect();
  }

  /** The room that another process has for a world. That process may have died. */
  async roomElsewhere(world: string): Promise<IRoomCache | undefined> {
    const listings = await this.#listingsOf(world);
    return listings.find(({ processId }) => processId !== matchMaker.processId);
  }

  /** It gives nothing if the room has gone or does not answer, and rejects with `Refused` if the world says no. */
  async reserve(room: IRoomCache, visitor: Visitor, build: string | undefined): Promise<Ticket | undefined> {
    const isHere = room.processId === matchMaker.processId;
    if (isHere && !matchMaker.getLocalRoomById(room.roomId)) return undefined;
    const claim: SeatClaim = { sessionId: randomBytes(16).toString('hex'), visitor };
    let refusal: Ending | undefined;
    try {
      refusal = await matchMaker.remoteRoomCall<WorldRoom>(room.roomId, 'refusalOf', [visitor, build]);
      if (!refusal) await matchMaker.reserveSeatFor(room, {}, claim);
    } catch {
      // This clears away all of a dead process's rooms, so that nobody else waits for them.
      if (!isHere) void matchMaker.healthCheckProcessId(room.processId);
      return undefined;
    }
    if (refusal?.code === 'dropped') return undefined;
    if (refusal) throw new Refused(refusal);
    const seat = { name: ROOM_NAME, sessionId: claim.sessionId, roomId: room.roomId, processId: room.processId };
    return { seat, server: isHere ? this.#publicAddress : room.publicAddress };
  }

  async close(): Promise<void> {
    // If Redis is out of reach, the other processes clear away what this one leaves there.
    await within(GOODBYE_MS, matchMaker.gracefullyShutdown(), () => new Error('late')).catch(() => {});
    matchMaker.presence.shutdown();
    isInUse = false;
  }

  #listingsOf(world: string): Promise<IRoomCache[]> {
    return matchMaker.query({ name: ROOM_NAME, world });
  }
}
