import {
  Cancelled,
  type GableMap,
  GableError,
  Hooks,
  Registry,
  type WorldInfo,
  arg,
  check,
  defineMain,
  suggest,
} from '@gable/core';
import type { net } from '@gable/net';
import contract, { type Arrival, type Destination, checkDestination } from './contract.ts';
import { journey, whereaboutsIn, withWhereabouts } from './journey.ts';

interface Definition {
  readonly level: string;
  readonly make: () => GableMap | Promise<GableMap> | undefined;
}

export default defineMain(contract, (ctx) => {
  const definitions = new Registry<Definition>();
  const arriveHooks = new Hooks<[Arrival]>('arrived');
  const network = () => ctx.find<typeof net>('net')?.service;

  function visited(): string[] {
    if (ctx.map.world.online) return [...(network()?.levels ?? [])];
    return [...(ctx.map.snapshot({ session: true }).levels?.keys() ?? [])];
  }

  function nameLevelOf(world: WorldInfo, source = world.source): void {
    if (world.online && network()?.role !== 'host') return;
    ctx.ports.name.send(source ?? ctx.options.first);
  }
  /** The world that was opened last. The worker may still be in the one before it. */
  let newest = ctx.map.world;
  ctx.map.onOpen(({ world, source }) => {
    newest = world;
    nameLevelOf(world, source);
  });
  // A replay begins with no map being opened, and so does the game that comes back after one.
  let wasReplay = ctx.map.replaying;
  ctx.map.onBegin(() => {
    if (wasReplay || ctx.map.replaying) newest = ctx.map.world;
    wasReplay = ctx.map.replaying;
  });
  const wasSwitchedOn = ctx.map.revision > 0;
  if (wasSwitchedOn) nameLevelOf(ctx.map.world);

  async function read(level: string): Promise<GableMap> {
    const definition = definitions.items.findLast((one) => one.level === level);
    if (!definition) return readFile(level);
    const map = await definition.make();
    if (!map?.sections) throw new GableError(`The definition of the level "${level}" gave no map.`);
    return map;
  }

  async function readFile(level: string): Promise<GableMap> {
    const endings = [...ctx.map.endings, ...ctx.map.importEndings];
    const isFile = endings.some((ending) => level.toLowerCase().includes(ending));
    if (isFile) return ctx.map.decode(level, await ctx.files.read(level));
    const defined = definitions.items.map((one) => one.level);
    const hint = defined.length > 0 ? suggest(level, defined) : 'Define it first, or name a map file.';
    throw new GableError(`There is no level "${level}". ${hint}`);
  }

  /** The game's first map would take the place of a level that was opened during the plugins' setup. */
  const isStarting = () => ctx.map.revision === 0;

  async function travel({ level, marker }: Destination): Promise<void> {
    if (isStarting()) await ctx.ready;
    let arrival!: Arrival;
    await ctx.map.travel(async () => {
      const isKnown = level === ctx.ports.current.value || visited().includes(level);
      const fresh = isKnown ? undefined : await read(level);
      return (left) => {
        const from = whereaboutsIn(left)?.level || ctx.options.first;
        arrival = marker === undefined ? { from, level } : { from, level, marker };
        return journey(left, arrival, fresh);
      };
    });
    if (!ctx.map.world.online) arriveHooks.call(arrival);
  }
  ctx.ports.arrived.on((arrival) => arriveHooks.call(arrival));

  async function start(level: string, name = level): Promise<void> {
    checkDestination(level, undefined);
    if (isStarting()) await ctx.ready;
    const map = withWhereabouts(await read(level), { level });
    await ctx.map.open(map, { play: true, name });
  }

  /** Every page on a server hears that a travel is wanted, and that of the first host who is there makes it. */
  function leads(): boolean {
    if (!ctx.map.world.online) return true;
    const leader = network()?.members.find(({ role, connected }) => role === 'host' && connected);
    if (!leader) ctx.notify('The way to another level opens only while a host is here.');
    return leader?.id === ctx.players.me;
  }

  /** A server asks again if a travel takes long. */
  let isLeading = false;
  ctx.ports.wanted.on(async (destination) => {
    // A recording holds the travels that were made, and makes them itself.
    if (ctx.map.replaying) return;
    // The world that asked is about to be replaced, and the next must not travel in its place.
    if (newest !== ctx.map.world) return;
    if (isLeading || !leads()) return;
    isLeading = ctx.map.world.online === true;
    try {
      await travel(destination);
    } catch (error) {
      if (!(error instanceof GableError) || error instanceof Cancelled) throw error;
      ctx.ports.refused.send();
      ctx.notify({ level: 'warning', text: error.message });
    } finally {
      isLeading = false;
    }
  });

  ctx.provide((user) => ({
    get current() {
      return ctx.ports.current.value;
    },
    visited,
    define(level, make) {
      checkDestination(level, undefined);
      if (typeof make !== 'function') check.refuse(`The definition of the level "${level}"`, 'a function', make);
      return definitions.add(user, { level, make: user.guard('make level', make) });
    },
    start,
    travel: async (level, marker) => travel(checkDestination(level, marker)),
    onArrive: (listener) => arriveHooks.add(user, listener),
  }));

  ctx.command('travel', {
    help: 'Takes the players to another level, to a named marker or else its spawn point.',
    args: [arg.text('LEVEL'), arg.optional(arg.text('MARKER'))],
    run: (level, marker) => travel(checkDestination(level, marker)),
  });
  ctx.command('level', {
    help: 'Says which level is open, and which others the game has been to.',
    async run() {
      await ctx.clock.settle();
      return { current: ctx.ports.current.value, visited: visited() };
    },
  });
});
