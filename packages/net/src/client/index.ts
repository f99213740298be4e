/** The page's end of a connection to a server. It also runs in Node. */
export { createOnlineGame } from './game.ts';
export type { OnlineGame, OnlineGameOptions } from './game.ts';
export type { Time } from './time.ts';
export type { Client } from './adapt.ts';
