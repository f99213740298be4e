import { GableError, type GableMap, type Senders, messageOf } from '@gable/core';
import { ON_SERVER, type Supervisor, type World, checkMap, newWorld, writeRecording } from '@gable/core/host';
import type { Order } from '../protocol.ts';
import type { Chat } from './chat.ts';
import type { Figures } from './figures.ts';
import { WELCOME_RATE } from './limits.ts';
import { isAmong, only } from './roles.ts';
import type { Rounds } from './rounds.ts';
import type { Seat } from './seat.ts';
import type { Seats } from './seats.ts';

type Of<Kind extends Order['kind']> = Extract<Order, { kind: Kind }>;

/** Who may give each order, and how a refusal names it. `costly` ones take the whole map, or restart the world. */
const ORDERS: Record<Order['kind'], { from: Senders; what: string; costly?: true }> = {
  ping: { from: 'anyone', what: 'ping' },
  welcome: { from: 'anyone', what: 'ask for the world again' },
  chat: { from: 'anyone', what: 'chat' },
  release: { from: 'anyone', what: 'let time go on' },
  fetch: { from: 'editors', what: 'fetch the whole world', costly: true },
  flush: { from: 'hosts', what: 'have the world saved' },
  profile: { from: 'hosts', what: "see the server's figures" },
  'start-recording': { from: 'hosts', what: 'record the world', costly: true },
  'stop-recording': { from: 'hosts', what: 'record the world', costly: true },
  role: { from: 'hosts', what: 'give roles' },
  remove: { from: 'hosts', what: 'remove a player' },
  ban: { from: 'hosts', what: 'ban a player' },
  unban: { from: 'hosts', what: 'lift a ban' },
  lock: { from: 'hosts', what: 'lock or unlock the world' },
  open: { from: 'hosts', what: 'replace the world', costly: true },
  options: { from: 'hosts', what: "change the world's options" },
  'drop-overrides': { from: 'hosts', what: "change the world's options" },
  switch: { from: 'hosts', what: 'switch plugins' },
};

export interface OrderParts {
  readonly supervisor: Supervisor;
  readonly seats: Seats;
  readonly rounds: Rounds;
  readonly chat: Chat;
  readonly figures: Figures;
  flush(): Promise<void>;
  /** A player is to be welcomed, which takes a round. */
  wake(): void;
}

export const serverWorld = (play: boolean): World => ({ ...newWorld({ play }), place: ON_SERVER });

/** Carries out what players ask of the world itself. An order's effects reach a player before its answer does. */
export class Orders {
  readonly #parts: OrderParts;

  constructor(parts: OrderParts) {
    this.#parts = parts;
  }

  /** It never rejects. */
  async take(seat: Seat, id: number, order: Order): Promise<void> {
    const { seats } = this.#parts;
    const { session } = seat;
    try {
      this.#checkAllowed(seat, order);
      const value = await this.#carryOut(seat, order);
      if (seat.session === session) seats.send(seat, { kind: 'answer', id, value });
    } catch (error) {
      if (seat.session !== session) return;
      seats.send(seat, { kind: 'refusal', id, text: messageOf(error) });
      seats.refuse(seat, undefined);
    }
  }

