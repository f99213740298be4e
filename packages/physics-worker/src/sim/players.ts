import {
  type Dispose,
  type Entity,
  Focus,
  HOST,
  Hooks,
  type Owner,
  type PlayerId,
  type PlayerInfo,
  Registry,
  type Store,
  type StoreReader,
  check,
} from '@gable/core';
import { Belonging, type Entities, HOST_INFO, type Place } from '@gable/core/host';
import { ActionQueue, type Actions, type UnheardListener } from './actions.ts';

/** One player, as the simulation sees them. */
export interface Player extends PlayerInfo {
  /** Whether this is the player who runs the game. In single player there is no other. */
  readonly host: boolean;
  /** This player's own input. */
  readonly actions: Actions;
  /** The oldest entity with a Focus that belongs to this player, which is normally their character. */
  readonly entity: Entity | undefined;
  /**
   * On a server: this player's input for this tick is late. Their character should keep still for the tick, so that it
   * later moves exactly as their own worker predicted. It is false anywhere else.
   */
  readonly waiting: boolean;
}

/**
 * `ctx.players` in the worker: everyone who plays in this world. Every entity belongs to the host, unless it has been
 * given to a guest.
 *
 * @example
 * ```ts
 * ctx.system('commands', () => {
 *   for (const { entity, actions } of ctx.players.all) {
 *     if (entity !== undefined && actions.pressed('shine')) ctx.store(Appearance).add(entity, { glow: 1 });
 *   }
 * });
 * ```
 */
export interface Players {
  /** The host, then the guests in the order in which they joined. The list is replaced when someone comes or goes. */
  readonly all: readonly Player[];
  /** The player who runs the game. On a server it is the world's creator, who stays in `all` while they are away. */
  readonly host: Player;
  /** In a player's copy of a server's world, that player. Anywhere else it is the host. */
  readonly me: Player;
  /**
   * In a port's handler, the player who sent the message. Anywhere else, and after an `await`, it is `me`.
   * `ctx.actions`, `ctx.focus()` and an input port's `value` are this player's.
   */
  readonly sender: Player;
  /** Gives the player with this id, or `undefined` if they are not in the game, like a host who is away from a server. */
  get(id: PlayerId): Player | undefined;
  /** The id of the player to whom an entity belongs. That may be a guest who has left. */
  ownerOf(entity: Entity): PlayerId;
  /** Makes an entity a player's, which is saved with it. With a Focus, it can then be that player's `entity`. */
  give(entity: Entity, player: PlayerId): void;
  /** Called when a guest joins, and on a server the host too. Those who are there when the plugin is set up are in `all`, and do not join again. */
  onJoin(listener: (player: Player) => unknown): Dispose;
  /**
   * Called when a guest leaves, and on a server the host too, while they are still in `all`. The listener that was added last is called first, so a
   * plugin still finds the character and whatever else the plugins that it depends on are about to remove.
   */
  onLeave(listener: (player: Player) => unknown): Dispose;
}

interface Seat extends Player {
  name: string;
  waiting: boolean;
  readonly actions: ActionQueue;
}

/** The players of one world, and their input. */
export class Roster {
  readonly host: Seat;
  readonly me: Seat;
  all: readonly Seat[];
  sender: Seat;
  /** The sender's actions. It is one object, because plugins keep it. */
  readonly actions: Actions = {
    down: (name) => this.sender.actions.down(name),
    pressed: (name) => this.sender.actions.pressed(name),
    released: (name) => this.sender.actions.released(name),
    vector: (name) => this.sender.actions.vector(name),
  };
  readonly #joinHooks = new Hooks<[Player]>('player joined');
  readonly #leaveListeners = new Registry<(player: Player) => unknown>();
  readonly #entities: Entities;
  readonly #belongings: Store<typeof Belonging.defaults>;
  readonly #onUnheard: UnheardListener;
  readonly #byId = new Map<PlayerId, Seat>();
  /** Each player's entity, as of the last look at the two components that decide it. */
  readonly #entityByPlayer = new Map<PlayerId, Entity | undefined>();
  readonly #readers: readonly StoreReader[];
  #hostIsAway: boolean;
  #late: readonly PlayerId[] = [];

