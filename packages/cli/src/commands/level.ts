import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Game, GableError, emptyMap } from '@gable/core';
import type { HostedGame } from '@gable/core/host';
import { levelOf, openEmpty } from '../level/level.ts';
import { scriptLoader } from '../level/load.ts';
import { explain } from '../level/place.ts';
import { diskFiles } from '../node/files.ts';
import { startHeadless } from '../node/host.ts';
import { type GameFlags, bundleGame } from './headless.ts';

/** Runs a level script, and saves its map. Nothing is written unless the whole script has worked. */
export async function level(script: string, output: string, flags: GameFlags): Promise<number> {
  await diskFiles.read(script);
  const game = await startHeadless(await bundleGame(flags));
  try {
    // An ending that cannot be written is refused before the script has taken its time.
    game.context.map.encode(output, emptyMap());
    await runScript(script, game);
    const [fault] = game.faults;
    if (fault) throw new GableError(`Nothing was written, because a plugin failed. ${fault.message}`);
    await save(output, game);
    return 0;
  } finally {
    game.dispose();
  }
}

async function runScript(file: string, game: HostedGame): Promise<void> {
  const loader = await scriptLoader();
  const strays: unknown[] = [];
  process.on('unhandledRejection', (reason) => {
    if (!game.claimRejection(reason)) strays.push(reason);
  });
  // The default of 10 frames can end before the script's own, when a check deep in the engine throws.
  Error.stackTraceLimit = 30;
  try {
    const script = await loader.load(file);
    await openEmpty(game);
    const handed = levelOf(game);
    await script(handed);
    await handed.game();
    await game.context.clock.settle();
    // Node reports a rejection that nobody awaited only once the current turn is over.
    await nextTurn();
    if (strays.length > 0) throw strays[0];
  } catch (error) {
    throw new GableError(explain(error, file, loader.files()), { cause: error });
  }
}

async function save(output: string, { context }: Game): Promise<void> {
  const map = context.map.snapshot();
  const { contents, lost } = context.map.encode(output, map);
  // If the folder cannot be made, writing fails next and gives the cause in plain words.
  await mkdir(dirname(output), { recursive: true }).catch(() => {});
  await diskFiles.write(output, contents);
  for (const sentence of lost) console.error(sentence);
  const land = map.generator ? 'an endless world' : counted(await context.voxels.count(), 'filled cell');
  process.stdout.write(`Wrote ${output}, with ${land} and ${counted(map.markers.length, 'marker')}.\n`);
}

const counted = (count: number, noun: string) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
