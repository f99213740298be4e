/** What the library needs of the place that holds it. */

/** One version of one part of a world. It holds for the states from `serial` until the part's next version. */
export interface RowId {
  readonly key: string;
  readonly serial: number;
}

export interface StoredRow extends RowId {
  /** No bytes stand for a part that has gone. */
  readonly bytes: Uint8Array;
}

/** What is stored about a world besides its rows. Each note is written by itself, so a save never undoes a renaming. */
export interface Notes {
  readonly name?: unknown;
  readonly summary?: unknown;
  readonly picture?: unknown;
  readonly playedAt?: unknown;
  /** The token of the one writer that may change the rows. */
  readonly owner?: unknown;
}

export interface Write {
  readonly notes: Notes;
  readonly put?: readonly StoredRow[];
  readonly remove?: readonly RowId[];
  /** The writer's token. If the world has been claimed from it, nothing is written, and the error is `ShutOut`. */
  readonly writer?: string;
  /** It is whole only with rows that were stored before. If the world has gone, the error is `Vanished`. */
  readonly isPartial?: boolean;
}

export interface StoredWorld {
  readonly notes: Notes;
  readonly rows: readonly StoredRow[];
}

/** Another writer has claimed the world. */
export class ShutOut extends Error {}

/** The world has gone from under its writer, as when the site's data is cleared during play. */
export class Vanished extends Error {}

export interface Storage {
  /** What messages call it. */
  readonly title: string;
  /** Each world's notes, by its id. */
  list(): Promise<Map<string, Notes>>;
  read(id: string): Promise<StoredWorld>;
  /** All of it or none. It reads nothing and begins at once, since a page that is being left gets no later turn. */
  write(id: string, write: Write): Promise<void>;
  /** Makes this token the world's only writer. */
  claim(id: string, token: string): Promise<void>;
  /** Removes the world, and shuts its writer out. */
  remove(id: string): Promise<void>;
  close(): void;
}

/** An id or a token. `randomUUID` would be missing from a page that is served without HTTPS. */
export function randomName(): string {
  const words = crypto.getRandomValues(new Uint32Array(2));
  return Array.from(words, (word) => word.toString(16).padStart(8, '0')).join('');
}
