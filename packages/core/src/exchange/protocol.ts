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
import { HOST, type Place, type PlayerId, type PlayerInfo } from './players.ts';

interface Addressed {
  readonly plugin: string;
  readonly port: string;
  readonly payload: unknown;
}

interface Sent {
  /** The guest who sent it. The host's messages leave it out. */
  readonly from?: PlayerId | undefined;
}

export type Request = { readonly kind: 'request'; readonly id: number } & Addressed & Sent;

/** Says how something stands until the next such message. A worker that starts must be told the latest of each. */
export type HeldMessage = Sent &
  (
    | ({ readonly kind: 'input' } & Addressed)
    /** `already` tells a new worker how a button stands, which is no press. */
    | { readonly kind: 'button'; readonly name: string; readonly down: boolean; readonly already?: boolean }
    | { readonly kind: 'vector'; readonly name: string; readonly value: Vec3 }
  );

export type Message =
  | HeldMessage
  | Request
  | ({ readonly kind: 'command' } & Addressed & Sent)
  | { readonly kind: 'join'; readonly from: PlayerId; readonly name: string }
  | { readonly kind: 'leave'; readonly from: PlayerId }
  /** On a server: these players' input for the next tick is late. */
  | { readonly kind: 'waiting'; readonly players: readonly PlayerId[] }
  /** `overrides` are those of the values that are stored with the map, and `dropped` names those taken out. Only a replay reads them. */
  | {
      readonly kind: 'options';
      readonly plugin: string;
      readonly values: Values;
      readonly overrides?: Values;
      readonly dropped?: readonly string[];
    }
  | { readonly kind: 'switch'; readonly plugin: string; readonly on: boolean }
  /** A tick runs here, besides the batch's own. A server sends several ticks' messages in one exchange so. */
  | { readonly kind: 'tick' };

/** The same for two messages of which the later takes the earlier's place. */
export function heldKey(message: HeldMessage): string {
  const name = message.kind === 'input' ? `${message.plugin}.${message.port}` : message.name;
  return `${message.kind}\n${message.from ?? HOST}\n${name}`;
}

/** Everything that a world starts from. */
export interface Start {
  readonly map: GableMap;
  readonly options: Readonly<Record<string, Values>>;
  /** The plugins that are on. */
  readonly active: readonly string[];
  /** The players who are there besides the host, in the order in which they joined. A server lists the host too, unless they are away. */
  readonly guests?: readonly PlayerInfo[];
  /** It is left out in single player. */
  readonly place?: Place | undefined;
}

/** A start, with what belongs to this run of it and so is not recorded. */
export interface WorkerStart extends Start {
  /** Milliseconds. */
  readonly jobBudget: number;
  /** The map's generator has hung a worker, and must not be run again. */
  readonly hungGenerator?: boolean;
}

export interface Batch {
  /** Replaces the world before anything else. */
  readonly start?: WorkerStart;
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
  /** The world is about to be saved or restarted, so the worker looks through all saved state for changes made in place. */
  readonly thorough?: boolean;
}

export type Answer =
  | { readonly kind: 'answer'; readonly id: number; readonly value: unknown }
  | { readonly kind: 'refusal'; readonly id: number; readonly message: string; readonly cancelled: boolean };

export type PortOutput = { readonly kind: 'state' | 'event' } & Addressed;

/** A plugin has read an action that no player has used yet. Only the main thread knows whether it is defined. */
export interface UnheardAction {
  readonly kind: 'unheard';
  readonly plugin: string;
  readonly name: string;
  readonly as: 'button' | 'vector';
}

export type Output =
  | Answer
  | PortOutput
  | UnheardAction
  /** A plugin has made a mistake that need not stop it. With `sender`, it threw while it took that player's message. */
  | { readonly kind: 'warning'; readonly text: string; readonly sender?: PlayerId }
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
  /** The worker waits for the network, and can say nothing more until it is unblocked. */
  | { readonly gable: 'blocked' | 'unblocked' }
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
