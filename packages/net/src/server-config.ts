import type { Role } from './api.ts';
import type { WorldLimits } from './authority/limits.ts';

/** What a server lets its visitors use up. */
export interface ServerLimits extends WorldLimits {
  /** The most worlds in the store. It is 1,000 by default. */
  readonly worlds: number;
  /** The most worlds that one process runs at once. The world `main` is opened beyond it. It is 16 by default. */
  readonly openWorlds: number;
  /** Of those, the most that were opened from one address, other than the server's own machine. It is 4 by default. */
  readonly openWorldsPerAddress: number;
  /** How many worlds may be made from one address in an hour. It is 10 by default. */
  readonly worldsPerHour: number;
  /** How often one address may ask to join or make a world in a minute. It is 600 by default. */
  readonly joinsPerMinute: number;
  /** The most bytes of unfinished uploads that a process holds, for all players together. It is 256 MiB by default. */
  readonly uploads: number;
}

/** Someone who asks to join a world, or to make one. Only `hasKey` and `address` have been checked. */
export interface Applicant {
  /** What the page passed as `credentials`. It is any JSON, or `undefined`. */
  readonly credentials: unknown;
  /** The id of the world that they want to join. It is `undefined` if they want to make one. */
  readonly world: string | undefined;
  /** The name that they gave, for themselves or for the new world. */
  readonly name: string;
  /** Whether they gave the server's host key. */
  readonly hasKey: boolean;
  /** The headers of their request, with names in lower case. `cookie` is among them if the page is this server's. */
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  /** Their IP address. Behind a proxy it is right only with `--trust-proxy`. */
  readonly address: string;
}

/** Lets an applicant in. */
export interface Admission {
  /** Who they are, such as the id of their account. It is stored only as a hash. By default their page's token decides. */
  readonly identity?: string | undefined;
  /** The name that other players see. By default it is the one that they gave. */
  readonly name?: string | undefined;
  /** They have at least this role in the world that they join. By default the world decides. */
  readonly role?: Role | undefined;
  /** Whether they may make a world. It is true by default. */
  readonly mayCreate?: boolean | undefined;
}

/** What `gable.server.ts` exports. The file lies beside the config, and only the server loads it. */
export interface ServerConfig {
  /**
   * Is called for each join, each return after a dropped connection, and each new world. It has 10 seconds. To refuse,
   * return `undefined`, or throw a `GableError` whose message the player is shown. By default everyone is let in.
   */
  readonly authenticate?: (applicant: Applicant) => Admission | undefined | Promise<Admission | undefined>;
  /** The limits that differ from the defaults. */
  readonly limits?: Partial<ServerLimits>;
}

/**
 * Gives a server's config its type, and returns it unchanged. Export the result by default from `gable.server.ts`.
 *
 * @example
 * ```ts
 * export default defineServer({
 *   authenticate: ({ credentials }) => (credentials === process.env.PASSWORD ? {} : undefined),
 *   limits: { players: 8 },
 * });
 * ```
 */
export const defineServer = (config: ServerConfig): ServerConfig => config;
