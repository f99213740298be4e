/** The commands `export` and `worlds`, which the server of a production build has too. */
import { GableError } from '@gable/core';
import type * as Stores from '@gable/net/store';
import type { CAC, Command } from 'cac';
import { DATA_FOLDER, typed } from './flags.ts';
import { type StorePlace, runExport, runWorlds } from './stored-worlds.ts';

type Flags = Record<string, unknown>;

export interface StoreSetting {
  readonly stores: typeof Stores;
  /** Where the worlds are kept if no flag says otherwise. */
  readonly usualFolder: string;
}

/** Their actions return the exit status. `load` is called only when one of them runs. */
export function addStoreCommands(cli: CAC, argv: readonly string[], load: () => Promise<StoreSetting>): Command[] {
  const command = (name: string, help: string) =>
    cli
      .command(name, help)
      .option('--data <folder>', `Where the worlds are kept; by default ${DATA_FOLDER}`)
      .option('--redis <url>', 'Finds them in Redis; by default $GABLE_REDIS');

  const exporting = command(
    'export [world] [out]',
    "Writes one of a server's worlds as a .gable file, or with no id lists them",
  )
    .option('--former', 'Writes the map that a host has last replaced by another')
    .option('--salvage', 'Reads a damaged file as far as its last whole save')
    .action(async (id: string | undefined, out: string | undefined, flags: Flags) => {
      const { stores, usualFolder } = await load();
      requireText([id]);
      const request = { id, out, former: Boolean(flags.former), salvage: Boolean(flags.salvage) };
      return runExport(stores, placeOf(argv, usualFolder), request);
    });
  const worlds = command(
    'worlds [action] [...ids]',
    `Lists a server's worlds, or with "delete" deletes those that are named`,
  )
    .option('--yes', 'Really deletes. Without it, "delete" only shows what it would')
    .action(async (action: string | undefined, ids: string[], flags: Flags) => {
      const { stores, usualFolder } = await load();
      requireText(ids);
      return runWorlds(stores, placeOf(argv, usualFolder), { action, ids, yes: flags.yes === true });
    });
  return [exporting, worlds];
}

/** The parser makes a number of a word that follows a switch, so that 007 would become another world's id. */
function requireText(ids: readonly unknown[]): void {
  if (ids.some((id) => typeof id === 'number')) throw new GableError('Write the flags after the ids.');
}

function placeOf(argv: readonly string[], usualFolder: string): StorePlace {
  const data = typed(argv, 'data');
  const redis = typed(argv, 'redis');
  if (data !== undefined && redis !== undefined) throw new GableError('Give --data or --redis, and not both.');
  // This is what a script passes when its variable is not set.
  if (data === '' || redis === '') throw new GableError(`--${data === '' ? 'data' : 'redis'} is empty.`);
  const url = data === undefined ? (redis ?? process.env.GABLE_REDIS) : undefined;
  return url ? { url } : { folder: data ?? usualFolder };
}
