import { Cancelled, type GableMap, GableError, writeMap } from '@gable/core';
import type { net } from '@gable/net';
import type { Context } from './context.ts';
import type { NamedWorld, SavedWorld } from './contract.ts';
import { type Library, causeOf, nameOfFile } from './library.ts';
import { attempt } from './notices.ts';
import type { Opener } from './opener.ts';
import type { Saver } from './saver.ts';
import { originOf } from './summary.ts';

export const ON_A_SERVER = 'You are in a world that a server keeps. Leave it to play one of your own.';

/** What a player can do with the library. One thing is done at a time, each after what has been edited is saved. */
export class Operations {
  readonly #ctx: Context;
  readonly #library: Library;
  readonly #saver: Saver;
  readonly #opener: Opener;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(ctx: Context, library: Library, saver: Saver, opener: Opener) {
    this.#ctx = ctx;
    this.#library = library;
    this.#saver = saver;
    this.#opener = opener;
  }

  /** A screen lists the worlds after each save. If that saved the clock again, the two would never end. */
  list = (): Promise<SavedWorld[]> =>
    this.#inTurn(
      'The worlds cannot be listed',
      () => this.#library.list(),
      () => this.#saver.saveNews(),
    );

  save = (): Promise<NamedWorld> =>
    this.#inTurn('The world cannot be saved', async () => {
      const { keeper } = this.#saver;
      if (!keeper) throw new GableError('No world is open yet.');
      if (keeper.world?.online) throw new GableError('This world is on a server, which saves it.');
      keeper.wanted = true;
      await this.#saver.save(keeper, true);
      return keeper.kept!;
    });

  open = (id: string): Promise<void> =>
    this.#inTurn('The world cannot be opened', () => this.#whenAlone(() => this.#opener.open(id)));

  takeOver = (id: string): Promise<void> =>
    this.#inTurn('The world cannot be opened', () => this.#whenAlone(() => this.#opener.open(id, true)));

  startAfresh = (): Promise<void> =>
    this.#whenAlone(() => this.#ctx.map.open(this.#ctx.map.configured, { play: true }));

  /** A world that cannot be listed or opened must not keep a new one from being made. */
  resume = async (map: GableMap): Promise<void> => {
    const origin = originOf(map);
    const afresh = () => this.#ctx.map.open(map, { play: true });
    // The library has no say in a world on a server.
    if (this.#ctx.map.world.online) return afresh();
    const played = await this.#inTurn('', () => this.#library.played()).catch(() => []);
    const kept = origin && played.find((entry) => entry.origin === origin);
    if (!kept) return afresh();
    try {
      await this.open(kept.id);
    } catch (error) {
      if (!(error instanceof GableError)) throw error;
      this.#ctx.notify({ level: 'warning', text: error.message });
      return afresh();
    }
    this.#ctx.notify({
      text: `"${kept.name}" is as you left it.`,
      actions: [{ label: 'Start afresh', run: () => attempt(this.#ctx, () => this.#whenAlone(afresh)) }],
    });
  };

  duplicate = (id: string, serial?: number): Promise<NamedWorld> =>
    this.#change('The world cannot be copied', async () => {
      const entry = await this.#library.entry(id);
      const reading = await this.#library.read(id, serial);
      const { head, origin, problem } = reading.summary ?? {};
      const name = serial === undefined ? `${entry.name} copy` : `${entry.name}, earlier`;
      const notes = entry.picture ? { picture: entry.picture } : {};
      this.#opener.warnOfDamage(entry, reading.damage);
      return this.#library.add(name, reading.rows, { head, origin, problem, notes });
    });

  rename = (id: string, name: string): Promise<void> =>
    this.#change('The world cannot be renamed', async () => {
      const given = await this.#library.rename(id, name);
      for (const keeper of this.#saver.all) {
        if (keeper.writer?.id === id) keeper.name = given;
        if (keeper.elsewhere?.id === id) keeper.elsewhere = { id, name: given };
      }
    });

  delete = (id: string): Promise<void> =>
    this.#change('The world cannot be deleted', async () => {
      const saver = this.#saver;
      const { name } = await this.#library.entry(id);
      if (!(await saver.tabs.own(id))) throw new GableError(`"${name}" is open in another tab. Close it there first.`);
      const keeper = saver.keeperOf(id);
      const isOpen = keeper !== undefined && keeper === saver.keeper;
      try {
        await this.#library.storage.remove(id);
      } finally {
        if (!keeper) saver.tabs.release(id);
      }
      if (keeper) saver.forget(keeper);
      saver.tabs.release(id);
      if (isOpen) await this.startAfresh();
      // There may now be room for what could not be saved.
      await saver.saveAll();
    });

  export = (id: string): Promise<string | Uint8Array> =>
    this.#inTurn('The world cannot be read', async () => {
      const own = this.#saver.keeperOf(id);
      if (own) return writeMap(own.parts.toMap());
      const entry = await this.#library.entry(id);
      const reading = await this.#library.read(id);
      this.#opener.warnOfDamage(entry, reading.damage);
      return reading.file ?? writeMap(reading.decode().map);
    });

  import = (fileName: string, bytes: Uint8Array): Promise<NamedWorld> =>
    this.#change('The file cannot be imported', async () => {
      const map = await this.#ctx.map.decode(fileName, bytes);
      const contents = new TextEncoder().encode(writeMap(map));
      await this.#library.list();
      return this.#library.addFile(nameOfFile(fileName), contents, { origin: originOf(map) });
    });

  /** On a server, to open a map would replace the world for everyone. */
  async #whenAlone(open: () => Promise<void>): Promise<void> {
    const network = this.#ctx.find<typeof net>('net')?.service;
    const hasLeft = network?.state === 'alone';
    if (this.#ctx.map.world.online && !hasLeft) throw new GableError(ON_A_SERVER);
    return open();
  }

  async #change<T>(failure: string, work: () => Promise<T>): Promise<T> {
    const result = await this.#inTurn(failure, work);
    this.#saver.changed.call();
    return result;
  }

  /** `failure` begins the message for a fault of the storage. */
  #inTurn<T>(failure: string, work: () => Promise<T>, saveFirst = () => this.#saver.saveAll()): Promise<T> {
    const run = async () => {
      // What was acknowledged can be saved even after the simulation has stopped for good.
      await this.#ctx.clock.settle().catch(() => {});
      await saveFirst();
      try {
        return await work();
      } catch (error) {
        if (error instanceof GableError || error instanceof Cancelled) throw error;
        throw new GableError(`${failure}, because ${causeOf(error, this.#library.storage)}.`, { cause: error });
      }
    };
    const result = this.#turn.then(run);
    this.#turn = result.catch(() => {});
    return result;
  }
}
