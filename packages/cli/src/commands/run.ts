import { messageOf } from '@gable/core';
import { type GameFlags, openGame } from './headless.ts';
import { type JoinFlags, joinWorld } from './join.ts';
import { linesOf } from './script.ts';

const print = (answer: object) =>
  new Promise((resolve) => process.stdout.write(`${JSON.stringify(answer)}\n`, resolve));

/** Prints a line of JSON for each command. Returns the exit status. */
export async function run(file: string, flags: GameFlags, joining?: JoinFlags): Promise<number> {
  const lines = await linesOf(file);
  const game = await openGame(flags);
  if (joining) await joinWorld(game, joining);
  let status = 0;
  for await (const { text, number } of lines) {
    try {
      await print({ ok: await game.run(text) });
    } catch (error) {
      status = 1;
      await print({ error: messageOf(error) });
      if (file === '-') continue;
      console.error(`Stopped at line ${number} of ${file}.`);
      if (/\.m?[jt]s$/.test(file)) console.error(`A level script is run with: gable level ${file} OUT.gable`);
      break;
    }
  }
  game.dispose();
  return status;
}
