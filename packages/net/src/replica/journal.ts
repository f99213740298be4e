import { type Entities, Motion } from '@gable/core/host';
import { type RowsByEntity, putRow } from './rows.ts';

/** Finds what the plugins have done to the saved and replicated components. */
export class Journal {
  readonly #entities: Entities;
  readonly #readers;

  constructor(entities: Entities) {
    this.#entities = entities;
    const shared = [...entities.tables].filter(([name, table]) => table.unsent && name !== Motion.name);
    this.#readers = shared.map(([name, table]) => ({ name, table, reader: table.addReader() }));
  }

  /** Adds the rows that have changed since the last look, as they are now. */
  takeInto(rows: RowsByEntity): void {
    for (const { name, table, reader } of this.#readers) {
      const { removed, written } = reader.take();
      for (const { entity } of removed) putRow(rows, entity, name, undefined);
      for (const index of written) putRow(rows, this.#entities.idOf(index), name, table.read(index));
    }
  }

  /** Passes over the changes since the last look, which were the server's. */
  skip(): void {
    for (const { reader } of this.#readers) reader.take();
  }
}
