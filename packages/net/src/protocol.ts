/** What crosses the network, as plain data. `wire` turns it into bytes. */
import type { GableMap, Marker, Patch, PlayerId, PlayerInfo, PluginStatus, Values } from '@gable/core';
import type { Answer, Changes, EntityChanges, Message, PortOutput } from '@gable/core/host';
import type { ChatLine, Ending, Member, Role, WorldAddress } from './api.ts';

/** The server sends a snapshot, and a client its steps, once in this many ticks. */
export const TICKS_A_PACKET = 3;
/** The world that a server always has. */
export const MAIN_WORLD = 'main';

/** One end of a connection, which carries whole packets of any size, in order. */
export interface Channel {
  send(bytes: Uint8Array): void;
  /** What was sent before still arrives. With no `ending`, a player is leaving of their own accord. */
  close(ending?: Ending): void;
  /** Bytes that have been sent and have not yet left this machine. */
  readonly buffered: number;
}

/** What the owner of a channel is told. `closed` is called once, and not after the owner's own `close`. */
export interface ChannelListener {
  received(bytes: Uint8Array): void;
  closed(ending: Ending | undefined): void;
  /** On a server: the most bytes that this player may send in one packet now. A socket gathers no more than that. */
  readonly largestPacket?: number;
}

/** What a player's page may ask of the simulation. It never names its sender. */
export type PlayerMessage = Extract<Message, { kind: 'input' | 'command' | 'request' | 'button' | 'vector' }>;

/** A player's messages, and then one tick of theirs unless `tick` is false. Each welcome numbers the steps anew from 1. */
export interface Step {
  readonly messages: readonly PlayerMessage[];
  readonly tick: boolean;
}

/** What a page asks of the world itself. Each is answered or refused. */
export type Order =
  | { readonly kind: 'ping' | 'welcome' | 'flush' | 'profile' | 'start-recording' | 'stop-recording' }
  | { readonly kind: 'chat'; readonly text: string }
  | { readonly kind: 'role'; readonly player: PlayerId; readonly role: Role }
  | { readonly kind: 'remove' | 'ban' | 'unban'; readonly player: PlayerId }
  /** A locked world lets in only those who are in it now, and those who have a role. */
  | { readonly kind: 'lock'; readonly locked: boolean }
  /** The answer is the whole map. With `hold`, time then stands still until this player's `open` or `release`, or for 10 s. */
  | { readonly kind: 'fetch'; readonly session: boolean; readonly hold?: boolean }
  | { readonly kind: 'release' }
  /** `level` keeps the same world, as a travel does. Everyone is welcomed anew before the answer. */
  | { readonly kind: 'open'; readonly map: GableMap; readonly play: boolean; readonly level: boolean }
  | { readonly kind: 'options'; readonly plugin: string; readonly values: Values; readonly where: 'running' | 'map' }
  | { readonly kind: 'drop-overrides'; readonly plugin: string; readonly names: readonly string[] }
  | { readonly kind: 'switch'; readonly plugin: string; readonly on: boolean };

export type Up =
  /** `first` is the number of the first step. Those of an earlier `epoch` are ignored. */
  | { readonly kind: 'steps'; readonly epoch: number; readonly first: number; readonly steps: readonly Step[] }
  | { readonly kind: 'order'; readonly id: number; readonly order: Order };

/** How the plugins stand on the server. */
export interface Rules {
  readonly plugins: readonly PluginStatus[];
  /** By plugin: the options that hosts have changed while the world runs. */
  readonly running: Readonly<Record<string, Values>>;
  /** By plugin: the options that the map overrides. */
  readonly overrides: GableMap['options'];
}

/** Starts a player's replica: when they join, when the map is replaced, and after a crash of either worker. */
export interface Welcome {
  readonly kind: 'welcome';
  /** It grows with each welcome of this connection. */
  readonly epoch: number;
  readonly me: PlayerId;
  readonly world: WorldAddress;
  /** Why it is sent: to a newcomer, for another world, for another level of the same one, or for the same map again. */
  readonly cause: 'join' | 'world' | 'level' | 'again';
  /** What the map was opened with. For a `join`, the page decides. */
  readonly play: boolean;
  /** It has no sections. The snapshot that follows brings the entities and the ports' states. */
  readonly map: GableMap;
  /** The names of the saved game's other levels, which stay on the server. */
  readonly levels: readonly string[];
  readonly rules: Rules;
  readonly members: readonly Member[];
  /** It is empty for all but hosts. */
  readonly banned: readonly PlayerInfo[];
  readonly locked: boolean;
  /** The most bytes that the server takes in one packet from a host. */
  readonly largestPacket?: number;
  readonly chat: readonly ChatLine[];
}

export type Down =
  | Welcome
  /** The page hands the bytes to its worker, where a `SnapshotReader` reads them. */
  | { readonly kind: 'snapshot'; readonly bytes: Uint8Array }
  | ({ readonly kind: 'members' } & Pick<Welcome, 'members' | 'banned' | 'locked'>)
  | { readonly kind: 'rules'; readonly rules: Rules }
  | { readonly kind: 'chat'; readonly line: ChatLine }
  | { readonly kind: 'notice'; readonly text: string; readonly level: 'info' | 'warning' | 'error' }
  /** A command was not taken. It comes before the snapshot that acknowledges its step. */
  | { readonly kind: 'refused'; readonly text: string }
  | { readonly kind: 'answer'; readonly id: number; readonly value: unknown }
  | { readonly kind: 'refusal'; readonly id: number; readonly text: string };

/** What has happened since a player's last snapshot. A replica applies its parts in this order. */
export interface Snapshot {
  /** It is the first after a welcome, and lists every entity and every state. */
  readonly first: boolean;
  /** The server's tick. */
  readonly tick: number;
  /** The number of the last of this player's steps that the server has finished, or 0. */
  readonly ack: number;
  /** How many of this player's ticks wait on the server. A client that stays far ahead slows down a little. */
  readonly backlog: number;
  readonly palette?: Changes['palette'];
  readonly markers?: readonly Marker[];
  readonly edits?: Patch;
  /**
   * Whole rows, of `Origin` and the replicated components. The player's own entity also has its saved components, and is
   * exact. Others may be rounded, or held back by distance, while they move.
   */
  readonly entities: EntityChanges;
  /** An answer has the id that the page gave its request. */
  readonly outputs: readonly (PortOutput | Answer)[];
}
