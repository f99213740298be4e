import { Hooks, Transform, type WorldInfo } from '@gable/core';
import type { Context } from './context.ts';
import type { NamedWorld } from './contract.ts';
import { Keeper } from './keeper.ts';
import { type Library, nameOfFile } from './library.ts';
import { ShutOut, Vanished, randomName } from './storage.ts';
import { originOf } from './summary.ts';
import { Tabs } from './tabs.ts';
import { Writer } from './writer.ts';

/** It is outside the plugin's setup, so that a world goes on in the same save after the plugin has been off. */
const keepers = new WeakMap<WorldInfo, Keeper>();
/** The milliseconds for which a save that is in no hurry makes rows, before it lets a frame through. */
const SLICE_MS = 2;
/** After this many milliseconds it does the rest at once. The world may be vast, or a hidden page's timers slow. */
const LONGEST_SLICING_MS = 1000;

/** Saves the open world, and those that have closed and are not yet safely stored. */
export class Saver {
  /** A write has ended, or the open world or its owner has changed. */
  readonly changed = new Hooks('saves changed');
  /** Called with the error of each write that fails. */
  readonly failed = new Hooks<[Keeper, unknown]>('save failed');
  /** Another tab's world has been changed here, and is kept as this copy. */
  readonly copied = new Hooks<[NamedWorld]>('world copied');
  /** A kept world has made way for another. */
  readonly left = new Hooks<[Keeper]>('world left');
  readonly tabs: Tabs;
  /** Worlds that have closed, until their last write has been confirmed. */
  readonly closed = new Set<Keeper>();
  /** The open world's. There is none before the first world has begun. */
  keeper: Keeper | undefined;
  /** The keeper for the world that is opened next, if the library is opening it. */
  coming: Keeper | undefined;
  /** The world that a trial or a watched replay has set aside. This tab goes on owning it, so its keeper stays among the closed. */
  #waiting: WorldInfo | undefined;
  readonly #ctx: Context;
  readonly #library: Library;

