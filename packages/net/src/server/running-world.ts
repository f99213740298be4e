import { messageOf } from '@gable/core';
import type { SupervisorOptions } from '@gable/core/host';
import type { Ending } from '../api.ts';
import { HostedWorld } from '../authority/hosted-world.ts';
import type { Visitor, WorldLimits } from '../authority/record.ts';
import type { Channel, ChannelListener } from '../protocol.ts';
import { WorldKeeper } from '../store/keeper.ts';
import type { OpenWorld } from '../store/store.ts';
import { type Log, describe } from './log.ts';

export interface RunningOptions {
  readonly game: SupervisorOptions;
  readonly limits: WorldLimits;
  readonly log: Log;
}

const PUT_AWAY: Ending = { code: 'dropped', text: 'The world has been closed.' };
const MOVED: Ending = { code: 'dropped', text: 'The world has moved to another server.' };
const STOPPED: Ending = { code: 'failed', text: 'The world has stopped because of an error. It has been saved.' };
const OTHER_BUILD: Ending = { code: 'dropped', text: 'The world is still open in another version of the game.' };

/** A world that runs in this process, and is saved while it does. */
export class RunningWorld {
  /** Resolves when the world has been saved for the last time, and may be opened again. */
  readonly closed: Promise<void>;
  /** Nobody is in the world, and no place is kept. */
  onEmptied = (): void => {};
  readonly #log: Log;
  readonly #build: string | undefined;
  #hosted!: HostedWorld;
  #keeper: WorldKeeper | undefined;
  #ending: Ending | undefined;
  #markClosed!: () => void;

  /** It takes over the lease, and releases it if the world cannot be started. */
  static async start(stored: OpenWorld, options: RunningOptions): Promise<RunningWorld> {
    const running = new RunningWorld(stored.record.id, options);
    try {
      await running.#start(stored, options);
    } catch (error) {
      await stored.release();
      throw error;
    }
    return running;
  }

  private constructor(id: string, { game, log }: RunningOptions) {
    this.#log = (text) => log(`World ${JSON.stringify(id)}: ${text}`);
    this.#build = game.build?.id;
    this.closed = new Promise((resolve) => {
      this.#markClosed = resolve;
    });
  }

  get population(): number {
    return this.#hosted.population;
  }

  get isClosing(): boolean {
    return this.#ending !== undefined;
  }

  refusalOf(visitor: Visitor, build: string | undefined): Ending | undefined {
    if (this.#ending) return PUT_AWAY;
    return build === this.#build ? this.#hosted.refusalOf(visitor) : OTHER_BUILD;
  }

  admit(visitor: Visitor, channel: Channel): ChannelListener {
    if (!this.#ending) return this.#hosted.admit(visitor, channel);
    channel.close(this.#ending);
    return { received() {}, closed() {} };
  }

  /** Puts the players out, ends the thread and saves. It never rejects. */
  close(ending = PUT_AWAY): Promise<void> {
    if (!this.#ending) {
      this.#ending = ending;
      void this.#close(ending).then(this.#markClosed);
    }
    return this.closed;
  }

  async #start(stored: OpenWorld, { game, limits }: RunningOptions): Promise<void> {
    const hosted = await HostedWorld.open({
      game,
      limits,
      map: stored.map,
      record: stored.record,
      log: this.#log,
      flush: () => this.#keeper!.flush(),
      emptied: () => this.onEmptied(),
      ended: (error) => this.#stopped(error),
    });
    const source = {
      changesSince: (token) => hosted.supervisor.worlds.checkpoint.changesSince(token, true),
      gather: () => hosted.gather(),
      record: () => hosted.record,
      world: () => hosted.supervisor.worlds.current,
    } satisfies ConstructorParameters<typeof WorldKeeper>[1];
    this.#hosted = hosted;
    this.#keeper = new WorldKeeper(stored, source, {
      failed: (error) => this.#log(`It cannot be saved, and the server keeps trying. ${messageOf(error)}`),
      recovered: () => this.#log('It is being saved again.'),
      lost: () => this.#lost(),
    });
    hosted.run();
  }

  #stopped(error: unknown): void {
    // While the world is starting, the error reaches whoever waits for that.
    if (!this.#keeper) return;
    this.#log(`It has stopped. ${describe(error)}`);
    void this.close(STOPPED);
  }

  #lost(): void {
    this.#log('This process no longer holds it. What it had not saved is lost.');
    void this.close(MOVED);
  }

  async #close(ending: Ending): Promise<void> {
    try {
      await this.#hosted.close(ending);
    } catch (error) {
      this.#log(`It did not close in good order. ${describe(error)}`);
    }
    await this.#keeper!.close();
  }
}
