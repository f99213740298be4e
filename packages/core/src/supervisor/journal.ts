import type { RowLog } from '../ecs/changes.ts';
import type { Entity } from '../ecs/component.ts';
import type { Entities } from '../ecs/entities.ts';
import type { MapToken } from '../map/changes.ts';
import { Stamps } from './stamps.ts';

/** The parts of a map that are replaced whole. */
export type WholePart = 'palette' | 'markers' | 'options';

export interface Changed {
  readonly chunks: readonly number[];
  readonly entities: readonly Entity[];
  readonly sections: readonly string[];
  readonly parts: readonly WholePart[];
}

/** Notes what changes in a checkpoint, and when. The serial goes up at each look, so a token is just a serial. */
export class Journal {
  /** Tells this journal's tokens from any other's, also from those of an earlier visit to the page. */
  readonly #name = Math.random().toString(36).slice(2);
  readonly #chunks = new Stamps<number>();
  readonly #entities = new Stamps<Entity>();
  readonly #sections = new Stamps<string>();
  readonly #parts = new Stamps<WholePart>();
  readonly #living: Entities;
  /** Bodies move in every frame and looks are rare, so living entities are stamped only at a look. */
  readonly #rowLogs: RowLog[] = [];
  #serial = 1;

  constructor(living: Entities) {
    this.#living = living;
    for (const table of living.tables.values()) {
      if (!table.store.definition.saved) continue;
      const log = table.addReader();
      log.take();
      this.#rowLogs.push(log);
    }
  }

  noteChunk(key: number): void {
    this.#chunks.stamp(key, this.#serial);
  }

  noteEntity(entity: Entity): void {
    this.#entities.stamp(entity, this.#serial);
  }

  noteSection(plugin: string): void {
    this.#sections.stamp(plugin, this.#serial);
  }

  notePart(part: WholePart): void {
    this.#parts.stamp(part, this.#serial);
  }

  /** Gives the token for now, and what has changed since the given one. That is `undefined` if it cannot be told. */
  look(since: MapToken | undefined): { token: MapToken; changed: Changed | undefined } {
    for (const log of this.#rowLogs) {
      const { removed, written } = log.take();
      for (const { entity } of removed) this.noteEntity(entity);
      for (const index of written) this.noteEntity(this.#living.idOf(index));
    }
    const token = `${this.#name}:${this.#serial}`;
    const serial = this.#serialOf(since);
    this.#serial++;
    if (serial === undefined) return { token, changed: undefined };

    const changed = {
      chunks: this.#chunks.after(serial),
      entities: this.#entities.after(serial),
      sections: this.#sections.after(serial),
      parts: this.#parts.after(serial),
    };
    return { token, changed };
  }

  #serialOf(token: MapToken | undefined): number | undefined {
    const [name, digits] = token?.split(':') ?? [];
    const serial = Number(digits);
    const isKnown = serial >= Math.max(this.#chunks.floor, this.#entities.floor) && serial < this.#serial;
    return name === this.#name && isKnown ? serial : undefined;
  }
}
