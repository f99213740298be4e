import type { Entity, PlayerId, Vec3 } from '@gable/core';
import type { Saved } from '@gable/physics-worker';
import type { Controls } from './controls.ts';
import { Character } from './contract.ts';
import type { CharacterContext } from './tunings.ts';

/** The places of this many absent players are kept. Beyond that, whoever left first starts at the spawn again. */
const MOST_ABSENT = 1000;

interface Absence {
  readonly player: PlayerId;
  readonly feet: Vec3;
  /** Where the character comes back after a fall. */
  readonly home: Vec3;
}

/** On a server: remembers where the players were when they left. */
export class Returns {
  readonly #ctx: CharacterContext;
  readonly #controls: Controls;
  /**
   * The places belong to the saved game, so that a plain map has none. But that goes along to other levels, so they
   * count only in the level that has the same mark.
   */
  readonly #game: Saved<{ mark: string; absences: readonly Absence[] }>;
  readonly #level: Saved<{ mark: string }>;

  constructor(ctx: CharacterContext, controls: Controls) {
    this.#ctx = ctx;
    this.#controls = controls;
    this.#game = ctx.saved({ version: 1, keep: 'game', initial: { mark: '', absences: [] as readonly Absence[] } });
    this.#level = ctx.saved({ version: 1, initial: { mark: '' } });
  }

  remember(player: PlayerId, entity: Entity): void {
    const state = this.#ctx.store(Character).get(entity);
    if (!state) return;
    const { feet } = this.#controls.stateOf(entity);
    if (!feet.every(Number.isFinite)) return;
    this.#store([...this.#without(player), { player, feet, home: [state.homeX, state.homeY, state.homeZ] }]);
  }

  /** Gives a player's place, and forgets it. */
  take(player: PlayerId): Absence | undefined {
    const absence = this.#absences().find((one) => one.player === player);
    if (absence) this.#store(this.#without(player));
    return absence;
  }

  #absences(): readonly Absence[] {
    const { mark, absences } = this.#game.value;
    return mark === this.#level.value.mark ? absences : [];
  }

  #without(player: PlayerId): Absence[] {
    return this.#absences().filter((one) => one.player !== player);
  }

  #store(absences: readonly Absence[]): void {
    const mark = `${this.#ctx.tick} ${this.#ctx.random()}`;
    this.#level.set({ mark });
    this.#game.set({ mark, absences: absences.slice(-MOST_ABSENT) });
  }
}
