import { type Dispose, type Entity, type Owner, type PlayerId, Registry } from '@gable/core';
import type { Arrival } from './contract.ts';
import type { PlayerCharacters } from './players.ts';
import type { CharacterContext } from './tunings.ts';

interface Listener {
  readonly hear: (arrival: Arrival) => unknown;
  /** The characters that were there when it was added. */
  readonly earlier: ReadonlySet<Entity | undefined>;
  /** The character that it last heard of, for each player. */
  readonly told: Map<PlayerId, Entity>;
}

/** Tells each listener, and the page, once of each player's character. */
export class Arrivals {
  readonly #ctx: CharacterContext;
  readonly #characters: PlayerCharacters;
  readonly #listeners = new Registry<Listener>();
  readonly #page: Listener;

  constructor(ctx: CharacterContext, characters: PlayerCharacters) {
    this.#ctx = ctx;
    this.#characters = characters;
    this.#page = this.#listenerFor((arrival) => ctx.ports.appeared.emit(arrival));
    ctx.system('commands', () => {
      const all = characters.all();
      for (const { id } of ctx.players.all) this.announce(id, all.get(id));
    });
    ctx.players.onLeave(({ id }) => {
      for (const { told } of [this.#page, ...this.#listeners.items]) told.delete(id);
    });
  }

  listen(user: Owner, hear: (arrival: Arrival) => unknown): Dispose {
    return this.#listeners.add(user, this.#listenerFor(user.guard('onAppeared', hear)));
  }

  /** Tells all who have not heard of this player's character yet. */
  announce(player: PlayerId, entity: Entity | undefined): void {
    if (entity === undefined) return;
    this.#tell(this.#page, player, entity);
    for (const listener of this.#listeners.items) this.#tell(listener, player, entity);
  }

  #tell({ hear, earlier, told }: Listener, player: PlayerId, entity: Entity): void {
    // An earlier listener may have destroyed the character.
    if (told.get(player) === entity || !this.#ctx.entities.exists(entity)) return;
    told.set(player, entity);
    hear({ entity, player, fresh: !earlier.has(entity) });
  }

  #listenerFor(hear: Listener['hear']): Listener {
    const earlier = new Set(this.#ctx.players.all.map(({ id }) => this.#characters.of(id)));
    return { hear, earlier, told: new Map() };
  }
}
