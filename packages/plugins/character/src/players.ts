import { type Entity, Focus, type PlayerId, type Vec3 } from '@gable/core';
import type { Player } from '@gable/physics-worker';
import { Character } from './contract.ts';
import type { Controls } from './controls.ts';
import { turnTo } from './facing.ts';
import { Returns } from './returns.ts';
import { Stunned } from './stun.ts';
import type { CharacterContext } from './tunings.ts';

/** The players' own characters: it makes them, steers each by its player's input, and removes those of guests who leave. */
export class PlayerCharacters {
  readonly #ctx: CharacterContext;
  readonly #controls: Controls;
  readonly #focused: readonly number[];
  /** A character that another plugin has given to a guest is that plugin's to remove. */
  readonly #made: Set<Entity>;
  readonly #returns: Returns | undefined;

  constructor(ctx: CharacterContext, controls: Controls) {
    this.#ctx = ctx;
    this.#controls = controls;
    this.#focused = ctx.select(Character, Focus);
    // In a player's copy of a server's world, characters come and go with the server's.
    this.#made = new Set(ctx.side === 'replica' ? [] : this.#focused.map(ctx.entities.idOf));
    this.#returns = ctx.side === 'authority' ? new Returns(ctx, controls) : undefined;

    // A map or a recording may hold the characters of guests who are not here.
    this.#remove((owner) => ctx.players.get(owner) === undefined);
    ctx.players.onLeave(({ id }) => this.#remove((owner) => owner === id));
    this.#releaseWithOptions();
    ctx.system('commands', () => {
      const characters = this.all();
      for (const player of ctx.side === 'replica' ? [ctx.players.me] : ctx.players.all) {
        const entity = characters.get(player.id);
        if (entity !== undefined && !player.waiting) this.#steer(player, entity);
      }
    });
  }

  /** The player's oldest character with a Focus. */
  of(player: PlayerId): Entity | undefined {
    const { players, store } = this.#ctx;
    const entity = players.get(player)?.entity;
    return entity !== undefined && store(Character).has(entity) ? entity : this.#search(player);
  }

  /** What `of` gives for each player, found in one pass. */
  all(): Map<PlayerId, Entity> {
    const { entities, players } = this.#ctx;
    const oldest = new Map<PlayerId, Entity>();
    for (const index of this.#focused) {
      const entity = entities.idOf(index);
      const owner = players.ownerOf(entity);
      oldest.set(owner, Math.min(oldest.get(owner) ?? Infinity, entity));
    }
    return oldest;
  }

  /** Makes a player's character where they left it, or else at `usual`. */
  bringBack(player: Player, usual: () => Vec3): Entity {
    const absence = this.#returns?.take(player.id);
    const entity = this.make(player, absence?.feet ?? usual());
    if (!absence) return entity;
    const [homeX, homeY, homeZ] = absence.home;
    this.#ctx.store(Character).set(entity, { homeX, homeY, homeZ });
    return entity;
  }

  make(player: Player, feet: Vec3): Entity {
    const ctx = this.#ctx;
    const entity = ctx.entities.create({ keep: 'session' });
    this.#made.add(entity);
    ctx.players.give(entity, player.id);
    ctx.store(Focus).add(entity);
    this.#controls.attach(entity, feet);
    return entity;
  }

  #search(player: PlayerId): Entity | undefined {
    const { entities, players } = this.#ctx;
    let oldest: Entity | undefined;
    for (const index of this.#focused) {
      const entity = entities.idOf(index);
      if (players.ownerOf(entity) === player) oldest = Math.min(oldest ?? Infinity, entity);
    }
    return oldest;
  }

  #steer({ actions }: Player, entity: Entity): void {
    const ctx = this.#ctx;
    const characters = ctx.store(Character);
    const index = ctx.entities.indexOf(entity);
    const move = actions.vector('move');
    this.#controls.steer(entity, move[0], move[2]);
    if (actions.pressed('jump')) this.#controls.jump(entity, true);
    if (characters.jumpHeld[index] && !actions.down('jump')) this.#controls.jump(entity, false);

    if (ctx.options.canSprint) this.#controls.sprint(entity, actions.down('character.sprint'));
    if (ctx.options.canCrouch) this.#controls.crouch(entity, actions.down('character.crouch'));
    if (characters.facingHeld[index] === 1 || ctx.store(Stunned).has(entity)) return;
    const look = actions.vector('character.look');
    const way = look[0] === 0 && look[2] === 0 ? move : look;
    turnTo(ctx, entity, way[0], way[2]);
  }

  /** Lets go of a button whose option is switched off, since its release would never be heard. */
  #releaseWithOptions(): void {
    let before = { ...this.#ctx.options };
    this.#ctx.onOptions((now) => {
      for (const { id } of this.#ctx.players.all) {
        const entity = this.of(id);
        if (entity === undefined) continue;
        if (before.canSprint && !now.canSprint) this.#controls.sprint(entity, false);
        if (before.canCrouch && !now.canCrouch) this.#controls.crouch(entity, false);
      }
      before = { ...now };
    });
  }

  #remove(isGone: (owner: PlayerId) => boolean): void {
    const { entities, players } = this.#ctx;
    for (const entity of this.#made) {
      if (entities.exists(entity) && isGone(players.ownerOf(entity))) {
        this.#returns?.remember(players.ownerOf(entity), entity);
        entities.destroy(entity);
      }
      if (!entities.exists(entity)) this.#made.delete(entity);
    }
  }
}
