import type { PlayerId } from '@gable/core';
import type { Answer } from '@gable/core/host';
import { BitWriter } from '../wire/bits.ts';
import { Section } from '../wire/layout.ts';
import { pooledBytes } from '../wire/pool.ts';
import { ShapeWriter } from '../wire/shapes.ts';
import { type Outputs, type Posting, pieceOfAnswer } from './outputs.ts';
import type { Piece, Pieces } from './pieces.ts';
import { type Point, type Subject, Telling } from './subject.ts';
import type { Subjects } from './subjects.ts';

/** What one round has for all players. */
export interface Round {
  readonly subjects: Subjects;
  readonly outputs: Outputs;
  readonly pieces: Pieces;
  /** The section that lists the destroyed entities, if there are any. */
  readonly destroyed: Piece;
  /** In cells. */
  readonly range: number;
}

interface WaitingAnswer {
  readonly answer: Answer;
  readonly plugin: string;
  /** It comes after the postings with a lower serial. */
  readonly serial: number;
}

/** One player's snapshots: what they have been told, and the bits that wait to be taken. */
export class Stream {
  readonly writer = new BitWriter();
  /** Whether a round has been written since the last `take`. */
  hasRound = false;
  readonly #player: PlayerId;
  /** The serial of the first event that they may hear of. */
  readonly #firstSerial: number;
  readonly #shapes = new ShapeWriter();
  #knowsWorld = false;
  #own: Subject | undefined;
  /** The loose entities whose deltas they have missed, each with the position that they were last sent. */
  readonly #missed = new Map<Subject, Point>();
  #answers: WaitingAnswer[] = [];
  #rangeSquared = 0;
  /** The id of the last entity in the open section, or 0 if none is open. */
  #lastEntity = 0;
  #tick = 0;
  #ack = 0;

  constructor(player: PlayerId, names: string, firstSerial: number) {
    this.#player = player;
    this.#firstSerial = firstSerial;
    this.writer.flag(true);
    this.writer.uint(Section.NAMES);
    this.writer.text(names);
  }

  answer(answer: WaitingAnswer): void {
    this.#answers.push(answer);
  }

  write(round: Round): void {
    const formerOwn = this.#own;
    this.#own = round.subjects.ownOf(this.#player);
    this.#rangeSquared = round.range ** 2;
    if (this.#knowsWorld) this.#writeChanges(round, formerOwn);
    else this.#writeWorld(round);
    this.#writeOutputs(round);
    this.#knowsWorld = true;
    this.hasRound = true;
  }

  take(tick: number, ack: number, backlog: number): Uint8Array {
    const { writer } = this;
    writer.uint(Section.END);
    writer.int(tick - this.#tick);
    writer.int(ack - this.#ack);
    writer.number(backlog);
    const bytes = writer.take(pooledBytes);
    writer.flag(false);
    this.#tick = tick;
    this.#ack = ack;
    this.hasRound = false;
    return bytes;
  }

  #writeWorld({ subjects, outputs, pieces }: Round): void {
    for (const subject of subjects.all()) {
      this.#tell(subject, subject === this.#own ? Telling.ADOPTED : Telling.WHOLE, pieces);
    }
    this.#endSection();
    for (const state of outputs.states) outputs.send(state, pieces, this.writer, this.#shapes);
  }

  #writeChanges({ subjects, pieces, destroyed }: Round, formerOwn: Subject | undefined): void {
    const own = this.#own;
    pieces.send(destroyed, this.writer);
    for (const subject of subjects.destroyed.values()) this.#missed.delete(subject);
    for (const subject of subjects.active) {
      if (subject !== own && subject !== formerOwn) this.#tell(subject, this.#choose(subject), pieces);
      else if (own === formerOwn) this.#tell(subject, Telling.OWN, pieces);
    }
    this.#endSection();
    if (own === formerOwn) return;

    if (formerOwn && subjects.exists(formerOwn)) this.#tell(formerOwn, Telling.DISOWNED, pieces);
    this.#endSection();
    if (!own) return;
    this.#missed.delete(own);
    this.#tell(own, Telling.ADOPTED, pieces);
    this.#endSection();
  }

  /** An entity that leaves the range is followed until its copy has left too, so that no copy stands frozen in view. */
  #choose(subject: Subject): Telling {
    const { place } = subject;
    const missed = this.#missed;
    const lastSent = missed.size > 0 ? missed.get(subject) : undefined;
    if (!place || this.#reaches(place) || this.#reaches(lastSent ?? subject.placeBefore)) {
      if (!lastSent) return Telling.NEAR;
      missed.delete(subject);
      return Telling.BACK;
    }
    if (!subject.staysLoose) missed.delete(subject);
    else if (subject.isPlacedForAll) missed.set(subject, place.slice(0, 3));
    else if (!lastSent) missed.set(subject, [...subject.placeBefore]);
    return Telling.FAR;
  }

  /** The server cannot know where a player with no entity is looking, so everything is in their range. */
  #reaches(point: Point): boolean {
    const centre = this.#own?.place;
    if (!centre) return true;
    const x = point[0]! - centre[0]!;
    const y = point[1]! - centre[1]!;
    const z = point[2]! - centre[2]!;
    return x * x + y * y + z * z <= this.#rangeSquared;
  }

  /** The entities of one section must come in the order of their ids. */
  #tell(subject: Subject, telling: Telling, pieces: Pieces): void {
    const { writer } = this;
    const piece = subject.pieceOf(telling, pieces);
    if (piece.length === 0) return;
    if (this.#lastEntity === 0) writer.uint(Section.ENTITIES);
    else writer.flag(true);
    writer.uint(subject.id - this.#lastEntity - 1);
    pieces.send(piece, writer);
    this.#lastEntity = subject.id;
  }

  #endSection(): void {
    if (this.#lastEntity !== 0) this.writer.flag(false);
    this.#lastEntity = 0;
  }

  #writeOutputs({ outputs, pieces }: Round): void {
    const answers = this.#answers;
    let answered = 0;
    const answerUpTo = (serial: number) => {
      for (; answered < answers.length && answers[answered]!.serial <= serial; answered++) {
        const { answer, plugin } = answers[answered]!;
        pieces.send(pieceOfAnswer(answer, plugin, pieces), this.writer);
      }
    };
    for (const posting of outputs.postings) {
      answerUpTo(posting.serial);
      if (this.#hears(posting)) outputs.send(posting, pieces, this.writer, this.#shapes);
    }
    answerUpTo(Infinity);
    if (answered > 0) this.#answers = [];
  }

  /** A predicted event goes to its player too. Only their worker knows whether it has foreseen this one. */
  #hears({ outlet, serial, about }: Posting): boolean {
    // The first snapshot has begun with every state.
    if (outlet.kind === 'state') return this.#knowsWorld;
    if (serial < this.#firstSerial) return false;
    if (!about) return !outlet.route.private;
    if (outlet.route.private) return about.owner === this.#player;
    return !about.place || this.#reaches(about.place);
  }
}
