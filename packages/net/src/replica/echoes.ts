/** Steps. The server may come to an event somewhat later than it was predicted. */
const PATIENCE = 30;

/** Keeps a player from hearing again from the server of the events that their own worker has predicted. */
export class Echoes {
  #expected: { readonly key: string; readonly step: number }[] = [];

  /** The key is `plugin.port`. */
  expect(key: string, step: number): void {
    this.#expected.push({ key, step });
  }

  /** Whether the server's event has been heard already. Each prediction stands for one. */
  take(key: string): boolean {
    const at = this.#expected.findIndex((event) => event.key === key);
    if (at >= 0) this.#expected.splice(at, 1);
    return at >= 0;
  }

  /** Forgets the predictions that did not come true. */
  acknowledge(ack: number): void {
    this.#expected = this.#expected.filter(({ step }) => step > ack - PATIENCE);
  }
}
