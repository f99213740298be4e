import { GableError, type MainContext, defineMain, physics } from '@gable/core';
import {
  type GameOptions,
  type HostedGame,
  type MainPlugin,
  type Page,
  type WorkerLike,
  createGame,
} from '@gable/core/host';
import net from '../contract.ts';
import { type Client, adaptContext } from './adapt.ts';
import { type NetworkSettings, networkOf } from './network.ts';
import { Orders } from './orders.ts';
import { Session } from './session.ts';
import { Stage } from './stage.ts';
import { type Time, realTime } from './time.ts';
import { Upkeep } from './upkeep.ts';

export interface OnlineGameOptions extends GameOptions, Pick<NetworkSettings, 'dialler'> {
  /** The ids of the plugins that have a worker half. */
  readonly withWorker: readonly string[];
  /** Stands in for the wall clock, in a test. */
  readonly time?: Time | undefined;
}

export interface OnlineGame extends HostedGame {
  /** The parts behind it, for the harness. */
  readonly client: Client;
}

/** Starts a game that can join a server. Until it does, it is a game like any other. */
export function createOnlineGame(options: OnlineGameOptions): OnlineGame {
  const { canvas, play: plays = canvas !== undefined, dialler } = options;
  let page!: Page;
  let client!: Client;

  function setUp(ctx: MainContext<typeof net>): void {
    const { ports } = ctx;
    const time = options.time ?? realTime(page, () => client.session.ending);
    const stage = new Stage(page, ports, simulatedOf(options), plays);
    const session = new Session({ page, stage, ports, time });
    client = { page, stage, session, time, orders: new Orders({ page, session, stage, ports }) };
    const build = options.build?.id ?? 'unknown';
    ctx.provide(networkOf(client, { build, ready: ctx.ready, plays, configured: () => ctx.map.configured, dialler }));
    ctx.onDispose(() => session.hangUp());
    if (options.time) return;
    const upkeep = new Upkeep(client);
    session.changed.add(ctx, upkeep.follow);
    ctx.onDispose(upkeep.stop);
  }

  const withHalf = (plugin: MainPlugin) =>
    plugin.contract.id === net.id ? { ...plugin, half: defineMain(net, setUp) } : plugin;
  function connect(): WorkerLike {
    client?.session.replicaLost();
    return options.connect();
  }
  const game = createGame({ ...options, plugins: options.plugins.map(withHalf), connect }, (context, given) => {
    page = given;
    adaptContext(context, () => (client?.stage.isSet ? client : undefined));
  });

  /** A command is answered once the server has taken it, or with its refusal. */
  async function run(line: string): Promise<unknown> {
    if (!client?.stage.isSet) return game.run(line);
    const { session, orders } = client;
    const refusals: string[] = [];
    const note = (text: string) => void refusals.push(text);
    session.refusalListeners.add(note);
    try {
      const answer = await game.run(line);
      await orders.settle();
      if (refusals.length > 0) throw new GableError(refusals.join(' '));
      return answer;
    } finally {
      session.refusalListeners.delete(note);
    }
  }

  return {
    ...game,
    run,
    get context() {
      return game.context;
    },
    get client() {
      return client;
    },
  };
}

/** The ids of the plugins that have a worker half on the server. */
function simulatedOf({ plugins, withWorker }: OnlineGameOptions): Set<string> {
  const onServer = plugins.filter(({ contract }) => withWorker.includes(contract.id) && contract.runs !== 'viewer');
  return new Set([physics.id, net.id, ...onServer.map(({ contract }) => contract.id)]);
}
