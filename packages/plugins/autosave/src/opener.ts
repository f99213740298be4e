import { type GableMap, GableError, messageOf } from '@gable/core';
import type { Context } from './context.ts';
import type { NamedWorld } from './contract.ts';
import { Keeper } from './keeper.ts';
import type { Entry, Library } from './library.ts';
import type { Saver } from './saver.ts';
import { randomName } from './storage.ts';
import { Writer } from './writer.ts';

/** Brings kept worlds from the library into play. */
export class Opener {
  readonly #ctx: Context;
  readonly #library: Library;
  readonly #saver: Saver;

  constructor(ctx: Context, library: Library, saver: Saver) {
    this.#ctx = ctx;
    this.#library = library;
    this.#saver = saver;
  }

  /** With `takeOver`, another tab that owns the world must give it up. */
  async open(id: string, takeOver = false): Promise<void> {
    const saver = this.#saver;
    const own = saver.keeperOf(id);
    if (own && own === saver.keeper) return;
    // A world that could not be saved is newer here than in the storage.
    if (own) saver.coming = own;
    const map = own ? own.parts.toMap() : await this.load(await this.#library.entry(id), takeOver);
    await this.#ctx.map.open(map, { play: true });
  }

  /** Returns a kept world's map, which must be the next to be opened. */
  async load(entry: Entry, takeOver = false): Promise<GableMap> {
    const { tabs } = this.#saver;
    if (takeOver) await tabs.takeOver(entry.id);
    const isOurs = await tabs.own(entry.id);
    try {
      return await this.#read(entry, isOurs);
    } catch (error) {
      tabs.release(entry.id);
      if (!(error instanceof GableError)) throw error;
      throw new GableError(`Cannot open "${entry.name}". ${messageOf(error).replace(/^Cannot open it\. /, '')}`);
    }
  }

  warnOfDamage({ name }: NamedWorld, damage: string | undefined): void {
    if (!damage) return;
    this.#ctx.notify({ level: 'warning', text: `"${name}" was damaged. ${damage} The rest is as you left it.` });
  }

  async #read(entry: Entry, isOurs: boolean): Promise<GableMap> {
    const { id, name, origin, picture } = entry;
    const { storage } = this.#library;
    const token = randomName();
    // A full storage must still let its worlds be opened. The first save then says what is wrong.
    if (isOurs) await storage.claim(id, token).catch(() => {});
    const reading = await this.#library.read(id);
    const { map, parts } = reading.decode();
    this.#ctx.map.check('it', map);
    this.warnOfDamage(entry, reading.damage);

    const keeper = new Keeper(parts);
    keeper.name = name;
    keeper.hasStoredPicture = picture !== undefined;
    if (isOurs) {
      keeper.writer = new Writer(id, token, parts, origin, reading);
      // If the claim has failed, the first write makes up for it.
      keeper.writer.note({ owner: token });
      await storage.write(id, { notes: { playedAt: Date.now() } }).catch(() => {});
    } else {
      keeper.elsewhere = { id, name };
    }
    this.#saver.coming = keeper;
    return map;
  }
}
