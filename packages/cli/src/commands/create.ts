export const createGame = (..._: unknown[]) => 1, createPlugin = createGame;
