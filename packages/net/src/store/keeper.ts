import { type MapChanges, type MapToken, messageOf } from '@gable/core';
import type { WorldRecord } from '../authority/record.ts';
import { type OpenWorld, WorldLost } from './store.ts';

/** The running world that a keeper saves. */
export interface KeptSource {
  /** The checkpoint's change sets, with the session. */
  changesSince(token?: MapToken): MapChanges;
  /** Brings the checkpoint up to date. If it rejects, the checkpoint is saved as it is. */
  gather(): Promise<void>;
  record(): WorldRecord;
  /** Gives another value once the map has been replaced by another world's. The one before is then set aside. */
  world?(): unknown;
}

/** What a keeper tells its owner. */
export interface KeeperEvents {
  /** A save has failed, and will be tried again. It is not called again while saves go on failing for the same reason. */
  failed(error: Error): void;
  /** A save has worked after a failure, and everything is stored. */
  recovered?(): void;
  /** Another process has the world, or the store is closed. The keeper has stopped. */
  lost(): void;
}

const SAVE_EVERY_MS = 1000;
/** A timed save waits no longer than this for the worker, which may be busy or hung. */
const LONGEST_GATHER_MS = 400;

const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Saves a running world once a second, by change sets. */
export class WorldKeeper {
  readonly #open: OpenWorld;
  readonly #source: KeptSource;
  readonly #events: KeeperEvents;
  readonly #timer: NodeJS.Timeout;
  #token: MapToken | undefined;
  #world: unknown;
  #gathering: Promise<void> | undefined;
  #saving: Promise<void> = Promise.resolve();
  /** The save that waits for its turn, which all who ask meanwhile share. */
  #nextSave: Promise<void> | undefined;
  #closing: Promise<void> | undefined;
  /** The message of the failure that has been reported, for as long as saves fail. */
  #failure: string | undefined;
  #isLost = false;

  constructor(open: OpenWorld, source: KeptSource, events: KeeperEvents) {
    this.#open = open;
    this.#source = source;
    this.#events = events;
    this.#world = source.world?.();
    this.#timer = setInterval(() => void this.#saveOnTime(), SAVE_EVERY_MS).unref();
    open.onLost(() => this.#lose());
  }

  /** Resolves once all that has happened so far is stored. If it rejects, the keeper still goes on trying. */
  async flush(): Promise<void> {
    if (!this.#closing) await this.#gather();
    // The last save may have begun meanwhile, and it has everything.
    await (this.#closing ?? this.#save());
    if (this.#isLost) throw new WorldLost(this.#open.record.id);
  }

  /**
   * Saves for the last time, and releases the world. It tries until that works or the world is lost, so it never rejects
   * and may take long. Closing the store ends the wait.
   */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    clearInterval(this.#timer);
    if (!this.#isLost) await this.#gather();
    while (!this.#isLost) {
      if (await this.#trySave()) break;
      if (!this.#isLost) await sleep(SAVE_EVERY_MS);
    }
    await this.#open.release();
  }

  async #saveOnTime(): Promise<void> {
    if (this.#nextSave) return;
    if (!this.#gathering) {
      this.#gathering = this.#gather().finally(() => {
        this.#gathering = undefined;
      });
      await Promise.race([this.#gathering, sleep(LONGEST_GATHER_MS)]);
    }
    if (!this.#closing) await this.#trySave();
  }

  async #gather(): Promise<void> {
    try {
      await this.#source.gather();
    } catch {
      // The worker has gone, so the checkpoint holds all that there is.
    }
  }

  /** A failure has been reported already. */
  #trySave(): Promise<boolean> {
    return this.#save().then(
      () => true,
      () => false,
    );
  }

  #save(): Promise<void> {
    this.#nextSave ??= this.#saving.then(() => {
      this.#nextSave = undefined;
      return this.#write();
    });
    this.#saving = this.#nextSave.catch(() => {});
    return this.#nextSave;
  }

  async #write(): Promise<void> {
    try {
      const world = this.#source.world?.();
      if (world !== this.#world) this.#open.setAside();
      this.#world = world;
      const changes = this.#source.changesSince(this.#token);
      await this.#open.write(changes, this.#source.record());
      this.#token = changes.token;
    } catch (error) {
      this.#report(error);
      throw error;
    }
    if (this.#failure === undefined) return;
    this.#failure = undefined;
    this.#events.recovered?.();
  }

  #report(error: unknown): void {
    const message = messageOf(error);
    if (error instanceof WorldLost) {
      this.#lose();
    } else if (message !== this.#failure) {
      this.#failure = message;
      this.#events.failed(error instanceof Error ? error : new Error(message));
    }
  }

  #lose(): void {
    if (this.#isLost) return;
    this.#isLost = true;
    clearInterval(this.#timer);
    this.#events.lost();
  }
}
