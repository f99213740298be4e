import { GableError, HOST, type PlayerId, type PlayerInfo, arg, suggest } from '@gable/core';
import type { Member, Network } from '@gable/net';
import { avatarsByPlayer, feetOf } from './avatars.ts';
import type { Context } from './context.ts';

const RECORDING_FILE = 'server.gablerec';

/** Finds a player by id, or by a name that nobody else has. */
function idAmong(players: readonly PlayerInfo[], wanted: string, what: string): PlayerId {
  if (players.some(({ id }) => id === wanted)) return wanted;
  const named = players.filter(({ name }) => name === wanted);
  if (named.length === 1) return named[0]!.id;
  if (named.length > 1) {
    const ids = named.map(({ id }) => id).join(', ');
    throw new GableError(`Several players are called "${wanted}". Use one of their ids: ${ids}.`);
  }
  const names = players.map(({ name }) => name);
  throw new GableError(`There is no ${what} "${wanted}". ${suggest(wanted, names)}`);
}

export function addCommands(ctx: Context, network: Network): void {
  addPlayerCommands(ctx, network);
  addHostCommands(ctx, network);
  addServerCommands(ctx, network);
}

function addPlayerCommands(ctx: Context, network: Network): void {
  function members(): readonly Member[] {
    if (ctx.map.world.online) return network.members;
    return ctx.players.list().map((player) => ({
      ...player,
      role: player.id === HOST ? 'host' : 'guest',
      connected: true,
    }));
  }

  ctx.command('players', {
    help: 'Lists everyone in the world, with their roles and where their feet are.',
    yields: true,
    async run() {
      await ctx.clock.settle();
      const avatars = avatarsByPlayer(ctx);
      return members().map(({ id, name, role, connected }) => {
        const entity = avatars.get(id);
        const feet = entity === undefined ? null : feetOf(ctx, entity);
        return { id, name, you: id === ctx.players.me, host: role === 'host', role, connected, feet };
      });
    },
  });
  ctx.command('say', {
    help: 'Sends a line of chat.',
    yields: true,
    args: [arg.rest('TEXT')],
    run: (words) => network.say(words.join(' ')),
  });
  ctx.command('chat', {
    help: 'Lists the latest lines of chat, oldest first.',
    yields: true,
    run: () => network.chat,
  });
  ctx.command('connection', {
    help: 'Says how this player stands with a server, and gives the round trip in milliseconds.',
    yields: true,
    run() {
      const { state, world = null, role, locked, roundTrip, ending = null } = network;
      return { state, world, role, locked, roundTrip, ending };
    },
  });
}

function addHostCommands(ctx: Context, network: Network): void {
  const player = arg.text('PLAYER');
  const present = (wanted: string) => idAmong(network.members, wanted, 'player');

  ctx.command('role', {
    help: 'For a host: gives a player a role. PLAYER is a name or an id.',
    yields: true,
    args: [player, arg.choice('The role', ['guest', 'editor', 'host'])],
    run: (wanted, role) => network.setRole(present(wanted), role),
  });
  ctx.command('remove-player', {
    help: 'For a host: puts a player out. They can come back.',
    yields: true,
    args: [player],
    run: (wanted) => network.remove(present(wanted)),
  });
  ctx.command('ban', {
    help: 'For a host: puts a player out, and keeps them out.',
    yields: true,
    args: [player],
    run: (wanted) => network.ban(present(wanted)),
  });
  ctx.command('unban', {
    help: 'For a host: lets a banned player come back.',
    yields: true,
    args: [player],
    run: (wanted) => network.unban(idAmong(network.banned, wanted, 'banned player')),
  });
  ctx.command('lock', {
    help: 'For a host: keeps out all but those who are in the world now or have a role, or lets everyone in again.',
    yields: true,
    args: [arg.choice('The state', ['on', 'off'])],
    run: (state) => network.setLocked(state === 'on'),
  });
  ctx.command('bans', {
    help: 'For a host: lists those who are banned from the world.',
    yields: true,
    run: () => network.banned,
  });
}

function addServerCommands(ctx: Context, network: Network): void {
  ctx.command('flush', {
    help: "For a host: waits until all that has happened so far is in the server's store.",
    yields: true,
    run: () => network.flush(),
  });
  ctx.command('server-profile', {
    help: "For a host: gives the server's ticks, and its time and bytes by plugin.",
    yields: true,
    run: () => network.profile(),
  });
  ctx.command('server-record', {
    help: `For a host: "start" has the server record the world, and "stop" saves that as FILE, by default ${RECORDING_FILE}.`,
    yields: true,
    args: [arg.choice('The action', ['start', 'stop']), arg.optional(arg.text('FILE'))],
    async run(action, name = RECORDING_FILE) {
      if (network.state === 'alone') throw new GableError('This game has not joined a world on a server.');
      if (action === 'start') return network.startRecording();
      await ctx.files.write(name, await network.stopRecording());
      return { name };
    },
    say: (_, action, name = RECORDING_FILE) =>
      action === 'start' ? 'The server is recording. "server-record stop FILE" ends it.' : `Saved ${name}.`,
  });
}
