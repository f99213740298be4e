import { type Client, ClientState, CloseCode, Room } from '@colyseus/core';
import type { Ending } from '../api.ts';
import type { Visitor } from '../authority/record.ts';
import { BEAT_MS, MESSAGE } from '../socket/terms.ts';
import { type ChannelSetting, ClientChannel } from './client-channel.ts';
import type { RunningWorld } from './running-world.ts';

export const ROOM_NAME = 'gable';

export interface RoomOptions {
  /** The world's id, by which other processes find the room. */
  readonly world: string;
  readonly running: RunningWorld;
  readonly setting: ChannelSetting;
}

/** What a seat is reserved with. Colyseus takes the seat's id from it. */
export interface SeatClaim {
  readonly sessionId: string;
  readonly visitor: Visitor;
}

/** Joins the sockets of a world's players to it. When the room has been disposed of, the world is put away. */
export class WorldRoom extends Room {
  /** There is no state to patch, so this only moves the room's clock. */
  override patchRate = BEAT_MS / 4;
  /** The world has its own, finer limits. This leaves room for the pieces of the largest upload. */
  override maxMessagesPerSecond = 5000;
  readonly #channels = new Map<Client, ClientChannel>();
  #options!: RoomOptions;

  override onCreate(options: RoomOptions): void {
    this.#options = options;
    for (const type of [MESSAGE.lastPiece, MESSAGE.piece, MESSAGE.beat])
      this.onMessageBytes(type, (client, bytes: Uint8Array) => this.#receive(client, type, bytes));
    this.clock.setInterval(() => {
      for (const channel of this.#channels.values()) channel.beat();
    }, BEAT_MS);
    // Colyseus waits a second, and for the seats that it has reserved, so a join that is under way keeps the world open.
    options.running.onEmptied = () => {
      this.autoDispose = true;
    };
  }

  /** Other processes call this too. `build` is the id of the caller's. */
  refusalOf(visitor: Visitor, build: string | undefined): Ending | undefined {
    return this.#options.running.refusalOf(visitor, build);
  }

  override onJoin(client: Client, _options: unknown, { visitor }: SeatClaim): void {
    const { running, setting } = this.#options;
    const channel = new ClientChannel(client, setting, (ready) => {
      const listener = running.admit(visitor, ready);
      // The world keeps the place of a player who has dropped, when the room has no client for them.
      this.autoDispose = running.population === 0;
      return listener;
    });
    this.#channels.set(client, channel);
  }

  override onLeave(client: Client, code?: number): void {
    this.#channels.get(client)?.left(code === CloseCode.CONSENTED);
    this.#channels.delete(client);
  }

  override onDispose(): Promise<void> {
    return this.#options.running.close();
  }

  #receive(client: Client, type: number, bytes: Uint8Array): void {
    if (client.state === ClientState.JOINED) this.#channels.get(client)?.receive(type, bytes);
  }
}
