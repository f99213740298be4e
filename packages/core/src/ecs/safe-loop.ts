/**
 * bitECS fills a gap in a query's result with the last index. An array's own iterator would then skip that one, so a loop
 * that destroys its entities would reach only half of them. The results get an iterator that allows for such changes.
 */

/** When each index last came into a query's result or left it. */
export class History {
  /** Counts the changes. */
  now = 0;
  readonly changedAt: number[] = [];
  readonly indexes: readonly number[];
  #copy: readonly number[] = [];
  #copiedAt = -1;

  constructor(indexes: readonly number[]) {
    this.indexes = indexes;
  }

  readonly noteChange = (index: number): void => {
    this.now++;
    this.changedAt[index] = this.now;
  };

  /** The result as it is now. It is never changed afterwards, so loops may share it. */
  copy(): readonly number[] {
    if (this.#copiedAt === this.now) return this.#copy;
    const copy: number[] = [];
    for (let at = 0; at < this.indexes.length; at++) copy.push(this.indexes[at]!);
    this.#copy = copy;
    this.#copiedAt = this.now;
    return copy;
  }
}

/** Visits those that were there at the start and have not left. Like an array's iterator, it goes on if the list has grown. */
class Loop implements IterableIterator<number> {
  readonly #history: History;
  readonly #atStart: readonly number[];
  readonly #began: number;
  /** One object for all the steps, since these loops run in every frame. */
  readonly #step = { done: false, value: 0 };
  #at = 0;

  constructor(history: History) {
    this.#history = history;
    this.#atStart = history.copy();
    this.#began = history.now;
  }

  next(): IteratorResult<number> {
    const { now, changedAt, indexes } = this.#history;
    const step = this.#step;
    while (this.#at < this.#atStart.length) {
      step.value = this.#atStart[this.#at++]!;
      const stayed = now === this.#began || (changedAt[step.value] ?? 0) <= this.#began;
      if (stayed) return step;
    }
    step.done = this.#at >= indexes.length;
    if (!step.done) step.value = indexes[this.#at++]!;
    return step;
  }

  [Symbol.iterator](): this {
    return this;
  }
}

const histories = new WeakMap<readonly number[], History>();

/** It is a prototype, because an iterator set on an array itself makes V8 give up its fast loops over every array. */
const SAFE_LIST: object = Object.create(Array.prototype, {
  [Symbol.iterator]: {
    value(this: readonly number[]) {
      return new Loop(histories.get(this)!);
    },
  },
});

/** Gives a query's result the safe iterator. Each index that comes or goes must then be noted in the returned history. */
export function makeSafeToLoop(indexes: readonly number[]): History {
  const history = new History(indexes);
  histories.set(indexes, history);
  Object.setPrototypeOf(indexes, SAFE_LIST);
  return history;
}
