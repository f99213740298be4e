import * as check from '../check.ts';
import { arg, valueOf } from '../console/args.ts';
import { Transform } from '../ecs/builtin.ts';
import type { CommandInfo } from '../console/commands.ts';
import { GableError, suggest } from '../errors.ts';
import { boxBetween } from '../math.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';
import type { Worlds } from '../supervisor/worlds.ts';
import { eachPacked } from '../voxels/chunk.ts';
import type { MainContext } from './context.ts';

const MOST_LISTED = 5_000_000;

/** The commands that every game has. */
export function addBuiltinCommands(ctx: MainContext, { worlds }: Pick<Supervisor, 'worlds'>): void {
  engineCommands(ctx, worlds);
  inputCommands(ctx);
  worldCommands(ctx);
}

/** The command of that name, or else the commands of the plugin of that name. */
function helpOn(all: CommandInfo[], wanted: string | undefined): CommandInfo[] {
  if (wanted === undefined) return all;
  const named = all.filter(({ name }) => name === wanted);
  const found = named.length > 0 ? named : all.filter(({ plugin }) => plugin === wanted);
  const names = all.map(({ name }) => name);
  if (found.length === 0) throw new GableError(`There is no command "${wanted}". ${suggest(wanted, names)}`);
  return found;
}

function saySwitched(answer: unknown, id: string, state: string): string {
  const { switched } = answer as { switched: string[] };
  const others = switched.filter((other) => other !== id);
  if (switched.length === 0) return `Nothing has changed: ${id} was ${state} already.`;
  if (others.length === 0) return `Switched ${id} ${state}.`;
  return `Switched ${id} ${state}, and with it ${others.join(', ')}.`;
}

function engineCommands(ctx: MainContext, worlds: Worlds): void {
  ctx.command('help', {
    help: "Lists the commands, or explains one, or lists a plugin's.",
    args: [arg.optional(arg.text('NAME'))],
    run: (name) => helpOn(ctx.commands(), name),
    say: (answer) => (answer as CommandInfo[]).map(({ usage, help }) => `${usage}\n    ${help}`).join('\n'),
  });
  ctx.command('plugins', { help: 'Lists the plugins and their states.', run: () => ctx.plugins.list() });
  ctx.command('plugin', {
    help: 'Switches a plugin on or off, with those that need it.',
    args: [arg.text('ID'), arg.choice('The state', ['on', 'off'])],
    async run(id, state) {
      const before = ctx.plugins.list();
      ctx.plugins.switch(id, state === 'on');
      await ctx.clock.settle();
      const changed = ctx.plugins.list().filter((now, index) => now.state === state && before[index]!.state !== state);
      return { switched: changed.map((plugin) => plugin.id) };
    },
    say(answer, id, state) {
      const hasFailed = ctx.plugins.list().some((plugin) => plugin.id === id && plugin.state === 'failed');
      return hasFailed ? `${id} has failed, and is off.` : saySwitched(answer, id, state);
    },
  });
  ctx.command('tick', {
    help: 'Runs N ticks, by default one, and then finishes the pending jobs.',
    args: [arg.optional(arg.integer('N', { min: 0, max: 10_000_000 }))],
    run: (count = 1) => ctx.clock.tick(count),
    say: () => `The world is at tick ${worlds.checkpoint.tick}.`,
  });
  ctx.command('pause', {
    help: "Stops the page's clock.",
    run() {
      ctx.clock.pause();
      return ctx.clock.settle();
    },
    say: () => `Paused at tick ${worlds.checkpoint.tick}. "tick" steps, and "resume" goes on.`,
  });
  ctx.command('resume', { help: "Starts the page's clock.", run: () => ctx.clock.resume(), say: () => 'Resumed.' });
  ctx.command('profile', {
    help: "Gives each plugin's times in milliseconds, since the world began.",
    run: () => ctx.profile.report(),
  });
  ctx.command('options', { help: "Shows a plugin's options.", args: [arg.text('PLUGIN')], run: ctx.plugins.options });

  for (const [name, where, help] of [
    ['set', 'running', 'Changes an option of the running game. The change is not saved.'],
    ['override', 'map', 'Changes an option, and stores it with the map.'],
  ] as const) {
    ctx.command(name, {
      help,
      args: [arg.text('PLUGIN.OPTION'), arg.rest('VALUE')],
      run(path, words) {
        const [, id, option] = /^([^.]+)\.(.+)$/.exec(path) ?? [];
        if (!id || !option) throw new GableError(`"${path}" names no option. Write: ${name} PLUGIN.OPTION VALUE`);
        const isText = typeof ctx.plugins.options(id)[option] === 'string';
        ctx.plugins.setOptions(id, { [option]: isText ? words.join(' ') : valueOf(words) }, where);
      },
      say(_, path) {
        const dot = path.indexOf('.');
        const value = ctx.plugins.options(path.slice(0, dot))[path.slice(dot + 1)];
        return `${path} is now ${JSON.stringify(value)}${where === 'map' ? ', and is stored with the map' : ''}.`;
      },
    });
  }
}

