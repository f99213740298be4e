import { type Contract, type Entity, type GableMap, type PlayerId, Transform, emptyMap, physics } from '@gable/core';
import type { Answer, Reply } from '@gable/core/host';
import { type Layout, type Names, Section, layoutsOf } from '../wire/layout.ts';
import { LandLog } from './land.ts';
import { Outputs } from './outputs.ts';
import { type Piece, Pieces } from './pieces.ts';
import { Stream } from './stream.ts';
import { Subjects } from './subjects.ts';

/** One player's place in a {@link Feed}. */
export interface Follower {
  /** Puts an answer into the next snapshot, after the effects of its request. Its bytes count for `plugin`. */
  answer(answer: Answer, plugin?: string): void;
  /** The bytes of a snapshot of all that has happened since the last. Every one that is taken must be delivered. */
  take(ack: number, backlog: number): Uint8Array;
  close(): void;
}

/** The components that change most often get the numbers that take the fewest bits. */
function rankOf({ name, shared, motion }: Layout): number {
  if (name === Transform.name) return 0;
  if (!motion) return 3;
  return shared ? 1 : 2;
}

/**
 * Turns the replies of a world's worker into each player's snapshots.
 *
 * It works in rounds. The first `take` after a reply finds what has changed, encodes that once, and copies to every
 * follower the pieces that they need. A follower who is not taken in a round gets it with their next snapshot.
 */
export class Feed {
  readonly #contracts: readonly Contract[];
  readonly #layouts: readonly Layout[];
  readonly #range: () => number;
  readonly #warn: (text: string) => void;
  readonly #pieces = new Pieces();
  readonly #streams = new Set<Stream>();
  #land!: LandLog;
  #subjects!: Subjects;
  #outputs!: Outputs;
  #tick = 0;
  /** Something has happened since the last round. */
  #hasNews = false;

  /** `range` gives the cells within which a player follows motion. `warn` is told of a plugin's mistakes, once for each port. */
  constructor(contracts: readonly Contract[], range: () => number, warn: (text: string) => void = () => {}) {
    this.#contracts = contracts;
    this.#layouts = layoutsOf(contracts).sort((a, b) => rankOf(a) - rankOf(b));
    this.#range = range;
    this.#warn = warn;
    this.began(emptyMap());
  }

  /** The worker has started a map. The followers so far hear of nothing more, and must be made anew. */
  began(map: GableMap): void {
    this.#streams.clear();
    this.#land = new LandLog(map);
    this.#subjects = new Subjects(this.#layouts);
    this.#outputs = new Outputs(this.#contracts, this.#warn);
    this.#tick = map.tick;
  }

  /** It must be given every reply. */
  received({ tick, changes, outputs = [] }: Reply): void {
    this.#tick = tick;
    this.#hasNews = true;
    if (changes) {
      this.#land.apply(changes);
      this.#subjects.apply(changes.entities);
    }
    for (const output of outputs) {
      if (output.kind === 'state' || output.kind === 'event') this.#outputs.add(output, this.#find);
    }
    // Nobody would take what has piled up.
    if (this.#streams.size === 0) this.#runRound();
  }

  /** Forgets a plugin's states. */
  stopped(plugin: string): void {
    this.#outputs.forget(plugin);
  }

  /** The follower's snapshots build on the checkpoint's map as it is now. */
  follow(player: PlayerId): Follower {
    this.#sendLand();
    const names: Names = { components: this.#layouts.map(({ name }) => name), ports: this.#outputs.names };
    const stream = new Stream(player, JSON.stringify(names), this.#outputs.serial);
    this.#streams.add(stream);
    return {
      answer: (answer, plugin = 'net') => {
        if (!this.#streams.has(stream)) return;
        stream.answer({ answer, plugin, serial: this.#outputs.serial });
        this.#hasNews = true;
      },
      take: (ack, backlog) => {
        if (this.#streams.has(stream) && (this.#hasNews || !stream.hasRound)) this.#runRound();
        const bytes = stream.take(this.#tick, ack, backlog);
        this.#pieces.sent(bytes.length);
        return bytes;
      },
      close: () => void this.#streams.delete(stream),
    };
  }

  /** The bytes of all snapshots since the last call. Those that belong to no plugin count for `net`. */
  takeBytesByPlugin(): Map<string, number> {
    return this.#pieces.takeBytesByPlugin();
  }

  readonly #find = (entity: Entity) => this.#subjects.find(entity);

  #sendLand(): void {
    if (this.#streams.size > 0) {
      const piece = this.#land.pieceOf(this.#pieces);
      for (const { writer } of this.#streams) this.#pieces.send(piece, writer);
    }
    this.#land.clear();
  }

  #listDestroyed(): Piece {
    const { gone } = this.#subjects;
    return this.#pieces.make(physics.id, (writer) => {
      if (gone.length === 0) return;
      writer.uint(Section.DESTROYED);
      writer.uint(gone.length);
      gone.forEach((entity, at) => writer.int(entity - (gone[at - 1] ?? 0)));
    });
  }

  #runRound(): void {
    const subjects = this.#subjects;
    const outputs = this.#outputs;
    const pieces = this.#pieces;
    this.#sendLand();
    subjects.beginRound();
    const round = { subjects, outputs, pieces, destroyed: this.#listDestroyed(), range: this.#range() };
    for (const stream of this.#streams) stream.write(round);
    subjects.endRound();
    outputs.endRound();
    pieces.clear();
    this.#hasNews = false;
  }
}
