import { type ComponentChanges, sameData } from '@gable/core/host';
import type { BitWriter } from '../wire/bits.ts';
import { type Layout, RowRecord } from '../wire/layout.ts';
import { writeValue } from '../wire/values.ts';

/** A row is at rest once it has not changed in this many rounds. A player whose input is late stands still for fewer. */
export const ROUNDS_TO_REST = 4;
/** Beyond this many steps from zero, counting steps is no longer exact. */
const MOST_STEPS = 2 ** 40;

/** What a round has to tell of a row. */
export type News = 'none' | 'new' | 'moved' | 'exact';

/**
 * One entity's values in one component, and how they have changed in this round.
 *
 * Every player who follows a moving row holds values that round to the same steps as those of the last round. So one
 * delta serves them all. Whoever has missed a delta is sent the `loose` fields exactly, and is then in step again.
 */
export class Row {
  readonly layout: Layout;
  /** The component's number on the wire. */
  readonly number: number;
  readonly numbers: number[];
  readonly others: unknown[];
  news: News = 'new';
  /** The fields that differ from the last round's. */
  readonly changed: number[] = [];
  /** The fields that have changed since every player last had them exactly, in order. */
  #loose: number[] = [];
  readonly #numbersBefore: number[];
  readonly #othersBefore: unknown[];
  /** The last change of each predicted field, in steps. */
  readonly #pace: number[];
  /** Pairs of a field and its change in steps, which is 0 for a field that has no step. */
  readonly #delta: number[] = [];
  #hasDelta = false;
  /** This round's change is a teleport, or has a value that cannot be counted in steps, so it goes exactly. */
  #leaps = false;
  #written = false;
  #quietRounds = 0;

  constructor(layout: Layout, number: number) {
    this.layout = layout;
    this.number = number;
    this.numbers = [...layout.numbers];
    this.others = [...layout.others];
    this.#numbersBefore = [...layout.numbers];
    this.#othersBefore = [...layout.others];
    this.#pace = Array.from({ length: layout.predicted }, () => 0);
  }

  /** Whether some player may hold other values than the true ones. */
  get isLoose(): boolean {
    return this.#loose.length > 0;
  }

  /** Whether a player who is in step has to be told anything of this round's move. */
  get hasDelta(): boolean {
    return this.#hasDelta;
  }

  /** Takes its values from row `at` of a reply. */
  copy({ count, numbers, others }: ComponentChanges, at: number): void {
    for (let field = 0; field < this.numbers.length; field++) this.numbers[field] = numbers[(field + 1) * count + at]!;
    for (let field = 0; field < this.others.length; field++) this.others[field] = others[field * count + at];
    this.#written = true;
  }

