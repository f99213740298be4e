/** Where a server keeps its worlds. */
import { GableError, type GableMap, type MapChanges } from '@gable/core';
import type { WorldRecord } from '../authority/record.ts';

/** The version of what the stores write. It goes up with any change that an older Gable would misread. */
export const STORE_VERSION = 1;

/** An id or a key as a message shows it: short, and with odd characters escaped. */
export const quote = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);

/** A world as it was last written. */
export interface StoredWorld {
  /** It has its session: characters, the game's state and its other levels. */
  readonly map: GableMap;
  readonly record: WorldRecord;
}

/** A world that this process alone may write. `map` and `record` stay as they were when it was opened. */
export interface OpenWorld extends StoredWorld {
  /** Stores all of it or none, and resolves once it is kept. After a failure, the next write makes up for it. */
  write(changes: MapChanges | undefined, record?: WorldRecord): Promise<void>;
  /** Keeps the map as it is now, in place of any that was set aside before. It is stored with the next write. */
  setAside(): void;
  /** Calls `listener` once, when another process has taken the world or the store has been closed. */
  onLost(listener: () => void): void;
  /** Waits for the writes that have begun, and lets the world be opened again. It never rejects. */
  release(): Promise<void>;
}

/** A folder or a Redis database of worlds. An id is any text. */
export interface WorldStore {
  /** It rejects with {@link WorldExists} if the id is taken. */
  create(record: WorldRecord, map: GableMap): Promise<void>;
  has(id: string): Promise<boolean>;
  count(): Promise<number>;
  /** Gives nothing if there is no such world. It rejects with {@link WorldBusy} if the world is open already. */
  open(id: string): Promise<OpenWorld | undefined>;
  /** Worlds that are still open are lost to their holders. */
  close(): Promise<void>;
}

/** The world is open, here or in another process. */
export class WorldBusy extends GableError {
  override name = 'WorldBusy';
  /** Milliseconds until its lease runs out, unless the holder renews it. */
  readonly retryAfter: number;

  constructor(id: string, retryAfter = 0) {
    super(`The world ${quote(id)} is open elsewhere.`);
    this.retryAfter = retryAfter;
  }
}

/** A world with that id is stored already, and has been left as it is. */
export class WorldExists extends GableError {
  override name = 'WorldExists';

  constructor(id: string) {
    super(`There is a world ${quote(id)} already.`);
  }
}

/** A write was refused, because this process no longer holds the world. */
export class WorldLost extends GableError {
  override name = 'WorldLost';

  constructor(id: string) {
    super(`This server no longer holds the world ${quote(id)}, so it cannot save it.`);
  }
}

/** What is stored is of a version that this Gable cannot read. */
export class NewerStore extends GableError {
  constructor(version: number) {
    super(`It is stored in version ${version}, and this Gable reads up to version ${STORE_VERSION}. Update Gable.`);
  }
}
