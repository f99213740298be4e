/** Makes worlds, and finds or opens the room of each. The store's lease decides which process runs a world. */
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { IRoomCache } from '@colyseus/core';
import { type GableMap } from '@gable/core';
import type { SupervisorOptions } from '@gable/core/host';
import type { Ending, WorldAddress } from '../api.ts';
import { type Visitor, type WorldRecord, newRecord } from '../authority/record.ts';
import { cleanName } from '../authority/text.ts';
import { MAIN_WORLD } from '../protocol.ts';
import type { ServerLimits } from '../server-config.ts';
import { Refused, type Ticket } from '../socket/terms.ts';
import { WorldBusy, WorldExists, type WorldStore } from '../store/store.ts';
import type { ChannelSetting } from './client-channel.ts';
import { describe } from './log.ts';
import type { Matchmaking } from './matchmaking.ts';
import { RunningWorld } from './running-world.ts';
import { within } from './within.ts';

export interface WorldsOptions {
  readonly game: SupervisorOptions;
  readonly firstMap: () => Promise<GableMap>;
  readonly store: WorldStore;
  readonly matchmaking: Matchmaking;
  readonly limits: ServerLimits;
  readonly setting: ChannelSetting;
}

interface Opened {
  readonly running: RunningWorld;
  readonly room: IRoomCache;
}

/** It is longer than a dead process's lease can last, and shorter than a client or a proxy waits. */
const PATIENCE_MS = 30_000;
const RETRY_MS = 100;
const LONGEST_ID = 64;
/** 96 bits, which nobody can guess. */
const ID_BYTES = 12;

const SHUTTING_DOWN: Ending = { code: 'dropped', text: 'The server is shutting down.' };
const NEW_CODE: Ending = { code: 'dropped', text: "The server is taking up the game's new code." };
const UNAVAILABLE: Ending = { code: 'dropped', text: 'The server cannot open that world just now. Try again.' };
const UNKNOWN: Ending = { code: 'unknown', text: 'This server has no such world. Check the link.' };
const BROKEN: Ending = { code: 'failed', text: 'The server cannot open that world. Its log says why.' };
const TOO_MANY_OPEN: Ending = {
  code: 'full',
  text: 'The server is running as many worlds as it can. Try again later.',
};
const TOO_MANY_FROM_THERE: Ending = {
  code: 'full',
  text: 'Too many worlds have been opened from your address. Leave one first.',
};
const TOO_MANY: Ending = { code: 'full', text: 'The server holds as many worlds as it may.' };

