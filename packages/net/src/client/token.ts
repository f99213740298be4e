const TOKEN_BYTES = 24;

function freshToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** A player's secrets. There is one for each server, so that no server can pass for the player at another. */
export class Tokens {
  readonly #known = new Map<string, string>();
  readonly #lasting: boolean;

  /** Those that are `lasting` are kept in `localStorage`. */
  constructor(lasting: boolean) {
    this.#lasting = lasting;
  }

  of(server: string): string {
    const key = `gable.token ${new URL(server).origin}`;
    const token = this.#known.get(key) ?? this.#stored(key) ?? freshToken();
    this.#known.set(key, token);
    return token;
  }

  #stored(key: string): string | undefined {
    if (!this.#lasting) return undefined;
    try {
      const token = localStorage.getItem(key) ?? freshToken();
      localStorage.setItem(key, token);
      return token;
    } catch {
      // A browser that forbids storage still lets its user play, as a new player each time.
      return undefined;
    }
  }
}
