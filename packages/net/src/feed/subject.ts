import { Cell, type Entity, Focus, HOST, type PlayerId, Transform, physics } from '@gable/core';
import { Belonging, Origin } from '@gable/core/host';
import type { BitWriter } from '../wire/bits.ts';
import { type Layout, RowRecord } from '../wire/layout.ts';
import type { Piece, Pieces } from './pieces.ts';
import type { Row } from './row.ts';

/** A position, as the first three numbers. */
export type Point = readonly number[];

/**
 * The ways in which a round can tell a player of an entity.
 *
 * - `NEAR`: they have had every delta, and get the next.
 * - `FAR`: they get all but the motion.
 * - `BACK`: they have missed deltas, and are to follow it again.
 * - `WHOLE`: they know nothing of it.
 * - `OWN`: it is theirs.
 * - `ADOPTED` and `DISOWNED`: it has become theirs in this round, or has ceased to be.
 */
export const Telling = { NEAR: 0, FAR: 1, BACK: 2, WHOLE: 3, OWN: 4, ADOPTED: 5, DISOWNED: 6 } as const;
export type Telling = (typeof Telling)[keyof typeof Telling];

type RowWriter = (row: Row, writer: BitWriter) => void;

const writeWhole: RowWriter = (row, writer) => row.writeWhole(writer, false);
const writeWholeOwn: RowWriter = (row, writer) => row.writeWhole(writer, true);
const writeLoose: RowWriter = (row, writer) => row.writeLoose(writer);
const writeChanged: RowWriter = (row, writer) => row.writeChanged(writer);
const writeDelta: RowWriter = (row, writer) => row.writeDelta(writer);
const writeRemoval: RowWriter = (_row, writer) => writer.uint(RowRecord.REMOVE);

/** Chooses the record that a row gets, if any. */
function recordOf(row: Row, telling: Telling): RowWriter | undefined {
  const { news } = row;
  if (telling === Telling.ADOPTED) return writeWholeOwn;
  if (telling === Telling.OWN && news === 'new') return writeWholeOwn;
  if (telling === Telling.OWN) return row.changed.length > 0 ? writeChanged : undefined;
  if (!row.layout.shared) return telling === Telling.DISOWNED ? writeRemoval : undefined;
  if (news === 'new' || telling === Telling.WHOLE || telling === Telling.DISOWNED) return writeWhole;
  if (news === 'exact' || (telling === Telling.BACK && row.isLoose)) return writeLoose;
  return telling === Telling.NEAR && row.hasDelta ? writeDelta : undefined;
}

/** One entity, as the feed knows it. */
export class Subject {
  readonly id: Entity;
  /** No round has told of it yet. */
  isNew = true;
  /** Whether any of its rows is loose once this round is over. */
  staysLoose = false;
  /** Where it is. An entity that is nowhere is in everybody's range. */
  place: Point | undefined;
  /** Where it was in the last round. */
  readonly placeBefore = [0, 0, 0];
  #transform: Row | undefined;
  #rows: Row[] = [];
  /** The rows that have been taken off it in this round. */
  #removed: Row[] = [];
  /** By telling, for the round that they were made in. */
  readonly #pieces: (Piece | undefined)[] = [];
  #round = 0;

  constructor(id: Entity) {
    this.id = id;
  }

  get owner(): PlayerId {
    return (this.#named(Belonging.name)?.others[0] as PlayerId | undefined) ?? HOST;
  }

  get hasFocus(): boolean {
    return this.#named(Focus.name) !== undefined;
  }

  /** Whether this round gives its exact position to every player. */
  get isPlacedForAll(): boolean {
    return this.#transform?.news === 'new' || this.#transform?.news === 'exact';
  }

  rowOf(layout: Layout): Row | undefined {
    for (const row of this.#rows) if (row.layout === layout) return row;
    return undefined;
  }

  add(row: Row): void {
    this.#rows.push(row);
    this.#removed = this.#removed.filter(({ layout }) => layout !== row.layout);
    this.#findPlace();
  }

  remove(layout: Layout): void {
    const row = this.rowOf(layout);
    if (!row) return;
    this.#rows = this.#rows.filter((other) => other !== row);
    this.#removed.push(row);
    this.#findPlace();
  }

  beginRound(): void {
    this.staysLoose = false;
    for (const row of this.#rows) {
      row.beginRound();
      if (row.isLoose && row.news !== 'exact') this.staysLoose = true;
    }
  }

  endRound(): void {
    const { place, placeBefore } = this;
    for (const row of this.#rows) row.endRound();
    if (place) for (let axis = 0; axis < 3; axis++) placeBefore[axis] = place[axis]!;
    if (this.#removed.length > 0) this.#removed = [];
    this.isNew = false;
  }

  /** Its records for this round, which may be none. They are encoded for the first player who needs them. */
  pieceOf(telling: Telling, pieces: Pieces): Piece {
    if (this.#round !== pieces.round) this.#pieces.fill(undefined);
    this.#round = pieces.round;
    this.#pieces[telling] ??= this.#encode(telling, pieces);
    return this.#pieces[telling];
  }

  #encode(telling: Telling, pieces: Pieces): Piece {
    const writer = pieces.begin();
    const start = writer.length;
    const write = (row: Row, record: RowWriter) => {
      if (writer.length > start) writer.flag(true);
      writer.uint(row.number);
      record(row, writer);
      pieces.book(this.#payerOf(row.layout));
    };
    for (const row of this.#removed) {
      if (row.layout.shared || telling >= Telling.OWN) write(row, writeRemoval);
    }
    for (const row of this.#rows) {
      const record = recordOf(row, telling);
      if (record) write(row, record);
    }
    if (writer.length > start) writer.flag(false);
    return pieces.end();
  }

  /** The engine's own components count for the plugin that made the entity. */
  #payerOf({ plugin }: Layout): string {
    if (plugin !== physics.id) return plugin;
    return (this.#named(Origin.name)?.others[0] as string | undefined) || plugin;
  }

  #named(name: string): Row | undefined {
    return this.#rows.find(({ layout }) => layout.name === name);
  }

  #findPlace(): void {
    this.#transform = this.#named(Transform.name);
    this.place = (this.#transform ?? this.#named(Cell.name))?.numbers;
  }
}
