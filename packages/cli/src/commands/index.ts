import { GableError, messageOf, suggest } from '@gable/core';
import { type Command, cac } from 'cac';
import { engineVersion } from '../config/plugin-files.ts';
import { serverFlagsOf, typed, withServerFlags, withWorldFlags } from '../server/flags.ts';
import { addStoreCommands } from '../server/store-commands.ts';
import type { Packed } from './create.ts';

export interface Distribution {
  /** The contract files of the plugins that are on where there is no config. */
  readonly bundled?: readonly string[];
  /** Those that are on in a server with no config, and in its players. */
  readonly all?: readonly string[];
  readonly packed?: Packed;
}

type Flags = Record<string, string | number | (string | number)[] | undefined>;

const HOST_HELP = 'Listens on this address, or on all of them, so that a phone can reach it; by default localhost';

/** The `gable` command. */
export async function main(
  argv: readonly string[],
  { bundled = [], all = bundled, packed }: Distribution = {},
): Promise<void> {
  const cli = cac('gable');
  const text = (flags: Flags, name: string) =>
    flags[name] === undefined ? undefined : String([flags[name]].flat().at(-1));
  const list = (flags: Flags, name: string) =>
    [flags[name] ?? []].flat().flatMap((value) => String(value).split(',').filter(Boolean));
  const game = (flags: Flags) => ({
    bundled,
    config: text(flags, 'config'),
    build: text(flags, 'build'),
    without: list(flags, 'without'),
  });
  const served = (flags: Flags) => ({
    ...game(flags),
    out: text(flags, 'out'),
    report: text(flags, 'report'),
    port: flags.port as number | undefined,
    host: flags.host as string | boolean | undefined,
  });
  const withGame = (command: Command) =>
    command
      .option('--config <file>', 'The config; by default gable.config.ts in this folder')
      .option('--build <name>', "One of the config's builds; by default its first")
      .option('--without <ids>', 'Plugins to leave out, like a,b');

  const dev = withGame(cli.command('dev', 'Serves the game, and reloads plugins as they are saved'));
  withWorldFlags(dev, 'they last until the command ends')
    .option('--out <folder>', 'Where builds go, which is then not watched; by default dist')
    .option('--port <number>', 'The port')
    .option('--host [address]', HOST_HELP)
    .action(async (flags: Flags) => {
      const { data, hostKey, lag } = serverFlagsOf(flags, argv);
      return (await import('./serve.ts')).dev({ ...served(flags), data, hostKey, lag });
    });
  withGame(cli.command('build', 'Builds the game for any static host'))
    .option('--out <folder>', 'Where to; by default dist')
    .option('--report <file>', "Writes each thread's modules and sizes as JSON")
    .option('--server', 'Builds a server with the page in it, which needs only Node; by default into dist-server')
    .action(async (flags: Flags) =>
      flags.server
        ? (await import('./build-server.ts')).buildServer(served(flags))
        : (await import('./serve.ts')).build(served(flags)),
    );
  withServerFlags(withGame(cli.command('serve', 'Runs a server, with the page and the worlds on one port')))
    .option('--site <folder>', 'Serves a page that is built already')
    .action(async (flags: Flags) => {
      const given = { ...game(flags), bundled: all, ...serverFlagsOf(flags, argv), site: typed(argv, 'site') };
      return (await import('./server.ts')).serve(given);
    });
  const loadStores = async () => (await import('./stores.ts')).storesOfProject(typed(argv, 'config'));
  for (const command of addStoreCommands(cli, argv, loadStores))
    command.option('--config <file>', 'The config, beside which the worlds lie by default');
  cli
    .command('preview', 'Serves what was built')
    .option('--config <file>', 'The config; by default gable.config.ts in this folder')
    .option('--out <folder>', 'The build; by default dist')
    .option('--port <number>', 'The port')
    .option('--host [address]', HOST_HELP)
    .action(async (flags: Flags) => (await import('./serve.ts')).preview(served(flags)));
  withGame(cli.command('run [file]', 'Runs console commands without a browser, from a file or from standard input (-)'))
    .option(
      '--join <url>',
      "Plays in a world on a server, by the server's address or a world's link; time then runs by itself",
    )
    .option('--world <id>', 'The world to join; by default main')
    .option('--host-key <key>', "The server's key, which makes a host")
    .option('--name <name>', "The player's name")
    .option('--token <secret>', 'Who the player is, of 16 characters or more; by default someone new')
    .option('--lag <ms>', 'Adds that much to each round trip')
    .action(async (file: string | undefined, flags: Flags) => {
      const { run } = await import('./run.ts');
      const [server, world, hostKey, name, token] = ['join', 'world', 'host-key', 'name', 'token'].map((flag) =>
        typed(argv, flag),
      );
      const joining = { server, world, hostKey, name, token, lag: flags.lag as number | undefined };
      if (server !== undefined) return run(nameOf(file ?? '-'), { ...game(flags), bundled: all }, joining);
      if (Object.values(joining).some((value) => value !== undefined))
        throw new GableError('Name the server to play on with --join URL.');
      return run(nameOf(file ?? '-'), game(flags));
    });
  withGame(
    cli.command(
      'profile <file>',
      'Profiles a script or a .gablerec recording; exits with 1 if it is too slow, or 2 if the machine is too noisy to tell',
    ),
  )
    .option('--json <file>', 'Writes the figures')
    .option('--markdown <file>', 'Writes a summary for a CI page')
    .option('--html <file>', 'Writes a report with graphs')
    .option('--trace <file>', 'Writes a trace for Perfetto or DevTools')
    .option('--budget <plugin=ms>', "A plugin's budget; may be repeated")
    .option('--baseline <file>', 'An earlier --json to compare with')
    .option('--max-regression <percent>', 'Fails when a p95 is this much over the baseline, like 25%')
    .option('--repeat <plays>', 'How often to play; by default 3, and twice that before failing')
    .option('--browser', 'Plays in Chromium, drawing included')
    .option('--window <size>', "The browser's window; by default 960x540")
    .action(async (file: string, flags: Flags) => {
      const names = ['json', 'markdown', 'html', 'trace', 'baseline', 'maxRegression', 'window'];
      const texts = Object.fromEntries(names.map((name) => [name, text(flags, name)]));
      return (await import('./profile.ts')).profile(nameOf(file), {
        ...game(flags),
        ...texts,
        all,
        budget: list(flags, 'budget'),
        repeat: flags.repeat,
        browser: Boolean(flags.browser),
      });
    });
  withGame(
    cli.command(
      'verify [...ids]',
      "Tries plugins under seeded play, by default the project's own; exits with 1 for a fault, or 2 if it could not tell",
    ),
  )
    .option('--seed <number>', 'Seeds the play; by default 1')
    .option('--ticks <number>', 'How long to play; by default 3660, or 360 with no worker half')
    .option('--with <ids>', 'More plugins to have on, like a,b')
    .option('--map <file>', "The map to play in; by default the config's, and with --no-map a small lawn")
    .option('--script <file>', 'Console commands that prepare the world')
    .option('--avoid <names>', 'Actions and commands to leave alone, like a,b')
    .option('--no-online', 'Leaves out the check on a server')
    .option('--no-browser', 'Leaves out the check in Chromium')
    .option('--json [file]', 'Writes the report as JSON to the file, or else to standard output')
    .action(async (ids: string[], flags: Flags) => {
      const { seed, ticks, map, online, browser, json } = flags as Record<string, unknown>;
      const named = { with: list(flags, 'with'), avoid: list(flags, 'avoid'), script: text(flags, 'script') };
      return (await import('./verify.ts')).verify(ids, {
        ...game(flags),
        ...named,
        seed,
        ticks,
        map,
        online,
        browser,
        json,
      });
    });
  withGame(
    cli.command('convert <in> <out>', 'Converts .gable, .vox, .schem or .litematic to .gable or .vox, by the endings'),
  )
    .option('--shrink <factor>', 'Makes one cell of every N along each axis of a .vox')
    .action(async (from: string, to: string, flags: Flags) =>
      (await import('./convert.ts')).convert(from, to, flags.shrink as number, game(flags)),
    );
  withGame(
    cli.command('level <script> <out>', 'Runs a TypeScript level script, and saves the map that it builds'),
  ).action(async (script: string, out: string, flags: Flags) =>
    (await import('./level.ts')).level(script, out, game(flags)),
  );
  cli
    .command('create <folder>', 'Writes a new game')
    .option('--template <name>', 'island, which is the default, or sandbox: an endless world to mine and survive in')
    .action(async (folder: string, flags: Flags) =>
      (await import('./create.ts')).createGame(folder, packed, text(flags, 'template')),
    );
  cli
    .command('create-plugin <name>', 'Writes a new plugin package')
    .action(async (name: string) => (await import('./create.ts')).createPlugin(name, packed));
  cli
    .command(
      'add <...names>',
      'Installs plugins and lists them in the config: bundled ones, tarballs, folders or packages',
    )
    .option('--config <file>', 'The config; by default gable.config.ts in this folder')
    .action(async (names: string[], flags: Flags) =>
      (await import('./add.ts')).add(names.map(nameOf), text(flags, 'config')),
    );
  cli
    .command('upgrade [folder]', 'Moves a game or a plugin project to the engine that this command belongs to')
    .action(async (folder: string | undefined) =>
      (await import('./upgrade.ts')).upgrade(nameOf(folder ?? '.'), packed),
    );
  cli.help().version(engineVersion());
  process.stdout.on('error', ignoreClosedPipe);

  try {
    // The parser drops a lone dash.
    cli.parse(
      argv.map((word) => (word === '-' ? STDIN : word)),
      { run: false },
    );
    if (cli.options.help || cli.options.version) return;
    if (cli.args[0] === undefined && !cli.matchedCommand) return cli.outputHelp();
    const names = cli.commands.map(({ name }) => name);
    if (!cli.matchedCommand)
      throw new GableError(`There is no command "${cli.args[0]}". ${suggest(String(cli.args[0]), names)}`);
    const status: unknown = await cli.runMatchedCommand();
    if (typeof status === 'number') exit(status);
  } catch (error) {
    const expected = error instanceof Error && ['GableError', 'Cancelled', 'CACError'].includes(error.name);
    console.error(expected ? `gable: ${messageOf(error)}` : error);
    exit(1);
  }
}

const STDIN = '\0stdin';
const nameOf = (file: string) => (file === STDIN ? '-' : String(file));

/** A reader such as `head` may stop early. The command then still does the rest of its work, such as saving. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}

/** A plugin's timer must not keep a finished command alive. */
function exit(status: number): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit(status)));
}
