/** How the server and the CLI keep worlds. Plugins have no use for it, and it may change in any release. */
export { deleteFromFolder, deleteFromRedis } from './deleting.ts';
export { openFolderStore } from './folder-store.ts';
export { type KeeperEvents, type KeptSource, WorldKeeper } from './keeper.ts';
export { type RedisStoreOptions, openRedisStore } from './redis-store.ts';
export { type OpenWorld, type StoredWorld, WorldBusy, WorldExists, WorldLost, type WorldStore } from './store.ts';
export { type Listed, type WorldReader, readFolder, readRedis } from './reading.ts';
