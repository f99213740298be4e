import { CHUNK, type GableMap, GableError, chunkCoords, readMap } from '@gable/core';
import type { SavedState } from './contract.ts';
import { FILE, Parts, splitKey } from './parts.ts';
import { contentsOf, isSound, sumOf } from './row-bytes.ts';
import type { StoredRow, StoredWorld } from './storage.ts';
import { FORMAT, type Summary, summaryIn } from './summary.ts';

const MOST_NAMED = 3;

/** One state of a stored world. A damaged row gives way to the newest sound version before it. */
export class Reading {
  readonly summary: Summary | undefined;
  readonly states: readonly SavedState[];
  /** The bytes of each part that the state has. */
  readonly rows = new Map<string, Uint8Array>();
  /** The keys of the parts whose rows for this state are damaged. */
  readonly damagedKeys = new Set<string>();
  readonly stored: StoredWorld;
  readonly #isLatest: boolean;

  /** By default it reads the latest state. */
  constructor(stored: StoredWorld, serial?: number) {
    this.stored = stored;
    this.summary = summaryIn(stored.notes.summary);
    if (this.summary && this.summary.format > FORMAT) throw new GableError(this.summary.problem!);
    const newestFirst = stored.rows.toSorted((a, b) => b.serial - a.serial);
    this.states = this.summary?.states ?? [{ serial: newestFirst[0]?.serial ?? 1, savedAt: Date.now() }];
    const latest = this.states.at(-1)!.serial;
    const wanted = serial ?? latest;
    if (!this.states.some((state) => state.serial === wanted)) throw new GableError('That state is no longer kept.');
    this.#isLatest = wanted === latest;
    this.#pick(newestFirst.filter((row) => row.serial <= wanted));
  }

  /** The whole file of a world that has been imported and not saved since. */
  get file(): Uint8Array | undefined {
    const row = this.rows.get(FILE);
    return row && contentsOf(row);
  }

  get sum(): number {
    return [...this.rows.values()].reduce((sum, bytes) => (sum + sumOf(bytes)) | 0, 0);
  }

  /** What is wrong with the state, in sentences that follow its name, or nothing if it is sound. */
  get damage(): string | undefined {
    const keys = [...this.damagedKeys];
    const fates = keys.slice(0, MOST_NAMED).map((key) => {
      const fate = this.rows.has(key) ? 'came from an earlier save' : 'could not be kept';
      return `${partName(key)} ${fate}.`;
    });
    if (keys.length > MOST_NAMED) fates.push(`${keys.length - MOST_NAMED} more parts were damaged.`);
    if (keys.length > 0) return fates.join(' ');
    if (!this.summary) return 'The list of its earlier states could not be kept.';
    const isIncomplete = this.#isLatest && this.summary.sum !== this.sum;
    return isIncomplete ? 'A part of its last save is missing.' : undefined;
  }

  decode(): { map: GableMap; parts: Parts } {
    const { file } = this;
    const parts = new Parts();
    if (file) return { map: readMap(file), parts };
    if (this.rows.size === 0) throw new GableError('All of it is damaged.');
    for (const [key, bytes] of this.rows) parts.load(key, bytes);
    return { map: parts.toMap(this.summary?.head), parts };
  }

  #pick(newestFirst: readonly StoredRow[]): void {
    const decided = new Set<string>();
    for (const { key, bytes } of newestFirst) {
      if (decided.has(key)) continue;
      if (!isSound(bytes)) {
        this.damagedKeys.add(key);
        continue;
      }
      decided.add(key);
      if (bytes.length > 0) this.rows.set(key, bytes);
    }
  }
}

function partName(key: string): string {
  const [kind, which] = splitKey(key);
  const name = which.replace(/-\w+$/, '');
  switch (kind) {
    case 'chunk':
    case 'edits':
      return `The ${CHUNK} cells each way from ${chunkCoords(Number(which))
        .map((part) => part * CHUNK)
        .join(', ')}`;
    case 'entities':
      return 'A few of the things in it';
    case 'section':
      return `The state of the plugin "${name}"`;
    case 'level':
      return `The level "${name}"`;
    case 'head':
      return 'Its clock';
    default:
      return `Its ${kind}`;
  }
}