function inputCommands(ctx: MainContext): void {
  for (const [name, help, values, done] of [
    ['press', 'Presses and releases an action.', [1, 0], 'Pressed'],
    ['hold', 'Holds an action down.', [1], 'Holding'],
    ['release', 'Lets go of an action.', [0], 'Released'],
  ] as const) {
    ctx.command(name, {
      help,
      args: [arg.text('ACTION')],
      run: (action) => values.forEach((value) => ctx.input.hold(action, value)),
      say: (_, action) => `${done} ${action}.`,
    });
  }
  ctx.command('aim', {
    help: "Sets the origin and the direction of the pointer's ray, until the pointer moves.",
    args: [arg.vector('OX OY OZ'), arg.vector('DX DY DZ')],
    run(origin, direction) {
      ctx.pointer.aim = check.ray({ origin, direction });
    },
  });
  ctx.map.onOpen(() => {
    ctx.pointer.aim = null;
  });
}

function worldCommands(ctx: MainContext): void {
  ctx.command('new', {
    help: 'Starts an empty world.',
    run: () => ctx.map.open(),
    say: () => 'Started an empty world.',
  });
  ctx.command('load', {
    help: 'Replaces the world with a map, and makes no player.',
    args: [arg.text('FILE')],
    run: async (name) => ctx.map.open(await ctx.map.decode(name, await ctx.files.read(name))),
    say: (_, name) => `Loaded ${name}, with no player.`,
  });
  ctx.command('save', {
    help: "Saves the map, in the format of the file's ending.",
    args: [arg.text('FILE')],
    async run(name) {
      const { contents, lost } = ctx.map.encode(name, await ctx.map.fetch());
      await ctx.files.write(name, contents);
      return lost.length > 0 ? { lost } : null;
    },
    say: (answer, name) => [`Saved ${name}.`, ...((answer as { lost: string[] } | null)?.lost ?? [])].join(' '),
  });
  ctx.command('fill', {
    help: 'Fills a box of cells with a block, both corners included. "air" clears them.',
    args: [arg.cell('X0 Y0 Z0'), arg.cell('X1 Y1 Z1'), arg.text('BLOCK')],
    async run(from, to, block) {
      const { refused, pastLimit } = await ctx.voxels.edit({ box: boxBetween(from, to), block, force: true });
      if (refused && pastLimit) throw new GableError(refused);
      return refused ? { refused } : null;
    },
    say(answer, from, to, block) {
      const sides = from.map((part, axis) => Math.abs(to[axis]! - part) + 1);
      return answer ? undefined : `Filled a box of ${sides.join(' × ')} with ${block}.`;
    },
  });
  ctx.command('voxels', {
    help: 'Counts the filled cells. With "all", it lists them with their colours.',
    args: [arg.optional(arg.choice('The argument', ['all']))],
    async run(all) {
      await ctx.clock.settle();
      const count = await ctx.voxels.count();
      if (!all) return { count };
      if (count > MOST_LISTED)
        throw new GableError(`There are ${count} voxels, and the limit of a list is ${MOST_LISTED}.`);
      const { chunks, palette, generator } = ctx.map.snapshot();
      if (generator)
        throw new GableError('An endless world has no end of voxels to list. Read a box with ctx.voxels.read.');
      const colours = palette.map(({ colour }) => colour.slice(1));
      const cells: unknown[] = [];
      for (const [key, packed] of [...chunks].sort(([a], [b]) => a - b)) {
        eachPacked(key, packed, (x, y, z, block) => cells.push([x, y, z, colours[block]]));
      }
      return cells;
    },
  });
  ctx.command('blocks', {
    help: "Lists the names of the world's blocks.",
    run: () => ctx.voxels.palette.map(({ name }) => name),
  });
  ctx.command('spawn', {
    help: 'Adds a box-shaped body, by its centre and its whole size in cells, and gives its id.',
    args: [
      arg.choice('KIND', ['fixed', 'dynamic', 'kinematic', 'sensor']),
      arg.vector('X Y Z'),
      arg.vector('SX SY SZ'),
    ],
    run: async (kind, position, size) => ({
      id: await ctx.physics.spawn({ kind, position, shape: { type: 'box', size } }),
    }),
  });
  ctx.command('despawn', {
    help: 'Removes a body.',
    args: [arg.integer('ID', { max: Number.MAX_SAFE_INTEGER })],
    run: ctx.physics.despawn,
    say: (_, id) => `Removed body ${id}.`,
  });
  ctx.command('body', {
    help: 'Gives the position and the rotation of a body.',
    args: [arg.integer('ID', { max: Number.MAX_SAFE_INTEGER })],
    run(id) {
      const at = ctx.store(Transform).get(id);
      if (!at) throw new GableError(`There is no body ${id}. It may have been removed.`);
      return { position: [at.x, at.y, at.z], rotation: [at.qx, at.qy, at.qz, at.qw] };
    },
  });
}
