/** The command of a production build's server. It is bundled with all that it imports, so that must not include Vite. */
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { emptyMap, messageOf, readMap } from '@gable/core';
import type { SupervisorOptions } from '@gable/core/host';
import { checkServerConfig, startServer } from '@gable/net/server';
import * as stores from '@gable/net/store';
import { cac } from 'cac';
import { startWorker } from '../node/host.ts';
import { DATA_FOLDER, type ServerFlags, serverFlagsOf, withServerFlags } from './flags.ts';
import { LAYOUT } from './layout.ts';
import { keepServing } from './lifetime.ts';
import { addStoreCommands } from './store-commands.ts';

export interface Standalone {
  /** Where the built files lie. */
  readonly folder: string;
  readonly game: Omit<SupervisorOptions, 'connect'>;
  /** The default export of the game's module for the server. */
  readonly config: unknown;
}

async function serve({ folder, game, config }: Standalone, flags: ServerFlags): Promise<void> {
  const site = join(folder, LAYOUT.site);
  const map = join(folder, LAYOUT.map);
  const options = {
    ...checkServerConfig('gable.server.ts', config),
    ...flags,
    data: flags.data ?? resolve(DATA_FOLDER),
    site: existsSync(site) ? site : undefined,
    game: { ...game, connect: () => startWorker(join(folder, LAYOUT.worker)) },
    firstMap: async () => (existsSync(map) ? readMap(await readFile(map)) : emptyMap()),
  };
  keepServing(await startServer(options), options);
}

export async function runStandalone(built: Standalone): Promise<void> {
  const cli = cac(`node ${LAYOUT.server}`);
  // The alias makes it the command that runs when none is named.
  const serving = cli.command('serve', 'Serves the game and its worlds. The name may be left out').alias('!');
  withServerFlags(serving).action((flags: Record<string, unknown>) => serve(built, serverFlagsOf(flags, process.argv)));
  addStoreCommands(cli, process.argv, async () => ({ stores, usualFolder: resolve(DATA_FOLDER) }));
  try {
    cli.help().parse(process.argv, { run: false });
    if (!cli.options.help) process.exitCode = (await cli.runMatchedCommand()) as number | undefined;
  } catch (error) {
    const expected = error instanceof Error && ['GableError', 'CACError'].includes(error.name);
    console.error(expected ? `gable: ${messageOf(error)}` : error);
    process.stderr.write('', () => process.exit(1));
  }
}
