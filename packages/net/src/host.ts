/** What the engine's own packages and tests use. Plugins have no use for it, and it may change in any release. */
export * from './protocol.ts';
export * from './authority/record.ts';
export { Feed, type Follower } from './feed/feed.ts';
export { ROUNDS_TO_REST } from './feed/row.ts';
export { decodeDown, encodeDown } from './wire/down.ts';
export { SnapshotReader } from './wire/snapshot-reader.ts';
export { MOST_MESSAGES, MOST_STEPS, decodeUp, encodeUp } from './wire/up.ts';
export { HostedWorld, type HostedWorldOptions, type ServerGame } from './authority/hosted-world.ts';
