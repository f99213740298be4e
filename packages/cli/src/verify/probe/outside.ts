/**
 * Stands in for all that a worker half can learn from outside the simulation: chance, the clock and timers. Each then
 * depends on the tick alone, so two plays agree even if a plugin uses them. Varying one caller's answers shows whether
 * the simulation depends on that call, whatever other plugins do.
 */
import { TICK, hashText, mix } from '@gable/core';
import { stackHere } from '../stack.ts';

export type Source =
  | 'Math.random'
  | 'crypto'
  | 'Date.now'
  | 'new Date'
  | 'performance.now'
  | 'setTimeout'
  | 'setInterval'
  | DisplayWork;

/** Work whose timing depends on the machine. */
export type DisplayWork = 'job' | 'publish system';

/** One place from which a source was used. */
export interface OutsideCall {
  readonly source: Source;
  readonly stack: string;
}

export interface Situation {
  tick(): number;
  /** The plugin whose code the engine has called. */
  running(): string | undefined;
  /** Whether the real answers are due, as in a job or a `publish` system, which are only for display. */
  isReal(): boolean;
  /** A timer's callback has thrown. */
  fail(plugin: string | undefined, error: unknown): void;
}

interface Timer extends OutsideCall {
  readonly plugin: string | undefined;
  readonly run: () => unknown;
  readonly ticks: number;
  due: number;
}

const TICK_MS = TICK * 1000;
const FIRST_DATE = Date.UTC(2030, 0, 1);
/** Each reading is this much later than the one before, so that a loop which waits for the clock ends. */
const READING_MS = 0.05;
/** A varied clock is this far ahead, and this many times as fast. */
const OTHER_CLOCK = { ahead: 123_456_789.5, rate: 3.7 };

/** A stack takes long to get, and a job may ask for chance millions of times. */
const MOST_REAL_CALLS = 2000;

export class Outside {
  /** By stack. */
  readonly calls = new Map<string, OutsideCall>();
  /** The stacks of the calls that get other answers. */
  varied: ReadonlySet<string> = new Set();
  /** The stacks of the timers that never fire, and of the jobs and `publish` systems that never run. */
  muted: ReadonlySet<string> = new Set();
  /** The stacks of some of the calls that got real answers. */
  readonly realCalls = new Set<string>();
  #realCallsNoted = 0;
  readonly #situation: Situation;
  readonly #timers = new Map<number, Timer>();
  /** How often each caller has asked since the last tick. */
  readonly #counts = new Map<string, number>();
  readonly #undo: (() => void)[] = [];
  #nextTimer = 1;

  constructor(situation: Situation) {
    this.#situation = situation;
  }

