/** What crosses between the threads: one batch to the worker and one reply back, at most once a frame. */
import type { EntityChanges } from '../ecs/replication.ts';
import { GableError } from '../errors.ts';
import type { GableMap, Marker, Section } from '../map/map.ts';
import type { Vec3 } from '../math.ts';
import type { Fault } from '../plugin/host.ts';
import type { Values } from '../plugin/options.ts';
import type { Row, TimedFrame } from '../profile/timings.ts';
import type { PackedChunk } from '../voxels/chunk.ts';
import type { PaletteChanges } from '../voxels/palette.ts';

interface Addressed {
  readonly plugin: string;
  readonly port: string;
  readonly payload: unknown;
}

export type Message =
  | ({ readonly kind: 'input' | 'command' } & Addressed)
  | ({ readonly kind: 'request'; readonly id: number } & Addressed)
  /** `already` tells a new worker how a button stands, which is no press. */
  | { readonly kind: 'button'; readonly name: string; readonly down: boolean; readonly already?: boolean }
  | { readonly kind: 'vector'; readonly name: string; readonly value: Vec3 }
  | { readonly kind: 'options'; readonly plugin: string; readonly values: Values }
  | { readonly kind: 'switch'; readonly plugin: string; readonly on: boolean };

/** Everything that a worker starts from. */
export interface Start {
  readonly map: GableMap;
  readonly options: Readonly<Record<string, Values>>;
  /** The plugins that are on. */
  readonly active: readonly string[];
}

export interface Batch {
  /** Replaces the world before anything else. */
  readonly start?: Start & { readonly jobBudget: number; readonly hungGenerator?: boolean };
  readonly messages: readonly Message[];
  readonly ticks: number;
  /** Runs the pending jobs to their end before replying. */
  readonly finishJobs?: boolean;
  /** Names each callback's owner before running it, to find who hangs. */
  readonly announce?: boolean;
  /** Hashes the state after each tick. */
  readonly hash?: boolean;
  /** Nobody is watching the timings, so the worker may gather several frames of them before it sends any. */
  readonly unwatched?: boolean;
}

export type Output =
  | ({ readonly kind: 'state' | 'event' } & Addressed)
  | { readonly kind: 'answer'; readonly id: number; readonly value: unknown }
  | { readonly kind: 'refusal'; readonly id: number; readonly message: string; readonly cancelled: boolean }
  | { readonly kind: 'fault'; readonly fault: Fault };

/** All that must be known to rebuild the world, as changes since the last reply. */
export interface Changes {
  readonly entities: EntityChanges;
  /** `null` for a chunk that is now all air. */
  readonly chunks: readonly (readonly [key: number, packed: PackedChunk | null])[];
  /** In an endless world, in place of `chunks`: all that differs from the generator in each chunk that changed. */
  readonly edits?: readonly (readonly [key: number, runs: Uint16Array | null])[];
  /** A running plugin's state, or the whole section of one that has stopped. */
  readonly sections: readonly (readonly [plugin: string, section: Section])[];
  /** Only the blocks that were added or redefined. */
  readonly palette?: PaletteChanges;
  readonly markers?: readonly Marker[];
  readonly nextEntity: number;
}

export interface Reply {
  readonly tick: number;
  /** Each of these is left out when there is nothing in it, since every field costs the main thread time to receive. */
  readonly outputs?: readonly Output[];
  readonly changes?: Changes;
  readonly hashes?: readonly number[];
  readonly profile?: {
    readonly frames: readonly TimedFrame[];
    /** Timing rows that are new since the last time. */
    readonly rows: readonly Row[];
    readonly counters: Readonly<Record<string, number>>;
  };
}

export interface WorkerApi {
  exchange(batch: Batch): Promise<Reply>;
}

/** Sent beside Comlink, because they must arrive when no reply will. */
export type Signal =
  | { readonly gable: 'ready' | 'alive' }
  | { readonly gable: 'running'; readonly row: Row | undefined }
  | { readonly gable: 'fatal'; readonly message: string; readonly row: Row | undefined };

/** The label under which a chunk generator is timed. */
export const GENERATING = 'generate';

/** Messages that one port may have waiting for the next exchange. */
export const MOST_QUEUED = 10_000;

export function floodError(plugin: string, port: string): GableError {
  return new GableError(
    `Port "${plugin}.${port}" has ${MOST_QUEUED} messages waiting, which is the limit. ` +
      'Send a list in one message, or use an input or state port, where the latest value wins.',
  );
}

/** Roughly how many bytes a value takes between the threads. Transferred buffers count in full. */
export function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value !== 'object' || value === null) return 4;
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return value.byteLength;
  let size = 2;
  if (Array.isArray(value) || value instanceof Map) for (const part of value) size += sizeOf(part);
  else for (const key in value) size += key.length + sizeOf((value as Record<string, unknown>)[key]);
  return size;
}
