import type { Start } from '../exchange/protocol.ts';
import type { GableMap } from '../map/map.ts';
import type { Contract } from '../plugin/contract.ts';
import type { HeldInput } from './held-input.ts';
import type { Restart } from './link.ts';
import type { OptionLayers } from './options.ts';
import type { Switches } from './switches.ts';
import type { Worlds } from './worlds.ts';

export interface StartParts {
  readonly contracts: readonly Contract[];
  readonly options: OptionLayers;
  readonly switches: Switches;
  readonly worlds: Worlds;
  /** Milliseconds. */
  readonly jobBudget: number;
  /** The worker has started a world. `because` ends a sentence on why what it was doing has been cut off. */
  began(because: string): void;
}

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

  /** The result must be given to the link, since from now on its world is expected. */
  otherWorld(start: Start, held: HeldInput): Restart {
    const { worlds, jobBudget, began } = this.#parts;
    worlds.expect(start.map);
    function begun(): void {
      worlds.beginNext();
      began(WORLD_REPLACED);
    }
    return { start: { ...start, jobBudget }, held, begun };
  }

  /** The world as last acknowledged. */
  sameWorld(because = WORLD_REPLACED): Restart {
    const { worlds, jobBudget, began } = this.#parts;
    const snapshot = worlds.checkpoint.snapshot(true);
    function begun(): void {
      worlds.beginAgain(snapshot);
      began(because);
    }
    return { start: { ...this.of(snapshot), jobBudget }, begun };
  }
}
