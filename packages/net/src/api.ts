import type { Dispose, PlayerId, PlayerInfo } from '@gable/core';

/** What a player may do in a world. An editor may change it as its designer would, and a host may do anything. */
export type Role = 'guest' | 'editor' | 'host';

/** A player in a world on a server. */
export interface Member extends PlayerInfo {
  /** What they may do. */
  readonly role: Role;
  /** It is false while their connection has dropped and the server keeps their place. */
  readonly connected: boolean;
}

/** A world on a server. */
export interface WorldAddress {
  /** What a link names it by. */
  readonly id: string;
  /** What its creator called it. It is any text. */
  readonly name: string;
}

/** One line of chat. */
export interface ChatLine {
  /** The id of the player who wrote it. */
  readonly from: PlayerId;
  /** That player's name at the time. */
  readonly name: string;
  /** What they wrote. It is plain text. */
  readonly text: string;
}

/**
 * How a page stands with a server.
 *
 * - `alone`: it has joined no world, or has left it.
 * - `joining`: it waits for the world.
 * - `online`: it plays.
 * - `reconnecting`: the connection has dropped, and it is trying again.
 * - `ended`: it is out, and `ending` says why.
 */
export type NetworkState = 'alone' | 'joining' | 'online' | 'reconnecting' | 'ended';

/** Why a server would not let a player in, or put them out. */
export interface Ending {
  /**
   * `outdated` means that the server has another build, so the page should be reloaded. `replaced` means that the same
   * player has joined from elsewhere. After `dropped`, the client tries again by itself.
   */
  readonly code: 'outdated' | 'denied' | 'unknown' | 'full' | 'removed' | 'banned' | 'replaced' | 'failed' | 'dropped';
  /** The reason, in words for the player. */
  readonly text: string;
}

/** Who comes to which server. */
export interface Visit {
  /** The server's address. By default it is the one that the page came from. */
  readonly server?: string | undefined;
  /** The player's secret, which is their identity. By default a page makes one, and keeps it in `localStorage`. */
  readonly token?: string | undefined;
  /** The server's `--host-key`, which makes a host of whoever has it. */
  readonly hostKey?: string | undefined;
  /** What the game's own authentication on the server is given. It must be plain data. */
  readonly credentials?: unknown;
}

/** The options of {@link Network.join}. */
export interface JoinOptions extends Visit {
  /** The world's id. By default it is the server's own world, `main`. */
  readonly world?: string | undefined;
  /** The player's name, of up to 32 characters. It is `Player` by default. */
  readonly name?: string | undefined;
  /** Milliseconds to add to each round trip, to feel a slow connection. It is 0 by default. */
  readonly lag?: number | undefined;
}

/** A world's figures on its server, over the last few seconds. */
export interface ServerProfile {
  /** Ticks a second. It is 60 unless the server cannot keep up. */
  readonly tickRate: number;
  /** Milliseconds that a tick takes. */
  readonly tick: {
    /** Half of the ticks take less. */
    readonly p50: number;
    /** One in a hundred takes more. */
    readonly p99: number;
  };
  /** By plugin, and by part of the engine. */
  readonly plugins: readonly ServerProfileRow[];
}

/** What one plugin costs a server. */
export interface ServerProfileRow {
  /** The plugin's id. */
  readonly id: string;
  /** Its mean milliseconds a tick. */
  readonly milliseconds: number;
  /** Bytes a second that the server sends for it, to all players together. */
  readonly bytesOut: number;
  /** Bytes a second that the players send to it. */
  readonly bytesIn: number;
}

/** The page's connection to a world on a server. The calls that need a role reject without it. */
export interface Network {
  /** How the page stands with a server. */
  readonly state: NetworkState;
  /** Why the state is `ended`. */
  readonly ending: Ending | undefined;
  /** The world that has been joined. */
  readonly world: WorldAddress | undefined;
  /** The names of the other levels that the server's saved game holds. It is empty while the page is alone. */
  readonly levels: readonly string[];
  /** This player's role. Someone who plays alone is a host. */
  readonly role: Role;
  /** Everyone in the world, this player too. It is empty while the page is alone. */
  readonly members: readonly Member[];
  /** For a host: those who are banned from the world. */
  readonly banned: readonly PlayerInfo[];
  /** Whether a host has locked the world to newcomers. */
  readonly locked: boolean;
  /** The latest lines of chat, oldest first. */
  readonly chat: readonly ChatLine[];
  /** Milliseconds that a message takes to the server and back. */
  readonly roundTrip: number;
  /** Calls `listener` when any of the fields above has changed. */
  onChange(listener: () => unknown): Dispose;
  /** Calls `listener` for each new line of chat. */
  onChat(listener: (line: ChatLine) => unknown): Dispose;
  /** Whether a player sets this option for their own page, also on a server. Any other is everyone's, and a host's to set. */
  isPersonal(plugin: string, option: string): boolean;
  /** Whether a Gable server answers at that address, or by default where the page came from. */
  reaches(server?: string): Promise<boolean>;
  /** Makes a world from the config's map, with this player as its host. Join it by the id that it is given. */
  create(name: string, visit?: Visit): Promise<WorldAddress>;
  /** Replaces the page's world with one on a server, and resolves once it is there. It rejects with the reason for a refusal. */
  join(options?: JoinOptions): Promise<void>;
  /** Leaves the world, and opens the config's map in its place. With `open`, that opens the next map, unless it fails. */
  leave(open?: () => Promise<void>): Promise<void>;
  /** Sends a line of chat, of up to 500 characters. */
  say(text: string): Promise<void>;
  /** For a host: gives a player a role, which the world remembers. */
  setRole(player: PlayerId, role: Role): Promise<void>;
  /** For a host: puts a player out. They can come back after half a minute. */
  remove(player: PlayerId): Promise<void>;
  /** For a host: puts a player out, and keeps them out. */
  ban(player: PlayerId): Promise<void>;
  /** For a host: lets a banned player come back. */
  unban(player: PlayerId): Promise<void>;
  /** For a host: locks or unlocks the world. A locked one lets in only those who were in it then, or have a role. */
  setLocked(locked: boolean): Promise<void>;
  /** For a host: resolves once all that has happened so far is in the server's store. */
  flush(): Promise<void>;
  /** For a host: the server's figures for this world. */
  profile(): Promise<ServerProfile>;
  /** For a host: has the server begin to record the world. */
  startRecording(): Promise<void>;
  /** For a host: ends the server's recording, and gives the contents of a `.gablerec` file. */
  stopRecording(): Promise<string>;
}