  /** Works out this round's news. A row that is written with the values that it had has none. */
  beginRound(): void {
    if (this.#written) this.#findChanged();
    if (this.news === 'new' || !this.layout.shared) return;
    if (this.changed.length === 0) {
      this.#quietRounds++;
      if (this.isLoose && this.#quietRounds >= ROUNDS_TO_REST) this.#tellExactly();
      return;
    }
    this.#quietRounds = 0;
    this.#loosen();
    if (!this.layout.motion) return this.#tellExactly();
    this.news = 'moved';
    this.#findDelta();
  }

  endRound(): void {
    const { changed, numbers, others } = this;
    for (const field of changed) {
      if (field < numbers.length) this.#numbersBefore[field] = numbers[field]!;
      else this.#othersBefore[field - numbers.length] = others[field - numbers.length];
    }
    if (this.news === 'exact') this.#loose = [];
    if (changed.length > 0) changed.length = 0;
    this.news = 'none';
    this.#written = false;
    this.#hasDelta = false;
  }

  writeWhole(writer: BitWriter, isOwn: boolean): void {
    const { numbers, others, layout } = this;
    const fields: number[] = [];
    numbers.forEach((value, field) => {
      if (!Object.is(value, layout.numbers[field])) fields.push(field);
    });
    others.forEach((value, field) => {
      if (!sameData(value, layout.others[field])) fields.push(numbers.length + field);
    });
    this.#writeExactly(writer, RowRecord.WHOLE, fields, isOwn);
  }

  /** For a player who has the row, however much they have missed. */
  writeLoose(writer: BitWriter): void {
    this.#writeExactly(writer, RowRecord.EXACT, this.#loose, false);
  }

  /** For the player whose own entity it is. */
  writeChanged(writer: BitWriter): void {
    this.#writeExactly(writer, RowRecord.EXACT, this.changed, true);
  }

  /** For a player who is in step. */
  writeDelta(writer: BitWriter): void {
    if (this.#leaps) return this.writeLoose(writer);
    const delta = this.#delta;
    writer.uint(RowRecord.DELTA);
    let last = -1;
    for (let at = 0; at < delta.length; at += 2) {
      const field = delta[at]!;
      const steps = delta[at + 1]!;
      writer.flag(true);
      writer.uint(field - last - 1);
      last = field;
      if (steps === 0) {
        this.#writeField(writer, field);
        continue;
      }
      writer.flag(steps < 0);
      writer.uint(Math.abs(steps) - 1);
    }
    writer.flag(false);
  }

  #writeExactly(writer: BitWriter, record: number, fields: readonly number[], isOwn: boolean): void {
    writer.uint(record);
    let last = -1;
    for (const field of fields) {
      if (field === this.layout.secret && !isOwn) continue;
      writer.flag(true);
      writer.uint(field - last - 1);
      last = field;
      this.#writeField(writer, field);
    }
    writer.flag(false);
    for (const steps of this.#pace) writer.int(isOwn ? 0 : steps);
  }

  #writeField(writer: BitWriter, field: number): void {
    const { numbers, others, layout } = this;
    if (field < numbers.length) return writer.number(numbers[field]!);
    try {
      writeValue(writer, others[field - numbers.length]);
    } catch {
      // `write` hands out the columns unchecked. What is not data goes as its default, as it does into a map.
      writeValue(writer, layout.others[field - numbers.length]);
    }
  }

  #tellExactly(): void {
    this.news = 'exact';
    this.#pace.fill(0);
  }

  #findChanged(): void {
    const { numbers, others, changed } = this;
    for (let field = 0; field < numbers.length; field++) {
      if (!Object.is(numbers[field], this.#numbersBefore[field])) changed.push(field);
    }
    for (let field = 0; field < others.length; field++) {
      if (!sameData(others[field], this.#othersBefore[field])) changed.push(numbers.length + field);
    }
  }

  #loosen(): void {
    const loose = this.#loose;
    let at = 0;
    // Both lists are in order.
    for (const field of this.changed) {
      while (at < loose.length && loose[at]! < field) at++;
      if (at === loose.length || loose[at] !== field) loose.splice(at, 0, field);
    }
  }

  /** How many steps a field has moved. It is NaN if they cannot be counted. */
  #stepsMoved(field: number): number {
    const step = this.layout.steps[field]!;
    const from = Math.round(this.#numbersBefore[field]! / step);
    const to = Math.round(this.numbers[field]! / step);
    return Math.abs(from) < MOST_STEPS && Math.abs(to) < MOST_STEPS ? to - from : NaN;
  }

  #findDelta(): void {
    const { steps, predicted } = this.layout;
    const delta = this.#delta;
    const pace = this.#pace;
    let hasMoved = false;
    delta.length = 0;
    for (let axis = 0; axis < predicted; axis++) {
      const moved = this.#stepsMoved(axis);
      if (moved !== 0) hasMoved = true;
      if (moved !== pace[axis]) delta.push(axis, moved - pace[axis]!);
    }
    const surprises = delta.length;
    for (const field of this.changed) {
      const step = field < steps.length ? steps[field]! : 0;
      if (field < predicted || step === Infinity) continue;
      const moved = step === 0 ? 0 : this.#stepsMoved(field);
      if (step === 0 || moved !== 0) delta.push(field, moved);
    }

    this.#hasDelta = hasMoved || delta.length > surprises;
    this.#leaps = delta.some(Number.isNaN) || this.changed.includes(this.layout.jumps);
    if (this.#leaps) pace.fill(0);
    else if (this.#hasDelta) for (let at = 0; at < surprises; at += 2) pace[delta[at]!]! += delta[at + 1]!;
  }
}
