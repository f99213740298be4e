import type { Entity } from '@gable/core';
import type { ComponentChanges, EntityChanges } from '@gable/core/host';
import { type BitReader, malformed } from './bits.ts';
import { type Layout, RowRecord } from './layout.ts';
import { readValue } from './values.ts';

interface Row {
  readonly numbers: number[];
  readonly others: unknown[];
  /** The last change of each predicted field, in steps. */
  readonly pace: number[];
}

/** One component's rows as the server has told them, and what has changed since the last `take`. */
class Rows {
  readonly layout: Layout;
  readonly #rows = new Map<Entity, Row>();
  readonly #written = new Set<Entity>();
  readonly #removed = new Set<Entity>();

  constructor(layout: Layout) {
    this.layout = layout;
  }

  read(reader: BitReader, entity: Entity): void {
    const record = reader.uint();
    if (record === RowRecord.REMOVE) {
      if (this.#rows.has(entity)) this.#removed.add(entity);
      this.#rows.delete(entity);
      this.#written.delete(entity);
      return;
    }
    const { layout } = this;
    if (record === RowRecord.WHOLE) {
      const pace = Array.from({ length: layout.predicted }, () => 0);
      this.#rows.set(entity, { numbers: [...layout.numbers], others: [...layout.others], pace });
      this.#removed.delete(entity);
    }
    const row = this.#rows.get(entity);
    if (!row) throw malformed(`It changes a ${layout.name} that entity ${entity} does not have.`);
    this.#written.add(entity);
    this.#readFields(reader, row, record === RowRecord.DELTA);
  }

  forget(entity: Entity): void {
    this.#rows.delete(entity);
    this.#written.delete(entity);
    this.#removed.delete(entity);
  }

  take(): ComponentChanges | undefined {
    if (this.#written.size === 0 && this.#removed.size === 0) return undefined;
    const { name, numbers: numberFields, others: otherFields } = this.layout;
    const count = this.#written.size;
    const numbers = new Float64Array(count * (numberFields.length + 1));
    const others = Array.from<unknown>({ length: count * otherFields.length });
    let at = 0;
    for (const entity of this.#written) {
      const row = this.#rows.get(entity)!;
      numbers[at] = entity;
      for (let field = 0; field < row.numbers.length; field++) numbers[(field + 1) * count + at] = row.numbers[field]!;
      for (let field = 0; field < row.others.length; field++) others[field * count + at] = row.others[field];
      at++;
    }
    const removed = [...this.#removed];
    this.#written.clear();
    this.#removed.clear();
    return { name, removed, count, numbers, others };
  }

  #readFields(reader: BitReader, row: Row, isDelta: boolean): void {
    const { steps, predicted } = this.layout;
    const { numbers, others, pace } = row;
    let field = -1;
    while (reader.flag()) {
      field += reader.uint() + 1;
      if (field >= numbers.length) others[field - numbers.length] = readValue(reader);
      else if (!isDelta || steps[field] === 0) numbers[field] = reader.number();
      else if (field < predicted) pace[field]! += readNonZero(reader);
      else this.#move(row, field, readNonZero(reader));
    }
    for (let axis = 0; axis < predicted; axis++) {
      if (!isDelta) pace[axis] = reader.int();
      else if (pace[axis] !== 0) this.#move(row, axis, pace[axis]!);
    }
  }

  #move({ numbers }: Row, field: number, by: number): void {
    const step = this.layout.steps[field]!;
    numbers[field] = (Math.round(numbers[field]! / step) + by) * step;
  }
}

function readNonZero(reader: BitReader): number {
  const isNegative = reader.flag();
  const size = reader.uint() + 1;
  return isNegative ? -size : size;
}

/** Turns the records of snapshots back into whole rows. */
export class EntityReader {
  readonly #all: readonly Rows[];
  /** By the numbers that the server uses. */
  #numbered: readonly (Rows | undefined)[] = [];
  #destroyed: Entity[] = [];

  constructor(layouts: readonly Layout[]) {
    this.#all = layouts.map((layout) => new Rows(layout));
  }

  name(components: readonly string[]): void {
    this.#numbered = components.map((name) => this.#all.find(({ layout }) => layout.name === name));
  }

  readEntities(reader: BitReader): void {
    let entity = 0;
    do {
      entity += reader.uint() + 1;
      do {
        const rows = this.#numbered[reader.uint()];
        if (!rows) throw malformed('It has a component that this build lacks.');
        rows.read(reader, entity);
      } while (reader.flag());
    } while (reader.flag());
  }

  readDestroyed(reader: BitReader): void {
    let entity = 0;
    for (let left = reader.uint(); left > 0; left--) {
      entity += reader.int();
      this.#destroyed.push(entity);
      for (const rows of this.#all) rows.forget(entity);
    }
  }

  take(): EntityChanges {
    const destroyed = this.#destroyed;
    this.#destroyed = [];
    return { destroyed, components: this.#all.flatMap((rows) => rows.take() ?? []) };
  }
}
