import { type GableMap, Registry } from '@gable/core';
import type { EditorContext, EditorState } from './state.ts';

/** The open map as a level: all that has been built, and nothing of how far it has been played. */
export class Level {
  /** The plugins whose state and entities are progress of play. */
  readonly progress = new Registry<readonly string[]>();
  readonly #ctx: EditorContext;
  readonly #state: EditorState;

  constructor(ctx: EditorContext, state: EditorState) {
    this.#ctx = ctx;
    this.#state = state;
  }

  /** Resolves when every edit that has been begun is in the map. */
  async settle(): Promise<void> {
    await this.#state.inTurn(this.#ctx.clock.settle);
  }

  /** A plain snapshot already lacks the players and the state that belongs to the saved game. */
  snapshot(): GableMap {
    return this.#withoutProgress(this.#ctx.map.snapshot());
  }

  /** Like `snapshot`, but also for a world on a server, of which the page has only a part. */
  async fetch(): Promise<GableMap> {
    const { map } = this.#ctx;
    return this.#withoutProgress(map.world.online ? await map.fetch() : map.snapshot());
  }

  #withoutProgress(map: GableMap): GableMap {
    const leftOut = this.progress.items.flat();
    const sections = Object.entries(map.sections).filter(([plugin]) => !leftOut.includes(plugin));
    return { ...map, sections: Object.fromEntries(sections) };
  }
}
