/** What the engine's own packages and tests use. Plugins have no use for it, and it may change in any release. */
export * from './protocol.ts';
export * from './authority/record.ts';