export class Worlds {
  readonly #options: WorldsOptions;
  /** From when a world begins to open until it has been put away. It gives nothing if another process has the world. */
  readonly #here = new Map<string, Promise<Opened | undefined>>();
  /** The address that each of those counts against. */
  readonly #openers = new Map<string, string>();
  readonly #running = new Set<RunningWorld>();
  #game: SupervisorOptions;
  #creating: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(options: WorldsOptions) {
    this.#options = options;
    this.#game = options.game;
  }

  /** The id of the build that new worlds run. */
  get build(): string | undefined {
    return this.#game.build?.id;
  }

  /** What this process runs. */
  get counts(): { worlds: number; players: number } {
    const players = [...this.#running].reduce((sum, { population }) => sum + population, 0);
    return { worlds: this.#running.size, players };
  }

  async create(name: string, { identity }: Visitor): Promise<WorldAddress> {
    const record = newRecord({ id: randomBytes(ID_BYTES).toString('hex'), name, owner: identity });
    await this.#store(record);
    return { id: record.id, name: record.name };
  }

  /** Reserves a seat in a world, which is opened in this process unless another runs it. It rejects with `Refused`. */
  async ticketFor(id: string, visitor: Visitor): Promise<Ticket> {
    if (id === '' || id !== cleanName(id, LONGEST_ID)) throw new Refused(UNKNOWN);
    const deadline = performance.now() + PATIENCE_MS;
    const seeking = async () => {
      while (performance.now() < deadline) {
        const room = await this.#roomOf(id, visitor);
        const ticket = room && (await this.#options.matchmaking.reserve(room, visitor, this.build));
        if (ticket) return ticket;
        // The world is being put away, another process is opening it, or a dead one's lease has yet to run out.
        await sleep(RETRY_MS);
      }
      throw new Refused(UNAVAILABLE);
    };
    return within(PATIENCE_MS, seeking(), () => new Refused(UNAVAILABLE));
  }

  /** Saves and closes the open worlds. Their players come back by themselves, and find them running the new code. */
  replaceGame(game: SupervisorOptions): Promise<void> {
    this.#game = game;
    return this.#closeAll(NEW_CODE);
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#closeAll(SHUTTING_DOWN);
  }

  async #closeAll(ending: Ending): Promise<void> {
    const closings = [...this.#here.values()].map(async (opening) => {
      const opened = await opening.catch(() => undefined);
      await opened?.running.close(ending);
    });
    await Promise.all(closings);
  }

  /** `main`, and any world for the key, is made if it is missing, and opened however many are open. */
  async #roomOf(id: string, { hasKey, address }: Visitor): Promise<IRoomCache | undefined> {
    const { store, matchmaking } = this.#options;
    const privileged = hasKey || id === MAIN_WORLD;
    if (!this.#here.has(id) && !(await store.has(id))) {
      if (!privileged) throw new Refused(UNKNOWN);
      await this.#store(newRecord({ id, owner: null }));
    }
    if (this.#isClosed) throw new Refused(SHUTTING_DOWN);
    const refusal = privileged ? undefined : this.#refusalToOpen(address);
    const opening = this.#here.get(id) ?? (refusal ? undefined : this.#begin(id, privileged ? undefined : address));
    const room = (await opening)?.room ?? (await matchmaking.roomElsewhere(id));
    if (!room && !opening) throw new Refused(refusal!);
    return room;
  }

  #refusalToOpen(address: string | undefined): Ending | undefined {
    const { limits } = this.#options;
    if (this.#here.size >= limits.openWorlds) return TOO_MANY_OPEN;
    const theirs = [...this.#openers.values()].filter((opener) => opener === address);
    return address && theirs.length >= limits.openWorldsPerAddress ? TOO_MANY_FROM_THERE : undefined;
  }

  #begin(id: string, opener: string | undefined): Promise<Opened | undefined> {
    if (opener) this.#openers.set(id, opener);
    const opening = this.#open(id);
    this.#here.set(id, opening);
    void this.#forgetOnceClosed(id, opening);
    return opening;
  }

  async #forgetOnceClosed(id: string, opening: Promise<Opened | undefined>): Promise<void> {
    const opened = await opening.catch(() => undefined);
    if (opened) {
      this.#running.add(opened.running);
      await opened.running.closed;
      this.#running.delete(opened.running);
      void this.#options.matchmaking.closeRoom(opened.room);
    }
    this.#here.delete(id);
    this.#openers.delete(id);
  }

  async #open(id: string): Promise<Opened | undefined> {
    const { store, matchmaking, limits, setting } = this.#options;
    let running: RunningWorld | undefined;
    try {
      const stored = await store.open(id);
      if (!stored) throw new Refused(UNKNOWN);
      running = await RunningWorld.start(stored, { game: this.#game, limits, log: setting.log });
      return { running, room: await matchmaking.createRoom({ world: id, running, setting }) };
    } catch (error) {
      if (error instanceof WorldBusy) return undefined;
      if (error instanceof Refused) throw error;
      setting.log(`World ${JSON.stringify(id)}: It cannot be opened. ${describe(error)}`);
      await running?.close();
      throw new Refused(BROKEN);
    }
  }

  /** Worlds are stored one at a time, so that many requests at once cannot get past the limit. */
  #store(record: WorldRecord): Promise<void> {
    const { store, firstMap, limits, setting } = this.#options;
    const storing = this.#creating.then(async () => {
      if (await store.has(record.id)) return;
      if (record.id !== MAIN_WORLD && (await store.count()) >= limits.worlds) throw new Refused(TOO_MANY);
      try {
        await store.create(record, await firstMap());
      } catch (error) {
        if (error instanceof WorldExists) return;
        setting.log(`World ${JSON.stringify(record.id)}: It cannot be made. ${describe(error)}`);
        throw new Refused({ code: 'failed', text: 'The server cannot make a world. Its log says why.' });
      }
    });
    this.#creating = storing.catch(() => {});
    return storing;
  }
}