  /** The timers that have neither fired nor been cleared. */
  get timers(): OutsideCall[] {
    return [...this.#timers.values()].map(({ source, stack }) => ({ source, stack }));
  }

  /** Call it before the plugins load, since a module may keep a function under a name of its own. */
  replaceGlobals(): void {
    const dateNow = this.#standIn('Date.now', Date.now, (stack) => FIRST_DATE + Math.floor(this.#time(stack)));
    const dateOf = this.#standIn('new Date', Date.now, (stack) => FIRST_DATE + Math.floor(this.#time(stack)));
    const construct = (real: DateConstructor, args: unknown[], made: Function): object =>
      Reflect.construct(real, args.length > 0 ? args : [dateOf()], made);
    this.#replace(Date, 'now', dateNow);
    this.#replace(globalThis, 'Date', new Proxy(Date, { construct }));
    this.#replace(Math, 'random', this.#standIn('Math.random', Math.random, this.#chance));
    this.#replaceCrypto();
    for (const source of ['setTimeout', 'setInterval'] as const)
      this.#replace(globalThis, source, this.#setTimer.bind(this, source));
    for (const name of ['clearTimeout', 'clearInterval'])
      this.#replace(globalThis, name, (id: number) => this.#timers.delete(id));
  }

  /** Call it after the engine has loaded, so that its own timings keep the real clock. */
  replaceFineClock(): void {
    const real = performance.now.bind(performance);
    const now = this.#standIn('performance.now', real, (stack) => this.#time(stack));
    this.#replace(performance, 'now', now);
  }

  restore(): void {
    for (const undo of this.#undo.splice(0)) undo();
    this.#timers.clear();
  }

  /** What an earlier world has left running must not reach into the next. */
  beginWorld(): void {
    this.#timers.clear();
    this.#counts.clear();
  }

  /** Fires the timers that are due. */
  afterTick(): void {
    const tick = this.#situation.tick();
    this.#counts.clear();
    for (const [id, timer] of this.#timers) {
      if (timer.due > tick) continue;
      timer.due += timer.ticks;
      if (timer.source === 'setTimeout') this.#timers.delete(id);
      try {
        timer.run();
      } catch (error) {
        this.#situation.fail(timer.plugin, error);
      }
    }
  }

  /** Notes that a job or a `publish` system is being defined, and says whether it is to run in this play. */
  admits(work: DisplayWork): boolean {
    const stack = this.#note(work);
    return !this.varied.has(stack) && !this.muted.has(stack);
  }

  /** From 0 to 1. It depends only on the stream, the tick, and the draws from that stream since the tick. */
  draw(stream: string): number {
    const seed = hashText(stream, this.#situation.tick());
    return mix(seed + mix(this.#count(stream))) / 2 ** 32;
  }

  readonly #chance = (stack: string): number => {
    const drawn = this.draw(`chance of ${this.#situation.running()}`);
    return this.varied.has(stack) ? mix(drawn * 2 ** 32 + 1) / 2 ** 32 : drawn;
  };

  #time(stack: string): number {
    const time = this.#situation.tick() * TICK_MS + this.#count(stack) * READING_MS;
    return this.varied.has(stack) ? OTHER_CLOCK.ahead + time * OTHER_CLOCK.rate : time;
  }

  #count(caller: string): number {
    const count = (this.#counts.get(caller) ?? 0) + 1;
    this.#counts.set(caller, count);
    return count;
  }

  #note(source: Source): string {
    const stack = stackHere();
    if (!this.calls.has(stack)) this.calls.set(stack, { source, stack });
    return stack;
  }

  #standIn<Args extends unknown[], Result>(
    source: Source,
    real: (...args: Args) => Result,
    answer: (stack: string, ...args: Args) => Result,
  ): (...args: Args) => Result {
    return (...args) => {
      if (this.#undo.length === 0) return real(...args);
      if (!this.#situation.isReal()) return answer(this.#note(source), ...args);
      if (source !== 'performance.now' && this.#realCallsNoted < MOST_REAL_CALLS) {
        this.#realCallsNoted++;
        this.realCalls.add(stackHere());
      }
      return real(...args);
    };
  }

  #replaceCrypto(): void {
    const fill = (stack: string, array: ArrayBufferView) => {
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      bytes.set(bytes.map(() => this.#chance(stack) * 256));
      return array;
    };
    const uuid = (stack: string) => {
      const digit = () => Math.floor(this.#chance(stack) * 16).toString(16);
      return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', digit);
    };
    const realFill = crypto.getRandomValues.bind(crypto) as (array: ArrayBufferView) => ArrayBufferView;
    this.#replace(crypto, 'getRandomValues', this.#standIn('crypto', realFill, fill));
    this.#replace(crypto, 'randomUUID', this.#standIn<[], string>('crypto', crypto.randomUUID.bind(crypto), uuid));
  }

  #setTimer(source: Source, callback: (...args: unknown[]) => unknown, delay = 0, ...args: unknown[]): number {
    const stack = this.#note(source);
    const asked = Math.max(1, Math.ceil(delay / TICK_MS) || 1);
    const ticks = this.varied.has(stack) ? asked * 2 + 1 : asked;
    const id = this.#nextTimer++;
    const due = this.muted.has(stack) ? Infinity : this.#situation.tick() + ticks;
    this.#timers.set(id, {
      source,
      stack,
      plugin: this.#situation.running(),
      run: () => callback(...args),
      ticks,
      due,
    });
    return id;
  }

  #replace(owner: object, name: string, value: unknown): void {
    const real: unknown = Reflect.get(owner, name);
    Reflect.set(owner, name, value);
    this.#undo.push(() => Reflect.set(owner, name, real));
  }
}
