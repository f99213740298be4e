/** The stamps that are kept when old ones are dropped. Without a limit, the dead would pile up for ever. */
const KEPT = 100_000;

/** Remembers the serial at which each thing last changed, and lists the recent ones without visiting the others. */
export class Stamps<Key> {
  /** A reader from before this serial may have missed a stamp that has been dropped. */
  floor = 0;
  readonly #serials = new Map<Key, number>();
  /** Oldest first. An entry counts only while it has its key's latest serial. */
  #log: { readonly key: Key; readonly serial: number }[] = [];

  /** Serials must never go down. */
  stamp(key: Key, serial: number): void {
    if (this.#serials.get(key) === serial) return;
    this.#serials.set(key, serial);
    this.#log.push({ key, serial });
    if (this.#log.length > 2 * Math.min(this.#serials.size, KEPT) + 64) this.#compact();
  }

  /** The things whose serial is above this one. */
  after(serial: number): Key[] {
    const keys: Key[] = [];
    for (let at = this.#log.length - 1; at >= 0 && this.#log[at]!.serial > serial; at--) {
      const entry = this.#log[at]!;
      if (this.#serials.get(entry.key) === entry.serial) keys.push(entry.key);
    }
    return keys;
  }

  #compact(): void {
    const current = this.#log.filter(({ key, serial }) => this.#serials.get(key) === serial);
    const dropped = current.splice(0, Math.max(0, current.length - KEPT));
    for (const { key } of dropped) this.#serials.delete(key);
    this.floor = dropped.at(-1)?.serial ?? this.floor;
    this.#log = current;
  }
}
