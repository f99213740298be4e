import { Cancelled, GableError, type GableMap, type Owner, check } from '@gable/core';
import type { JoinOptions, Network, ServerProfile, Visit } from '../api.ts';
import { MAIN_WORLD, type Order } from '../protocol.ts';
import type { Client } from './adapt.ts';
import { withLag } from './lag.ts';
import type { Dial } from './session.ts';
import * as socket from './socket.ts';
import { Tokens } from './token.ts';

export interface NetworkSettings {
  /** The build's id, which the server must share. */
  readonly build: string;
  /** Resolves when the page has started. */
  readonly ready: Promise<void>;
  /** Whether a world is opened to be played. */
  readonly plays: boolean;
  configured(): GableMap | undefined;
  /** Stands in for the socket, in a test. */
  readonly dialler?: ((options: JoinOptions) => Dial) | undefined;
}

const MOST_LAG = 10_000;

/** Makes the service that each plugin is given. */
export function networkOf(client: Client, settings: NetworkSettings): (user: Owner) => Network {
  const { page, session, stage, orders } = client;
  const tokens = new Tokens(page.canvas !== undefined);
  const send = async (order: Order) => void (await orders.send(order));
  /** Counts the calls of `join` and `leave`, of which the last one wins. */
  let moves = 0;
  /** Settles when the page has a map of its own again. One that was opened later would go to the next server. */
  let leaving: Promise<unknown> = Promise.resolve();

  function addressOf(server: string | undefined): string {
    if (server === undefined && page.canvas) return new URL('.', location.href).href;
    if (server !== undefined && /^https?:\/\//.test(server) && URL.canParse(server)) return server;
    return check.refuse("The server's address", 'one like http://127.0.0.1:2567', server);
  }

  function callerOf({ server: given, token, hostKey, credentials }: Visit) {
    const server = addressOf(given);
    return { server, token: token ?? tokens.of(server), hostKey, credentials, build: settings.build };
  }

  function dialOf(options: JoinOptions): Dial {
    const { world = MAIN_WORLD, name = 'Player', lag = 0 } = options;
    const call = { ...callerOf(options), world: check.text('world', world), name: check.text('name', name) };
    const dial: Dial = (listener) => socket.dial(call, listener);
    return check.number('lag', lag, 0, MOST_LAG) > 0 ? withLag(dial, lag) : dial;
  }

  async function join(options: JoinOptions = {}): Promise<void> {
    const dial = (settings.dialler ?? dialOf)(options);
    moves++;
    const move = moves;
    await settings.ready;
    await leaving;
    if (page.supervisor.recordings.replaying)
      throw new GableError('A replay is being watched. Return to the game first.');
    if (move !== moves) throw new Cancelled('The world was left before it had been joined.');
    await session.join(dial);
  }

  async function openOwnMap(open: (() => Promise<void>) | undefined): Promise<void> {
    try {
      await open?.();
    } finally {
      const isStillShown = page.supervisor.worlds.newest.online;
      if (isStillShown) await page.maps.open(settings.configured(), { play: settings.plays });
    }
  }

  async function leave(open?: () => Promise<void>): Promise<void> {
    moves++;
    session.hangUp();
    if (!stage.isSet) return session.forget();
    stage.strike();
    stage.rules.end();
    session.forget();
    const opening = openOwnMap(open);
    leaving = opening.catch(() => {});
    await opening;
  }

  return (user) => ({
    get state() {
      return session.state;
    },
    get ending() {
      return session.ending;
    },
    get world() {
      return session.world;
    },
    get levels() {
      return session.levels;
    },
    get role() {
      return session.role;
    },
    get members() {
      return session.members;
    },
    get banned() {
      return session.banned;
    },
    get locked() {
      return session.locked;
    },
    get chat() {
      return session.chat;
    },
    get roundTrip() {
      return session.roundTrip;
    },
    onChange: (listener) => session.changed.add(user, listener),
    onChat: (listener) => session.said.add(user, listener),
    isPersonal: (plugin, option) => stage.rules.isPersonal(page.supervisor.switches.contract(plugin), option),
    reaches: async (server) => socket.reaches(addressOf(server)),
    create: async (name, visit = {}) => socket.createWorld({ ...callerOf(visit), name }),
    join,
    leave,
    say: async (text) => void (await session.order({ kind: 'chat', text: check.text('text', text) })),
    setRole: (player, role) => send({ kind: 'role', player, role }),
    remove: (player) => send({ kind: 'remove', player }),
    ban: (player) => send({ kind: 'ban', player }),
    unban: (player) => send({ kind: 'unban', player }),
    setLocked: (locked) => send({ kind: 'lock', locked }),
    flush: () => send({ kind: 'flush' }),
    profile: () => session.order({ kind: 'profile' }) as Promise<ServerProfile>,
    startRecording: () => send({ kind: 'start-recording' }),
    stopRecording: () => orders.send({ kind: 'stop-recording' }) as Promise<string>,
  });
}
