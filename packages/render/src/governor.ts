import { type Detail, QUALITIES } from './detail.ts';

interface Level {
  readonly detail: Detail;
  /** The milliseconds that a frame may take at this level before the next one is tried. */
  readonly limit: number;
}

/** A little under 50 frames a second, which leaves a 60 Hz screen room for a missed frame now and then. */
const SMOOTH = 21;
/** A little under 30 frames a second. Above that, a coarser picture would be the greater loss. */
const PLAYABLE = 38;

/** From the best picture to the cheapest. */
export const LEVELS: readonly Level[] = [
  { limit: SMOOTH, detail: QUALITIES.high },
  { limit: SMOOTH, detail: QUALITIES.medium },
  { limit: SMOOTH, detail: { pixelRatio: 1, resolution: 1, shadowSize: 1024, cascades: 2, distance: 0.85 } },
  { limit: SMOOTH, detail: { pixelRatio: 1, resolution: 0.85, shadowSize: 1024, cascades: 1, distance: 0.7 } },
  { limit: PLAYABLE, detail: { pixelRatio: 1, resolution: 0.7, shadowSize: 1024, cascades: 1, distance: 0.55 } },
  { limit: PLAYABLE, detail: { pixelRatio: 1, resolution: 0.6, shadowSize: 1024, cascades: 0, distance: 0.45 } },
  { limit: PLAYABLE, detail: { pixelRatio: 1, resolution: 0.5, shadowSize: 1024, cascades: 0, distance: 0.35 } },
  { limit: PLAYABLE, detail: { pixelRatio: 1, resolution: 0.4, shadowSize: 1024, cascades: 0, distance: 0.25 } },
  { limit: Infinity, detail: { pixelRatio: 1, resolution: 0.3, shadowSize: 1024, cascades: 0, distance: 0.15 } },
];

/** Frames are judged in spans of at least this many milliseconds, and this many frames. */
const SPAN_MS = 750;
const SPAN_FRAMES = 3;
/** This share of a span's frames, the longest, is left out. A hitch says nothing about the cost of drawing. */
const HITCHES = 0.1;
/** No level is more than this many times as fast as the one before it. */
const MOST_GAIN = 2;
/** Frames must be this share of a better level's limit before that level is tried. */
const ROOM = 0.96;
/** Milliseconds of good frames before a better level is tried. Each time that it fails, the wait grows. */
const FIRST_WAIT = 4000;
const WAIT_GROWTH = 4;
const LONGEST_WAIT = 600_000;
/** What has held for this many milliseconds is no passing state. */
const PROVEN = 60_000;
/** Frame times that differ by less than this factor count as the same. */
const SAME = 1.15;
/** A drop of this many levels that gains nothing shows that drawing is not what limits the frames. */
const FRUITLESS_LEVELS = 2;

function usualTime(times: readonly number[]): number {
  const kept = times.toSorted((a, b) => a - b).slice(0, -Math.ceil(times.length * HITCHES));
  return kept.reduce((sum, time) => sum + time) / kept.length;
}

/**
 * Chooses a level of detail from the times between frames. All times are in milliseconds.
 *
 * A screen hides how much time a fast frame has to spare, so a better level can only be tried. One that has failed is
 * tried ever more seldom, which keeps the picture from going back and forth.
 */
export class Governor {
  level: number;
  /** By level: how long frames must be good before it is tried. */
  readonly #waits = LEVELS.map(() => FIRST_WAIT);
  #span: number[] = [];
  #spanTime = 0;
  /** The usual frame of the last span, if that was too slow. */
  #slowBefore: number | undefined;
  #goodTime = 0;
  #timeAtLevel = 0;
  /** In a run of drops, the last level that was faster than the one before it. */
  #descent: { level: number; time: number } | undefined;
  /** A frame time that less detail does not shorten, as on a 30 Hz screen or with a slow script. It is 0 if none is known. */
  #floor = 0;
  #timeBelowFloor = 0;

  constructor(level = 0) {
    this.level = level;
  }

  /** Takes the time from the last frame to this one. */
  frame(time: number): void {
    this.#span.push(time);
    this.#spanTime += time;
    if (this.#spanTime < SPAN_MS || this.#span.length < SPAN_FRAMES) return;
    const usual = usualTime(this.#span);
    const length = usual * this.#span.length;
    this.#span = [];
    this.#spanTime = 0;
    this.#timeAtLevel += length;
    this.#timeBelowFloor = usual * SAME < this.#floor ? this.#timeBelowFloor + length : 0;
    if (this.#timeBelowFloor > PROVEN) this.#floor = 0;
    if (usual > this.#limitOf(this.level)) this.#judgeSlow(usual);
    else this.#judgeGood(usual, length);
  }

  /** Forgets the latest frames, as when the game is paused or loading. */
  interrupt(): void {
    this.#span.length = 0;
    this.#spanTime = 0;
    this.#slowBefore = undefined;
  }

  #limitOf(level: number, share = 1): number {
    return Math.max(LEVELS[level]!.limit * share, this.#floor * SAME);
  }

  /** It takes two slow spans in a row to change anything. */
  #judgeSlow(usual: number): void {
    const before = this.#slowBefore;
    this.#slowBefore = usual;
    this.#goodTime = 0;
    if (before === undefined) return;

    const time = Math.min(before, usual);
    const wait = this.#timeAtLevel > PROVEN ? FIRST_WAIT : this.#waits[this.level]! * WAIT_GROWTH;
    this.#waits[this.level] = Math.min(wait, LONGEST_WAIT);
    const hasGained = !this.#descent || time * SAME < this.#descent.time;
    if (hasGained) this.#descent = { level: this.level, time };
    let { level } = this;
    for (let hoped = time; hoped > this.#limitOf(level); hoped /= MOST_GAIN) level++;
    this.#moveTo(level);
  }

  #judgeGood(usual: number, length: number): void {
    const descent = this.#descent;
    this.#descent = undefined;
    this.#slowBefore = undefined;
    const isFruitless = descent && this.level - descent.level >= FRUITLESS_LEVELS && usual * SAME > descent.time;
    if (isFruitless && usual < PLAYABLE) {
      this.#floor = usual;
      this.#moveTo(descent.level);
      return;
    }

    const better = this.level - 1;
    const hasRoom = better >= 0 && usual <= this.#limitOf(better, ROOM);
    this.#goodTime = hasRoom ? this.#goodTime + length : 0;
    if (hasRoom && this.#goodTime >= this.#waits[better]!) this.#moveTo(better);
  }

  #moveTo(level: number): void {
    this.level = level;
    this.#goodTime = 0;
    this.#timeAtLevel = 0;
    this.#slowBefore = undefined;
  }
}
