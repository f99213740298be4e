/** Milliseconds to wait for a lock that is taken, since a page that has just been reloaded may not have let go yet. */
const RELOAD_MS = 1000;
/** Milliseconds to wait for a tab to save and let go, before the lock is taken from it. */
const HAND_OVER_MS = 5000;

export interface TabListener {
  /** Another tab wants this world. It gets it when `release` is called. */
  wanted(id: string): void;
  /** Another tab has taken this world without waiting any longer. */
  taken(id: string): void;
}

/**
 * Sees to it that one tab owns a world at a time. Browsers give Web Locks only to secure pages. Without them every
 * request succeeds, and a tab finds out that it has lost a world when the storage shuts it out.
 */
export class Tabs {
  readonly #prefix: string;
  readonly #listener: TabListener;
  readonly #locks: LockManager | undefined;
  readonly #channel: BroadcastChannel | undefined;
  /** What lets go of each world that this tab owns. */
  readonly #held = new Map<string, () => void>();
  #closed = false;

  /** `slot` is left out where there is no page, and so no other tab. */
  constructor(slot: string | undefined, listener: TabListener) {
    this.#prefix = `gable-world ${slot} `;
    this.#listener = listener;
    this.#locks = slot === undefined ? undefined : navigator.locks;
    this.#channel = this.#locks && new BroadcastChannel(this.#prefix);
    this.#channel?.addEventListener('message', ({ data: id }: MessageEvent<string>) => {
      if (this.#held.has(id)) listener.wanted(id);
    });
  }

  /** Resolves to whether this tab owns the world now. */
  async own(id: string): Promise<boolean> {
    if (await this.#request(id, { ifAvailable: true })) return true;
    return this.#request(id, { signal: AbortSignal.timeout(RELOAD_MS) });
  }

  async takeOver(id: string): Promise<void> {
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A channel has no target origin.
    this.#channel?.postMessage(id);
    if (await this.#request(id, { signal: AbortSignal.timeout(HAND_OVER_MS) })) return;
    await this.#request(id, { steal: true });
  }

  release(id: string): void {
    this.#held.get(id)?.();
    this.#held.delete(id);
  }

  close(): void {
    this.#closed = true;
    this.#channel?.close();
    for (const id of this.#held.keys()) this.release(id);
  }

  #request(id: string, options: LockOptions): Promise<boolean> {
    const locks = this.#locks;
    if (!locks || this.#held.has(id)) return Promise.resolve(true);
    return new Promise((answer) => {
      let isGranted = false;
      const hold = (lock: Lock | null) => {
        isGranted = lock !== null && !this.#closed;
        answer(isGranted);
        return isGranted ? new Promise<void>((letGo) => this.#held.set(id, letGo)) : undefined;
      };
      // A request rejects when it has waited too long, and also when its lock is stolen.
      locks.request(this.#prefix + id, options, hold).catch(() => {
        answer(false);
        if (!isGranted || !this.#held.has(id)) return;
        this.#held.delete(id);
        this.#listener.taken(id);
      });
    });
  }
}
