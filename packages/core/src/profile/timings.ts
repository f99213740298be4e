/** Names a piece of work that the profiler times. */
export interface Row {
  /** The id of the plugin that does the work. */
  readonly plugin: string;
  /** The name of the phase, listener, job or span. */
  readonly label: string;
  /** Set for a system, whose label is its phase, and for a span that the plugin has named itself. */
  readonly kind?: 'system' | 'span' | undefined;
}

/**
 * One of the profiler's three timelines. `main` has an entry for each drawn frame, `worker` one for each tick, and
 * `jobs` one for each slice of jobs between ticks. The profiler calls any such entry a frame.
 */
export type Lane = 'main' | 'worker' | 'jobs';

/** How many numbers each span takes in {@link TimedFrame.spans}. */
export const SPAN = 4;

/** The timings of one frame, tick or slice of jobs. */
export interface TimedFrame {
  /** Which of the three it is. */
  readonly lane: Lane;
  /** The simulation's tick at the time. */
  readonly tick: number;
  /** When it began, in milliseconds on a clock that both threads share. */
  readonly start: number;
  /** The milliseconds of work in it. Idle time is not counted. */
  readonly duration: number;
  /**
   * Four numbers for each piece of work: its row's index, its start, its duration, and its duration less that of the
   * spans inside it. Times are in milliseconds.
   */
  readonly spans: readonly number[];
}

/** What has crossed between the threads on one port. */
export interface PortTraffic {
  /** The id of the plugin whose port it is. */
  readonly plugin: string;
  /** The port's name in the contract. */
  readonly port: string;
  /** The number of messages. A request and its answer count as one. */
  readonly messages: number;
  /** An estimate of their size, in both directions together. */
  readonly bytes: number;
}

/** A frame with the table that its spans' row numbers refer to. */
export interface ProfiledFrame extends TimedFrame {
  /** Names the work of each span, by the index that the span begins with. */
  readonly rows: readonly Row[];
  /** The last worker frame of each exchange has that exchange's messages, while a plugin listens to frames. */
  readonly traffic?: readonly PortTraffic[];
}

/** A page that draws nothing closes no frame; what it does meanwhile must not pile up. */
const MOST_SPANS = 20_000 * SPAN;

/** Records who spends one thread's time. */
export class Timings {
  readonly rows: Row[] = [];
  /** By `plugin.name`. */
  readonly counters: Record<string, number> = {};
  /** Told of each span before it begins, with the number of spans that are open. */
  onEnter: ((row: Row, depth: number, now: number) => void) | undefined;
  /** Told which span goes on when one inside it has ended. */
  onLeave: ((outer: Row | undefined) => void) | undefined;
  readonly now: () => number;
  readonly #origin: number;
  readonly #indexes = new Map<string, number>();
  readonly #counterNames = new Map<string, Map<string, string>>();
  /** The first `#size` are this frame's. Growing a new list each frame would make three times the garbage. */
  readonly #spans: number[] = [];
  #size = 0;
  /** For each open span: row, start, and the time of the spans inside it. */
  readonly #open: number[] = [];
  #busy = 0;
  #start = NaN;

  constructor(now = performance.now.bind(performance), origin = performance.timeOrigin) {
    this.now = now;
    this.#origin = origin;
  }

  /** The plugin whose code is running. */
  get current(): string | undefined {
    return this.rows[this.#open.at(-3) ?? -1]?.plugin;
  }

  row(plugin: string, label: string, kind?: Row['kind']): number {
    const key = `${plugin} ${label}`;
    const known = this.#indexes.get(key);
    if (known !== undefined) return known;
    const index = this.rows.length;
    this.rows.push(kind ? { plugin, label, kind } : { plugin, label });
    this.#indexes.set(key, index);
    return index;
  }

  /** `now` may be what `leave` has just returned. Reading the clock costs more than many a span. */
  enter(row: number, now = this.now()): void {
    if (Number.isNaN(this.#start)) this.#start = now;
    this.onEnter?.(this.rows[row]!, this.#open.length / 3, now);
    this.#open.push(row, now, 0);
  }

  leave(): number {
    const open = this.#open;
    const inside = open.pop()!;
    const start = open.pop()!;
    const row = open.pop()!;
    const now = this.now();
    const duration = now - start;
    if (open.length > 0) open[open.length - 1]! += duration;
    else this.#busy += duration;
    if (this.#size < MOST_SPANS) {
      const spans = this.#spans;
      spans[this.#size++] = row;
      spans[this.#size++] = start + this.#origin;
      spans[this.#size++] = duration;
      spans[this.#size++] = duration - inside;
    }
    this.onLeave?.(this.rows[open.at(-3) ?? -1]);
    return now;
  }

  measure<Result>(row: number, work: () => Result): Result {
    this.enter(row);
    try {
      return work();
    } finally {
      this.leave();
    }
  }

  count(plugin: string, name: string, value: number): void {
    let names = this.#counterNames.get(plugin);
    if (!names) {
      names = new Map();
      this.#counterNames.set(plugin, names);
    }
    if (!names.has(name)) names.set(name, `${plugin}.${name}`);
    this.counters[names.get(name)!] = value;
  }

  /** Gathers the spans since the last call into a frame. */
  close(lane: Lane, tick: number): TimedFrame {
    const start = (Number.isNaN(this.#start) ? this.now() : this.#start) + this.#origin;
    const frame = { lane, tick, start, duration: this.#busy, spans: this.#spans.slice(0, this.#size) };
    this.#size = 0;
    this.#busy = 0;
    this.#start = NaN;
    return frame;
  }
}
