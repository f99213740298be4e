import { check } from '@gable/core';
import type { WorldAddress } from '@gable/net';

const MOST_WORLDS = 20;

/** What the browser keeps of a player, for one game. */
export interface Kept {
  readonly name: string;
  /** The worlds that they have been in, the latest first. */
  readonly worlds: readonly WorldAddress[];
}

/** What lasts only as long as the tab. */
export interface KeptInTab {
  readonly hostKey: string;
  /** With one, the tab is another player than the browser's usual one. */
  readonly token: string;
  /** That other player's name. */
  readonly name: string;
}

function checkKept(fields: Record<string, unknown>): Kept {
  const worlds = check.list('worlds', fields.worlds).map((one) => {
    const world = check.record('A world', one);
    return { id: check.text('id', world.id), name: check.text('name', world.name) };
  });
  return { name: check.text('name', fields.name), worlds };
}

const checkKeptInTab = ({ hostKey, token, name }: Record<string, unknown>): KeptInTab => ({
  hostKey: check.text('hostKey', hostKey),
  token: check.text('token', token),
  name: check.text('name', name),
});

/** A record in the browser's storage. Where that is blocked or full, the record lasts as long as the page. */
class Shelf<T extends object> {
  readonly #storage: () => Storage;
  readonly #key: string;
  readonly #check: (fields: Record<string, unknown>) => T;
  #latest: T;
  #isStored = true;

  constructor(storage: () => Storage, key: string, initial: T, checkFields: (fields: Record<string, unknown>) => T) {
    this.#storage = storage;
    this.#key = key;
    this.#latest = initial;
    this.#check = checkFields;
  }

  /** It is read each time, because another tab may have changed it. */
  get value(): T {
    try {
      const text = this.#isStored ? this.#storage().getItem(this.#key) : null;
      if (text !== null) this.#latest = this.#check(check.record('The record', JSON.parse(text)));
    } catch {
      // A name and a list of worlds are easily made again, so a record that cannot be read is passed over.
    }
    return this.#latest;
  }

  change(values: Partial<T>): void {
    this.#latest = { ...this.value, ...values };
    try {
      this.#storage().setItem(this.#key, JSON.stringify(this.#latest));
    } catch {
      this.#isStored = false;
    }
  }
}

/** The player's name, their worlds and their host key. */
export class Memory {
  readonly #browser: Shelf<Kept>;
  readonly #tab: Shelf<KeptInTab>;

  constructor() {
    const key = `gable-online ${location.pathname.replace(/index\.html$/, '')}`;
    this.#browser = new Shelf<Kept>(() => localStorage, key, { name: '', worlds: [] }, checkKept);
    this.#tab = new Shelf(() => sessionStorage, key, { hostKey: '', token: '', name: '' }, checkKeptInTab);
  }

  /** It is empty until the player has chosen one. */
  get name(): string {
    return this.token === undefined ? this.#browser.value.name : this.#tab.value.name;
  }

  set name(name: string) {
    if (this.token === undefined) this.#browser.change({ name });
    else this.#tab.change({ name });
  }

  get hostKey(): string | undefined {
    return this.#tab.value.hostKey || undefined;
  }

  set hostKey(hostKey: string) {
    this.#tab.change({ hostKey });
  }

  /** With none, the network uses the browser's own. */
  get token(): string | undefined {
    return this.#tab.value.token || undefined;
  }

  get worlds(): readonly WorldAddress[] {
    return this.#browser.value.worlds;
  }

  remember({ id, name }: WorldAddress): void {
    const others = this.worlds.filter((world) => world.id !== id);
    this.#browser.change({ worlds: [{ id, name }, ...others].slice(0, MOST_WORLDS) });
  }

  forget(id: string): void {
    this.#browser.change({ worlds: this.worlds.filter((world) => world.id !== id) });
  }

  /** Makes this tab a new player, with no name and no key. */
  becomeAnother(): void {
    const bytes = crypto.getRandomValues(new Uint8Array(24));
    const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
    this.#tab.change({ token, name: '', hostKey: '' });
  }
}
