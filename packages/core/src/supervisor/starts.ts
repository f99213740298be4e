import type { Start } from '../exchange/protocol.ts';
import type { GableMap } from '../map/map.ts';
import type { Contract } from '../plugin/contract.ts';
import type { HeldInput } from './held-input.ts';
import type { Restart } from './link.ts';
import type { OptionLayers } from './options.ts';
import type { Switches } from './switches.ts';
import type { World, Worlds } from './worlds.ts';

export interface StartParts {
  readonly contracts: readonly Contract[];
  readonly options: OptionLayers;
  readonly switches: Switches;
  readonly worlds: Worlds;
  /** Milliseconds. */
  readonly jobBudget: number;
  /** The checkpoint is about to become another world's. */
  closing(): void;
  /** The worker has started a map. `because` ends a sentence on why what it was doing has been cut off. */
  began(kind: StartKind, because: string): void;
}

/** Another world, another level of the same world, or the same map again. */
export type StartKind = 'world' | 'level' | 'again';

const WORLD_REPLACED = 'the world was replaced';

/** Makes what the link needs to start a world: the start itself, and what to do once the worker has taken it. */
export class Starts {
  readonly #parts: StartParts;

  constructor(parts: StartParts) {
    this.#parts = parts;
  }

  /** A map, with the options and the switches as they stand. */
  of(map: GableMap): Start {
    const { contracts, options, switches } = this.#parts;
    const values = Object.fromEntries(contracts.map(({ id }) => [id, options.valuesOf(id)]));
    return { map, options: values, active: switches.active() };
  }

  /** The result must be given to the link, since from now on its map is expected. */
  otherMap(start: Start, held: HeldInput, world: World): Restart {
    const { worlds, jobBudget, closing, began } = this.#parts;
    worlds.expect(start.map, world);
    function begun(): void {
      const kind = world === worlds.current ? 'level' : 'world';
      if (kind === 'world' && worlds.started) closing();
      worlds.beginNext();
      began(kind, WORLD_REPLACED);
    }
    return { start: { ...start, jobBudget, place: start.place ?? world.place }, held, begun };
  }

  /** The world as last acknowledged. */
  sameWorld(because = WORLD_REPLACED): Restart {
    const { worlds, jobBudget, began } = this.#parts;
    const snapshot = worlds.checkpoint.snapshot(true);
    function begun(): void {
      worlds.beginAgain(snapshot);
      began('again', because);
    }
    return { start: { ...this.of(snapshot), jobBudget, place: worlds.current.place }, begun };
  }
}
