import { diskFiles } from '../node/files.ts';
import { type GameFlags, openGame } from './headless.ts';

/** Converts between any two formats that the game's plugins know. */
export async function convert(
  input: string,
  output: string,
  shrink: number | undefined,
  flags: GameFlags,
): Promise<number> {
  const bytes = await diskFiles.read(input);
  const game = await openGame(flags);
  try {
    const { map } = game.context;
    const { contents, lost } = map.encode(
      output,
      await map.decode(input, bytes, shrink === undefined ? {} : { shrink }),
    );
    await diskFiles.write(output, contents);
    for (const sentence of lost) console.error(sentence);
    return 0;
  } finally {
    game.dispose();
  }
}
