import { BitWriter } from '../wire/bits.ts';

/** Bits that are encoded once, and copied into the snapshot of each player who needs them. */
export interface Piece {
  readonly start: number;
  readonly length: number;
  /** How many players have been sent it. */
  uses: number;
}

interface Share {
  readonly piece: Piece;
  readonly plugin: string;
  readonly bits: number;
}

/** The id under which the bits that belong to no plugin are counted. */
const FRAMING = 'net';

/** Holds the pieces of one round, and counts what is sent for each plugin. */
export class Pieces {
  /** A piece is written here, between `begin` and `end`. */
  readonly writer = new BitWriter();
  /** It grows with each `clear`. */
  round = 0;
  #open = { start: 0, length: 0, uses: 0 };
  #booked = 0;
  #shares: Share[] = [];
  readonly #bitsByPlugin = new Map<string, number>();

  begin(): BitWriter {
    this.writer.align();
    this.#booked = this.writer.length;
    this.#open = { start: this.#booked, length: 0, uses: 0 };
    return this.writer;
  }

  /** Counts what has been written since `begin`, or since the last call, for a plugin. */
  book(plugin: string): void {
    this.#shares.push({ piece: this.#open, plugin, bits: this.writer.length - this.#booked });
    this.#booked = this.writer.length;
  }

  end(): Piece {
    const piece = this.#open;
    piece.length = this.writer.length - piece.start;
    this.writer.align();
    return piece;
  }

  /** Makes a piece that is all one plugin's. */
  make(plugin: string, write: (writer: BitWriter) => void): Piece {
    write(this.begin());
    this.book(plugin);
    return this.end();
  }

  send(piece: Piece, to: BitWriter): void {
    to.append(this.writer, piece.start, piece.length);
    piece.uses++;
  }

  /** Ends the round, after which its pieces cannot be sent. */
  clear(): void {
    for (const { piece, plugin, bits } of this.#shares) {
      this.#count(plugin, bits * piece.uses);
      this.#count(FRAMING, -bits * piece.uses);
    }
    this.round++;
    this.#shares = [];
    this.writer.clear();
  }

  /** A snapshot of this length has been taken. */
  sent(bytes: number): void {
    this.#count(FRAMING, bytes * 8);
  }

  takeBytesByPlugin(): Map<string, number> {
    const counted = [...this.#bitsByPlugin].filter(([, bits]) => bits > 0);
    for (const [plugin] of counted) this.#bitsByPlugin.delete(plugin);
    return new Map(counted.map(([plugin, bits]) => [plugin, Math.ceil(bits / 8)]));
  }

  #count(plugin: string, bits: number): void {
    this.#bitsByPlugin.set(plugin, (this.#bitsByPlugin.get(plugin) ?? 0) + bits);
  }
}
