/** The server, which the `gable` command starts. Plugins have no use for it, and it may change in any release. */
export { checkServerConfig } from './server/config.ts';
export { GameServer, type GameServerOptions } from './server/game-server.ts';
export { type ListeningServer, type StartOptions, startServer } from './server/start.ts';