  #checkAllowed({ role, allowances, quota }: Seat, order: Order): void {
    const { from, what, costly } = ORDERS[order.kind];
    if (!isAmong(role, from)) throw new GableError(`${only(from)} may ${what}.`);
    if (order.kind === 'fetch' && order.hold && role !== 'host') throw new GableError('Only a host may stop time.');
    const isInTime =
      allowances.take('orders', quota.orders) &&
      (!costly || allowances.take('costly orders', quota.costlyOrders)) &&
      (order.kind !== 'welcome' || allowances.take('welcomes', WELCOME_RATE));
    if (!isInTime) throw new GableError(`You cannot ${what} so often. Wait a few seconds.`);
  }

  /** Returns the answer, or a promise of it. */
  #carryOut(seat: Seat, order: Order): unknown {
    const { supervisor, seats, rounds, chat, figures } = this.#parts;
    switch (order.kind) {
      case 'ping':
        return undefined;
      case 'chat':
        return seats.broadcast({ kind: 'chat', line: chat.add(seat, order.text) });
      case 'profile':
        return figures.read();
      case 'release':
        return rounds.release(seat);
      case 'welcome':
        seat.interrupt('again');
        return this.#parts.wake();
      case 'flush':
        return this.#flush(seat);
      case 'fetch':
        return this.#fetch(seat, order);
      case 'open':
        return this.#open(seat, order);
      case 'start-recording':
        return this.#startRecording();
      case 'stop-recording':
        return this.#stopRecording(seat);
      case 'role':
        return this.#inTurn(seat, () => seats.setRole(order.player, order.role));
      case 'remove':
        return this.#inTurn(seat, () => seats.remove(seat, order.player));
      case 'ban':
        return this.#inTurn(seat, () => seats.ban(seat, order.player));
      case 'unban':
        return this.#inTurn(seat, () => seats.unban(order.player));
      case 'lock':
        return this.#inTurn(seat, () => seats.setLocked(order.locked));
      case 'options':
        return this.#inTurn(seat, () => supervisor.setOptions(order.plugin, order.values, order.where));
      case 'drop-overrides':
        return this.#inTurn(seat, () => supervisor.dropOverrides(order.plugin, order.names));
      case 'switch':
        return this.#inTurn(seat, () => supervisor.switches.set(order.plugin, order.on));
    }
  }

  /** Does `work` between two rounds, after the commands and requests that the player sent before, and tells everyone. */
  #inTurn<T>(seat: Seat, work: () => T | Promise<T>): Promise<T> {
    const { supervisor, rounds } = this.#parts;
    const { role, session } = seat;
    session?.queue.hurry();
    return supervisor.pacer.exclusively(async () => {
      // Of two hosts who put each other out at once, only the first has their way.
      if (!isAmong(seat.role, role === 'host' ? 'hosts' : 'editors') || seat.session !== session) {
        throw new GableError('Your role changed before it could be done.');
      }
      await rounds.advance(0);
      const result = await work();
      await supervisor.pacer.drain();
      rounds.tell();
      return result;
    });
  }

  async #flush(seat: Seat): Promise<void> {
    await this.#inTurn(seat, () => this.#parts.supervisor.pacer.gather());
    await this.#parts.flush();
  }

  #fetch(seat: Seat, { session, hold }: Of<'fetch'>): Promise<GableMap> {
    const { supervisor, rounds } = this.#parts;
    return this.#inTurn(seat, async () => {
      if (hold) rounds.hold(seat);
      await supervisor.pacer.gather();
      return supervisor.worlds.checkpoint.snapshot(session);
    });
  }

  #open(seat: Seat, { map, play, level }: Of<'open'>): Promise<void> {
    const { supervisor, seats, rounds } = this.#parts;
    return this.#inTurn(seat, async () => {
      const wouldOverwrite = level && !rounds.isHeldFor(seat);
      if (wouldOverwrite) throw new GableError('The next level came too late: the world has gone on meanwhile.');
      rounds.release(seat);
      // Opening a map does not look into its other levels, and a damaged one would keep the world from being saved.
      if (map.levels instanceof Map) for (const other of map.levels.values()) checkMap(other);
      supervisor.open(map, level ? supervisor.worlds.current : serverWorld(play));
      rounds.release();
      rounds.play = play;
      for (const other of seats.all) other.interrupt(level ? 'level' : 'world');
    });
  }

  async #startRecording(): Promise<void> {
    const { supervisor, rounds } = this.#parts;
    await supervisor.recordings.start();
    await rounds.run(0);
  }

  #stopRecording(seat: Seat): Promise<string> {
    const { recordings } = this.#parts.supervisor;
    return this.#inTurn(seat, () => {
      const recording = recordings.stop();
      if (!recording) throw new GableError('The server is not recording this world.');
      recordings.forget();
      return writeRecording(recording);
    });
  }
}