  constructor(ctx: Context, library: Library, slot: string | undefined) {
    this.#ctx = ctx;
    this.#library = library;
    this.tabs = new Tabs(slot, {
      wanted: ctx.guard('hand over', (id: string) => this.#handOver(id)),
      taken: ctx.guard('world taken', (id: string) => this.#lose(this.keeperOf(id))),
    });
    ctx.map.onOpen(({ world }) => this.#expect(world));
    ctx.map.onClose(() => this.#close());
    ctx.map.onBegin(() => this.#begin());
    ctx.system('update', () => this.#watch());
    ctx.onDispose(() => this.#stop());
    const wasSwitchedOn = ctx.map.revision > 0;
    if (wasSwitchedOn) this.#begin();
  }

  get all(): Keeper[] {
    return this.keeper ? [...this.closed, this.keeper] : [...this.closed];
  }

  /** Whether leaving the page now would lose work. */
  get isAtRisk(): boolean {
    const isUnkept = this.keeper?.hasUnkeptChanges && !this.#ctx.map.replaying;
    return isUnkept || this.all.some(({ failing }) => failing);
  }

  keeperOf(id: string): Keeper | undefined {
    return this.all.find(({ writer }) => writer?.id === id);
  }

  /** Saves all that there is to save, the clocks too. The writes have begun when it returns, and it never rejects. */
  async saveAll(): Promise<void> {
    this.#watch();
    await Promise.allSettled(this.all.map((keeper) => this.save(keeper, true)));
  }

  /** Like `saveAll`, but it leaves alone the worlds in which things have only moved. */
  async saveNews(): Promise<void> {
    this.#watch();
    const behind = this.all.filter((keeper) => keeper.hasNews || keeper.writer?.isUnconfirmed);
    await Promise.allSettled(behind.map((keeper) => this.save(keeper, true)));
  }

  /** Saves a transient world that has closed with changes. */
  keepAfterAll(keeper: Keeper): Promise<void> {
    keeper.wanted = true;
    this.closed.add(keeper);
    return this.save(keeper, true);
  }

  /** Does nothing for a world that nobody has changed. Without `forClock`, time alone is not worth a write. */
  async save(keeper: Keeper, forClock: boolean): Promise<void> {
    if (!keeper.writer && !keeper.isDue) return;
    this.#beginSave(keeper);
    await this.#write(keeper, forClock);
  }

  /**
   * Saves the world as it is now, but spreads a large save over several tasks. A save that begins meanwhile holds all
   * that this one would, so this one then ends without writing. A world's first save is never spread, because the
   * library must list the world as soon as it has a name.
   */
  async saveInSlices(keeper: Keeper): Promise<void> {
    if (!keeper.writer) return this.save(keeper, false);
    const begunAt = performance.now();
    let deadline = begunAt + SLICE_MS;
    const writer = this.#beginSave(keeper);
    const { saves } = keeper;
    while (!writer.prepare(deadline)) {
      await new Promise((resolve) => setTimeout(resolve));
      if (keeper.saves !== saves || keeper.writer !== writer || keeper.isDeleted) return;
      const now = performance.now();
      deadline = now - begunAt < LONGEST_SLICING_MS ? now + SLICE_MS : Infinity;
    }
    await this.#write(keeper, false);
  }

  /** Stops saving a world that is about to be deleted. */
  forget(keeper: Keeper): void {
    keeper.isDeleted = true;
    this.closed.delete(keeper);
    if (keeper === this.keeper) this.keeper = undefined;
    keepers.delete(keeper.world!);
  }

  /** Fixes the moment that the next write stores. */
  #beginSave(keeper: Keeper): Writer {
    if (keeper === this.keeper) {
      keeper.follow(this.#ctx.map);
      keeper.playedAt = Date.now();
    }
    keeper.saves++;
    keeper.savingChanges = keeper.world!.changes;
    return keeper.writer ?? this.#enrol(keeper);
  }

  async #write(keeper: Keeper, forClock: boolean): Promise<void> {
    const writer = keeper.writer!;
    writer.note({ playedAt: keeper.playedAt });
    const newState = keeper.savingChanges !== keeper.savedChanges;
    keeper.savedChanges = keeper.savingChanges;
    try {
      const wrote = await writer.write(this.#library.storage, { newState, forClock });
      keeper.failing = false;
      if (!writer.isUnconfirmed && this.closed.has(keeper) && keeper.world !== this.#waiting) {
        this.closed.delete(keeper);
        this.tabs.release(writer.id);
      }
      if (wrote) this.changed.call();
    } catch (error) {
      if (keeper.isDeleted) return;
      if (keeper.writer === writer && error instanceof ShutOut) this.#lose(keeper);
      if (keeper.writer === writer && error instanceof Vanished) this.#startWriter(keeper, keeper.kept!);
      if (keeper.writer !== writer) return this.save(keeper, forClock);
      keeper.failing = true;
      this.failed.call(keeper, error);
      throw error;
    }
  }

  #enrol(keeper: Keeper): Writer {
    const { world, elsewhere } = keeper;
    const wanted = elsewhere ? `${elsewhere.name} copy` : firstName(world!, keeper);
    const entry = this.#library.enrol(wanted);
    const writer = this.#startWriter(keeper, entry);
    keeper.elsewhere = undefined;
    // No other tab knows of this id yet, so there is no need to wait for the lock.
    void this.tabs.own(entry.id);
    if (elsewhere) this.copied.call(entry);
    this.changed.call();
    return writer;
  }

  /** Its first write stores the whole world. */
  #startWriter(keeper: Keeper, { id, name }: NamedWorld): Writer {
    const { parts, picture } = keeper;
    const writer = new Writer(id, randomName(), parts, originOf(parts.head!));
    writer.note({ name, owner: writer.token, ...(picture && { picture }) });
    keeper.writer = writer;
    keeper.name = name;
    keeper.hasStoredPicture = picture !== undefined;
    return writer;
  }

  #expect(world: WorldInfo): void {
    const { coming } = this;
    this.#waiting = world.trialOf;
    this.coming = undefined;
    if (!coming) return;
    coming.world = world;
    coming.savedChanges = 0;
    keepers.set(world, coming);
  }

  #begin(): void {
    const { world } = this.#ctx.map;
    if (world === this.#waiting) this.#waiting = undefined;
    const keeper = keepers.get(world) ?? new Keeper();
    keeper.world = world;
    keepers.set(world, keeper);
    this.closed.delete(keeper);
    this.keeper = keeper;
    // If another tab has had the world while the plugin was off, the storage refuses the next write.
    if (keeper.writer) void this.tabs.own(keeper.writer.id);
    this.#watch();
    this.changed.call();
  }

  #close(): void {
    const { keeper } = this;
    if (!keeper) return;
    this.#watch();
    this.keeper = undefined;
    if (this.#ctx.recordings.playback) this.#waiting ??= keeper.world;
    if (keeper.writer || keeper.isDue) {
      keeper.follow(this.#ctx.map);
      this.closed.add(keeper);
      this.save(keeper, true).catch(() => {});
    } else if (keeper.hasUnkeptChanges) {
      keeper.follow(this.#ctx.map);
    }
    this.left.call(keeper);
  }

  #watch(): void {
    const ctx = this.#ctx;
    const { keeper } = this;
    if (!keeper || keeper.writer) return;
    const player = ctx.focus();
    const at = player === undefined ? undefined : ctx.store(Transform).get(player);
    if (at) keeper.seePlayerAt([at.x, at.y, at.z]);
  }

  async #handOver(id: string): Promise<void> {
    const letGo = this.#ctx.clock.hold();
    await this.#ctx.clock.settle().catch(() => {});
    await this.saveAll();
    this.#lose(this.keeperOf(id));
    this.tabs.release(id);
    letGo();
  }

  #lose(keeper: Keeper | undefined): void {
    if (!keeper?.writer) return;
    this.tabs.release(keeper.writer.id);
    keeper.lose();
    if (!keeper.isDue) this.closed.delete(keeper);
    this.changed.call();
  }

  #stop(): void {
    void this.saveAll().then(() => {
      this.tabs.close();
      this.#library.storage.close();
    });
  }
}

function firstName({ name, source }: WorldInfo, { parts }: Keeper): string {
  const { generator, seed } = parts.head!;
  if (name !== undefined) return name;
  if (source !== undefined) return nameOfFile(source);
  return generator ? `Endless world ${seed}` : 'New world';
}
