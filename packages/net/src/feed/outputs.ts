/** The states, events and answers that wait for the next round. */
import { type Contract, type Entity, type EventRoute, messageOf } from '@gable/core';
import type { Answer, PortOutput } from '@gable/core/host';
import type { BitWriter } from '../wire/bits.ts';
import { type Names, Section } from '../wire/layout.ts';
import { type ShapeWriter, shapeOf } from '../wire/shapes.ts';
import { writeValue } from '../wire/values.ts';
import type { Piece, Pieces } from './pieces.ts';
import type { Subject } from './subject.ts';

/** A state or an event port whose messages leave the server. */
export interface Outlet {
  readonly kind: 'state' | 'event';
  readonly plugin: string;
  readonly port: string;
  /** Its number on the wire. */
  readonly number: number;
  readonly route: EventRoute;
}

interface Encoded {
  readonly round: number;
  readonly shape: string | undefined;
  /** The shape's numbers, or else a whole section. It is empty if the payload cannot be encoded. */
  readonly piece: Piece;
}

export interface Posting {
  readonly outlet: Outlet;
  /** It grows with each posting of a world. */
  readonly serial: number;
  payload: unknown;
  readonly about: Subject | undefined;
  encoded?: Encoded;
}

export class Outputs {
  /** What has been set and emitted since the last round, in order. A state is in it once, with its latest value. */
  postings: Posting[] = [];
  /** The number of postings so far. */
  serial = 0;
  readonly #outlets: Outlet[] = [];
  /** By plugin, and then by port. */
  readonly #byName = new Map<string, Map<string, Outlet>>();
  readonly #states = new Map<Outlet, Posting>();
  /** The serial of the first of `postings`. */
  #roundSerial = 0;
  readonly #warn: (text: string) => void;
  readonly #warned = new Set<Outlet>();

  constructor(contracts: readonly Contract[], warn: (text: string) => void) {
    this.#warn = warn;
    for (const { id: plugin, ports, runs } of contracts) {
      const outlets = new Map<string, Outlet>();
      this.#byName.set(plugin, outlets);
      for (const [port, { kind, route = {} }] of Object.entries(ports)) {
        if ((kind !== 'state' && kind !== 'event') || (route.viewer ?? runs === 'viewer')) continue;
        const outlet = { kind, plugin, port, number: this.#outlets.length, route };
        this.#outlets.push(outlet);
        outlets.set(port, outlet);
      }
    }
  }

  get names(): Names['ports'] {
    return this.#outlets.map(({ kind, plugin, port }) => [kind, plugin, port]);
  }

  /** The latest value of each state that has been set. */
  get states(): Iterable<Posting> {
    return this.#states.values();
  }

  add({ plugin, port, payload }: PortOutput, find: (entity: Entity) => Subject | undefined): void {
    const outlet = this.#byName.get(plugin)?.get(port);
    if (!outlet) return;
    const latest = this.#states.get(outlet);
    if (latest && latest.serial >= this.#roundSerial) {
      latest.payload = payload;
      return;
    }
    const entity = this.#entityOf(outlet, payload);
    const posting = { outlet, serial: this.serial++, payload, about: entity === undefined ? undefined : find(entity) };
    this.postings.push(posting);
    if (outlet.kind === 'state') this.#states.set(outlet, posting);
  }

  /** Its events still go out, as they would reach a page, but its states are as if never set. */
  forget(plugin: string): void {
    for (const outlet of this.#byName.get(plugin)?.values() ?? []) this.#states.delete(outlet);
    this.postings = this.postings.filter(({ outlet }) => outlet.plugin !== plugin || outlet.kind === 'event');
  }

  /** Writes a posting into one player's snapshot. It is encoded for the first who hears it. */
  send(posting: Posting, pieces: Pieces, writer: BitWriter, shapes: ShapeWriter): void {
    if (posting.encoded?.round !== pieces.round) posting.encoded = this.#encode(posting, pieces);
    const { shape, piece } = posting.encoded;
    if (shape !== undefined) {
      writer.uint(Section.SHAPED);
      const isNew = shapes.name(writer, shape);
      if (isNew) {
        const text = pieces.make(posting.outlet.plugin, (into) => into.text(shape));
        pieces.send(text, writer);
      }
    }
    pieces.send(piece, writer);
  }

  endRound(): void {
    this.postings = [];
    this.#roundSerial = this.serial;
  }

  #encode({ outlet, payload }: Posting, pieces: Pieces): Encoded {
    const { round } = pieces;
    try {
      const shaped = shapeOf(outlet.number, payload);
      const piece = pieces.make(outlet.plugin, (writer) => {
        if (shaped) return shaped.numbers.forEach((number) => writer.number(number));
        writer.uint(Section.OUTPUT);
        writer.uint(outlet.number);
        writeValue(writer, payload);
      });
      return { round, shape: shaped?.shape, piece };
    } catch (error) {
      this.#warnOnce(outlet, `was given what cannot cross the network. ${messageOf(error)}`);
      return { round, shape: undefined, piece: pieces.make(outlet.plugin, () => {}) };
    }
  }

  #entityOf(outlet: Outlet, payload: unknown): Entity | undefined {
    if (outlet.kind === 'state') return undefined;
    try {
      return outlet.route.about?.(payload) ?? undefined;
    } catch (error) {
      this.#warnOnce(outlet, `has an "about" that failed, so the event is about no entity. ${messageOf(error)}`);
      return undefined;
    }
  }

  #warnOnce(outlet: Outlet, text: string): void {
    if (this.#warned.has(outlet)) return;
    this.#warned.add(outlet);
    this.#warn(`Port "${outlet.plugin}.${outlet.port}" ${text}`);
  }
}

/** An answer that cannot be encoded becomes a refusal. */
export function pieceOfAnswer(answer: Answer, plugin: string, pieces: Pieces): Piece {
  return pieces.make(plugin, (writer) => {
    writer.uint(Section.ANSWER);
    try {
      writeValue(writer, answer);
    } catch (error) {
      const message = `The answer cannot cross the network. ${messageOf(error)}`;
      writeValue(writer, { kind: 'refusal', id: answer.id, message, cancelled: false });
    }
  });
}
