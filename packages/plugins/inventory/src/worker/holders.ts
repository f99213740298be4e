import { Cell, type Entity, GableError, type PlayerId, Transform, type Vec3, check } from '@gable/core';
import type { Saved } from '@gable/physics-worker';
import { Bag, Container } from '../components.ts';
import { type Slots, added, checkSlots, emptySlots, resized } from '../stacks.ts';
import type { Catalogue } from './catalogue.ts';
import type { InventoryContext } from './context.ts';

/** Anyone can come to a server as a new player, so it keeps the bags of only so many of the absent. */
const MOST_ABSENT = 1000;

interface SavedBag {
  readonly player: PlayerId;
  readonly slots: Slots;
  readonly selected: number;
}

/**
 * Reads and writes the slots of players and containers alike. A bag is kept in the saved game under its player's id,
 * and not on their entity. So it is still there when a guest comes back, or a game gives a player another body.
 * A player's copy of a server's world has no saved game, so there the entity's `Bag` is read and written instead.
 */
export class Holders {
  readonly #ctx: InventoryContext;
  readonly #catalogue: Catalogue;
  readonly #bags: Saved<readonly SavedBag[]>;

  constructor(ctx: InventoryContext, catalogue: Catalogue) {
    this.#ctx = ctx;
    this.#catalogue = catalogue;
    this.#bags = ctx.saved<readonly SavedBag[]>({ version: 1, initial: [], keep: 'game' });
    if (ctx.side === 'replica') return;
    this.#checkSaved();
    // A bag may have come from another level, whose palette had more blocks.
    const carried = this.#bags.value.flatMap(({ slots }) => slots.filter((stack) => stack !== null));
    for (const { item } of carried) if (!catalogue.kindOf(item).known) catalogue.resolveBlock(item);
    // Other plugins have yet to define their items, so a new player's bag waits for the first tick.
    for (const { id, entity } of ctx.players.all) {
      if (entity !== undefined && this.#savedBag(id)) this.#show(entity, this.#bagOf(id));
    }
    if (ctx.side === 'authority') ctx.players.onLeave(({ id }) => this.#putAway(id));
    ctx.onDispose(() => {
      for (const entity of ctx.store(Bag).all()) ctx.store(Bag).remove(entity);
    });
  }

  /** Gives each player's entity its copy of the bag, and takes it from an entity that is no longer theirs. */
  showBags(): void {
    const shown = this.#ctx.store(Bag);
    for (const entity of shown.all()) if (this.playerOf(entity) === undefined) shown.remove(entity);
    for (const { id, entity } of this.#ctx.players.all) {
      if (entity === undefined) continue;
      const bag = this.#bagOf(id);
      if (bag === this.#savedBag(id)) this.#show(entity, bag);
      else this.#save(entity, bag);
    }
  }

  playerOf(entity: Entity): PlayerId | undefined {
    const { players } = this.#ctx;
    const player = players.get(players.ownerOf(entity));
    return player?.entity === entity ? player.id : undefined;
  }

  slotsOf = (holder: Entity): Slots => {
    const player = this.playerOf(holder);
    if (player !== undefined) return this.#bagOf(player).slots;
    const container = this.#ctx.store(Container).get(holder);
    if (container) return container.slots;
    throw new GableError(`Entity ${holder} holds no items. It is no player's, and "attach" has given it no container.`);
  };

  write(holder: Entity, slots: Slots): void {
    const player = this.playerOf(holder);
    if (player === undefined) this.#ctx.store(Container).set(holder, { slots });
    else this.#save(holder, { ...this.#bagOf(player), slots });
  }

  selectedOf(by: Entity): number {
    return this.#bagOfEntity(by).selected;
  }

  select(by: Entity, slot: number): void {
    const selected = check.integer('slot', slot, 0, this.hotbar - 1);
    this.#save(by, { ...this.#bagOfEntity(by), selected });
  }

  get hotbar(): number {
    return Math.min(this.#ctx.options.hotbar, this.#ctx.options.slots);
  }

  /** The middle of a holder, or `undefined` for an entity that is nowhere. */
  placeOf(holder: Entity): Vec3 | undefined {
    const middle = this.#ctx.store(Transform).get(holder);
    if (middle) return [middle.x, middle.y, middle.z];
    const cell = this.#ctx.store(Cell).get(holder);
    return cell && [cell.x + 0.5, cell.y + 0.5, cell.z + 0.5];
  }

  /** Lists a leaving player's bag last, so that those who left longest ago go first. One that is as new need not be kept. */
  #putAway(player: PlayerId): void {
    const bag = this.#savedBag(player);
    if (!bag) return;
    const others = this.#bags.value.filter((other) => other !== bag);
    const isAsNew = JSON.stringify(bag.slots) === JSON.stringify(this.#startingSlots());
    const absent = others.filter((other) => !this.#ctx.players.get(other.player));
    const forgotten = absent.length >= MOST_ABSENT ? absent[0] : undefined;
    this.#bags.set(isAsNew ? others : [...others.filter((other) => other !== forgotten), bag]);
  }

  #bagOfEntity(by: Entity): SavedBag {
    const player = this.playerOf(by);
    if (player === undefined) throw new GableError(`Entity ${by} is no player's, so it has no hotbar.`);
    return this.#bagOf(player);
  }

  #savedBag(player: PlayerId): SavedBag | undefined {
    const ctx = this.#ctx;
    if (ctx.side !== 'replica') return this.#bags.value.find((bag) => bag.player === player);
    return { player, ...(ctx.store(Bag).get(ctx.players.get(player)?.entity ?? 0) ?? Bag.defaults) };
  }

  /** The bag as it is under today's options. It writes nothing. */
  #bagOf(player: PlayerId): SavedBag {
    const bag = this.#savedBag(player) ?? { player, slots: this.#startingSlots(), selected: 0 };
    const slots = resized(bag.slots, this.#ctx.options.slots);
    const selected = Math.min(bag.selected, this.hotbar - 1);
    return slots === bag.slots && selected === bag.selected ? bag : { player, slots, selected };
  }

  #startingSlots(): Slots {
    let slots = emptySlots(this.#ctx.options.slots);
    for (const [item, count] of Object.entries(this.#ctx.options.start)) {
      const stack = this.#catalogue.checkNew({ item, count });
      const result = added(slots, stack, this.#catalogue.kindOf(stack.item).stack);
      if (result.left > 0) throw new GableError(`The option "start" does not fit in a bag of ${slots.length} slots.`);
      slots = result.slots;
    }
    return slots;
  }

  #save(entity: Entity, bag: SavedBag): void {
    if (this.#ctx.side === 'replica') return this.#show(entity, bag);
    const bags = this.#bags.value;
    const at = bags.findIndex(({ player }) => player === bag.player);
    this.#bags.set(at < 0 ? [...bags, bag] : bags.with(at, bag));
    this.#show(entity, bag);
  }

  #show(entity: Entity, { slots, selected }: SavedBag): void {
    const shown = this.#ctx.store(Bag);
    const before = shown.get(entity);
    if (before?.slots !== slots || before.selected !== selected) shown.add(entity, { slots, selected });
  }

  /** A damaged save stops the plugin with the cause, and stays in the map as it is. */
  #checkSaved(): void {
    for (const bag of check.list('The saved bags', this.#bags.value)) {
      const { player, slots, selected } = check.record('A saved bag', bag);
      const name = `the bag of "${check.text("A saved bag's player", player)}"`;
      checkSlots(name, slots);
      check.integer(`The selected slot of ${name}`, selected, 0);
    }
    const containers = this.#ctx.store(Container);
    for (const entity of containers.all()) checkSlots(`container ${entity}`, containers.get(entity)!.slots);
  }
}
