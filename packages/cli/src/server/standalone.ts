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
import { DATA_FOLDER, type ServerFlags, serverFlagsOf, typed, withServerFlags } from './flags.ts';
import { LAYOUT } from './layout.ts';
import { keepServing } from './lifetime.ts';
import { placeOf, runWorlds, worldsCommand } from './stored-worlds.ts';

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
  withServerFlags(cli.command('', 'Serves the game and its worlds')).action((flags: Record<string, unknown>) =>
    serve(built, serverFlagsOf(flags, process.argv)),
  );
  worldsCommand(cli).action(async (action: string | undefined, ids: string[], flags: Record<string, unknown>) => {
    const given = { data: typed(process.argv, 'data'), redis: typed(process.argv, 'redis') };
    const place = placeOf(given, () => resolve(DATA_FOLDER));
    process.exitCode = await runWorlds(stores, place, { action, ids, yes: Boolean(flags.yes) });
  });
  try {
    cli.help().parse(process.argv, { run: false });
    if (!cli.options.help) await cli.runMatchedCommand();
  } catch (error) {
    const expected = error instanceof Error && ['GableError', 'CACError'].includes(error.name);
    console.error(expected ? `gable: ${messageOf(error)}` : error);
    process.stderr.write('', () => process.exit(1));
  }
}