  constructor(entities: Entities, guests: readonly PlayerInfo[], onUnheard: UnheardListener, place?: Place) {
    const me = place?.me ?? HOST;
    const listedHost = guests.find(({ id }) => id === HOST);
    this.#entities = entities;
    this.#belongings = entities.store(Belonging);
    this.#readers = [entities.table(Focus).addReader(), entities.table(Belonging).addReader()];
    this.#onUnheard = onUnheard;
    this.#hostIsAway = place?.side === 'authority' && !listedHost;
    this.host = this.#seat(listedHost ?? HOST_INFO);
    this.all = [this.host, ...guests.filter((guest) => guest !== listedHost).map((guest) => this.#seat(guest))];
    this.me = this.#byId.get(me) ?? this.#seat({ id: me, name: me });
    if (!this.all.includes(this.me)) this.all = [...this.all, this.me];
    this.sender = this.me;
  }

  get = (id: PlayerId): Seat | undefined => (id === HOST && this.#hostIsAway ? undefined : this.#byId.get(id));

  join(info: PlayerInfo): void {
    if (info.id === HOST) this.host.name = info.name;
    if (this.get(info.id)) return;
    if (info.id === HOST) {
      this.#hostIsAway = false;
      return this.#joinHooks.call(this.host);
    }
    const player = this.#seat(info);
    this.all = [...this.all, player];
    this.#joinHooks.call(player);
  }

  leave(id: PlayerId): void {
    const player = this.get(id);
    if (!player) return;
    for (const listener of this.#leaveListeners.items.toReversed()) listener(player);
    if (player.host) {
      this.#hostIsAway = true;
      player.actions.clear();
      return;
    }
    this.all = this.all.filter((other) => other !== player);
    this.#byId.delete(id);
  }

  /** These players sit out the next tick. */
  wait(players: readonly PlayerId[]): void {
    this.#late = players;
  }

  beginTick(): void {
    for (const player of this.all) {
      player.waiting = this.#late.includes(player.id);
      player.actions.beginTick(player.waiting);
    }
    this.#late = [];
  }

  apiFor(owner: Owner): Players {
    const all = () => this.all;
    const sender = () => this.sender;
    return {
      get all() {
        return all();
      },
      get sender() {
        return sender();
      },
      host: this.host,
      me: this.me,
      get: this.get,
      ownerOf: (entity) => this.#ownerAt(this.#entities.indexOf(entity)),
      give: (entity, player) => this.#give(entity, player),
      onJoin: (listener) => this.#joinHooks.add(owner, listener),
      onLeave: (listener) => this.#leaveListeners.add(owner, owner.guard('player left', listener)),
    };
  }

  #ownerAt(index: number): PlayerId {
    return this.#belongings.player[index] ?? HOST;
  }

  #give(entity: Entity, player: PlayerId): void {
    check.text("The player's id", player);
    if (this.#ownerAt(this.#entities.indexOf(entity)) === player) return;
    if (player === HOST) this.#belongings.remove(entity);
    else this.#belongings.add(entity, { player });
    // The host's page drops a guest's Focus, so it must be sent again when the entity becomes the host's.
    const focus = this.#entities.store(Focus);
    if (focus.has(entity)) focus.set(entity, {});
  }

  /** Plugins ask this for every player in every tick, and a search each time would cost the square of their number. */
  #entityOf(id: PlayerId): Entity | undefined {
    const known = this.#entityByPlayer;
    for (const reader of this.#readers) {
      const { removed, written } = reader.take();
      if (removed.length + written.length > 0) known.clear();
    }
    const isOwn = (index: number) => this.#ownerAt(index) === id;
    if (!known.has(id)) known.set(id, this.#entities.oldest(Focus, isOwn));
    return known.get(id);
  }

  #seat({ id, name }: PlayerInfo): Seat {
    const entityOf = () => this.#entityOf(id);
    const seat = {
      id,
      name,
      host: id === HOST,
      actions: new ActionQueue(this.#onUnheard),
      waiting: false,
      get entity() {
        return entityOf();
      },
    };
    this.#byId.set(id, seat);
    return seat;
  }
}
