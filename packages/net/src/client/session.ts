import { Cancelled, type GableMap, GableError, Hooks, type PlayerInfo, messageOf } from '@gable/core';
import type { Page } from '@gable/core/host';
import type { ChatLine, Ending, Member, NetworkState, Role, WorldAddress } from '../api.ts';
import net, { type Steps } from '../contract.ts';
import type { Channel, ChannelListener, Order, PlayerMessage, Step, Welcome } from '../protocol.ts';
import { encodeUp } from '../wire/up.ts';
import { Line, type News } from './line.ts';
import type { NetPorts, Stage } from './stage.ts';
import type { Time } from './time.ts';

export type Dial = (listener: ChannelListener) => Promise<Channel>;

export interface SessionParts {
  readonly page: Pick<Page, 'supervisor' | 'notify'>;
  readonly stage: Stage;
  readonly ports: NetPorts;
  readonly time: Time;
}

/** One stay in one world, through any number of dropped connections. */
interface Stay {
  readonly dial: Dial;
  /** Settle the promise of `join`. */
  readonly arrived: () => void;
  readonly failed: (error: Error) => void;
  line?: Line;
  /** The server's number for the latest welcome on the line, unless the replica that it started has been lost. */
  epoch?: number | undefined;
  welcomed: boolean;
  /** Connections that have failed since the last one that worked. */
  attempts: number;
}

const NO_CONNECTION = 'there is no connection to the server';
const MOST_CHAT_LINES = 100;
/** Milliseconds before each attempt to reconnect. The last is repeated. */
const PAUSES = [100, 500, 1000, 2000, 3000];
/** That is about two minutes. */
const MOST_ATTEMPTS = 42;

/** A page's standing with a server: it joins, follows the news, and comes back after a dropped connection. */
export class Session {
  state: NetworkState = 'alone';
  ending: Ending | undefined;
  world: WorldAddress | undefined;
  levels: readonly string[] = [];
  role: Role = 'host';
  members: readonly Member[] = [];
  banned: readonly PlayerInfo[] = [];
  locked = false;
  chat: readonly ChatLine[] = [];
  roundTrip = 0;
  /** This page's own maps that are on their way to the server, oldest first. */
  readonly opening: GableMap[] = [];
  readonly changed = new Hooks('network');
  readonly said = new Hooks<[ChatLine]>('chat');
  /** Each is told of a refusal that nobody awaits. With none, the player gets a notice. */
  readonly refusalListeners = new Set<(text: string) => void>();
  readonly #parts: SessionParts;
  #stay: Stay | undefined;

  constructor(parts: SessionParts) {
    this.#parts = parts;
    parts.ports.steps.on((steps) => this.#sendSteps(steps));
  }

  /** Whether an answer of the server's is awaited. */
  get isWaiting(): boolean {
    const isOnItsWay = this.state === 'joining' || this.state === 'reconnecting';
    return isOnItsWay || (this.#stay?.line?.waiting ?? 0) > 0;
  }

  /** Resolves once the world is on the page. */
  join(dial: Dial): Promise<void> {
    this.hangUp();
    return new Promise((arrived, failed) => {
      const stay = { dial, arrived, failed, welcomed: false, attempts: 0 };
      this.#stay = stay;
      this.#become('joining');
      void this.#connect(stay);
    });
  }

  /** Leaves the server. Its world stays on the page, and stands still. */
  hangUp(): void {
    const stay = this.#stay;
    this.#stay = undefined;
    stay?.line?.close();
    stay?.failed(new Cancelled('The world was left before it had been joined.'));
    this.#stop();
  }

  /** The page has a world of its own again. */
  forget(): void {
    this.world = undefined;
    this.levels = [];
    this.role = 'host';
    this.members = [];
    this.banned = [];
    this.locked = false;
    this.chat = [];
    this.roundTrip = 0;
    this.#become('alone');
  }

  order(order: Order): Promise<unknown> {
    const line = this.#stay?.line;
    if (line) return line.order(order);
    if (this.state === 'alone') return Promise.reject(new GableError('This game has not joined a world on a server.'));
    return Promise.reject(new Cancelled('There is no connection to the server.'));
  }

  refused(text: string): void {
    for (const listener of this.refusalListeners) listener(text);
    if (this.refusalListeners.size === 0) this.#parts.page.notify({ level: 'warning', text });
  }

  /** The page's worker has been replaced, and the new one cannot go on from the snapshots that the old one read. */
  replicaLost(): void {
    const stay = this.#stay;
    if (stay?.epoch === undefined) return;
    stay.epoch = undefined;
    const { line } = stay;
    this.order({ kind: 'welcome' }).catch(() => {
      if (stay.line === line) this.#lost(stay, { code: 'dropped', text: 'The world could not be fetched again.' });
    });
  }

  async #connect(stay: Stay): Promise<void> {
    if (this.#stay !== stay) return;
    const line = new Line({ heard: (news) => this.#hear(stay, news), lost: (ending) => this.#lost(stay, ending) });
    stay.line = line;
    try {
      await line.open(stay.dial);
    } catch (error) {
      const { ending } = error as { ending?: Ending };
      this.#lost(stay, ending ?? { code: 'failed', text: messageOf(error) });
    }
  }

  #lost(stay: Stay, ending: Ending): void {
    if (this.#stay !== stay) return;
    stay.line?.close(ending);
    delete stay.line;
    stay.epoch = undefined;
    this.#stop();
    if (ending.code === 'dropped' && stay.welcomed && stay.attempts < MOST_ATTEMPTS) {
      this.#parts.time.after(PAUSES[stay.attempts] ?? PAUSES.at(-1)!, () => void this.#connect(stay));
      stay.attempts++;
      this.#become('reconnecting');
      return;
    }
    this.#stay = undefined;
    this.#become('ended', ending);
    stay.failed(Object.assign(new GableError(ending.text), { ending }));
  }

  #stop(): void {
    const { stage, page } = this.#parts;
    if (!stage.isSet) return;
    stage.run(false);
    page.supervisor.requests.cancelDelivered(NO_CONNECTION);
    page.supervisor.requests.cancel(({ plugin }) => plugin === net.id, NO_CONNECTION);
  }

  #become(state: NetworkState, ending?: Ending): void {
    this.state = state;
    this.ending = ending;
    this.changed.call();
  }

  #hear(stay: Stay, news: News): void {
    const { stage, page } = this.#parts;
    if (this.#endWithWorker(stay)) return;
    switch (news.kind) {
      case 'snapshot':
        if (stay.epoch !== undefined) stage.snapshot(news.bytes);
        return;
      case 'welcome':
        return this.#welcome(stay, news);
      case 'members':
        this.#seat(news);
        return this.changed.call();
      case 'rules':
        return stage.rules.follow(news.rules);
      case 'chat':
        this.chat = [...this.chat, news.line].slice(-MOST_CHAT_LINES);
        this.said.call(news.line);
        return this.changed.call();
      case 'notice':
        page.notify({ level: news.level, text: news.text });
        return;
      case 'refused':
        return this.refused(news.text);
    }
  }

  #welcome(stay: Stay, welcome: Welcome): void {
    const { stage, ports } = this.#parts;
    const isSame = stay.welcomed;
    stay.welcomed = true;
    stay.epoch = welcome.epoch;
    this.world = welcome.world;
    this.levels = welcome.levels;
    this.chat = welcome.chat;
    // The main halves that hear of the new map may ask for the role.
    this.role = welcome.members.find(({ id }) => id === welcome.me)?.role ?? 'guest';
    const isNewMap = welcome.cause === 'world' || welcome.cause === 'level';
    stage.welcome(welcome, isSame, isNewMap ? this.opening[0] : undefined);
    this.#seat(welcome);
    this.changed.call();

    const { epoch } = stage;
    const arrive = () => {
      if (this.#stay !== stay || stage.epoch !== epoch) return;
      stay.attempts = 0;
      stage.arrived();
      this.#become('online');
      stay.arrived();
    };
    // If it is cancelled while the page's worker lives, another welcome or an ending follows.
    ports.settle.request().then(arrive, () => this.#endWithWorker(stay));
  }

  /** Gives up the seat if the page's own simulation has stopped for good. Returns whether it has. */
  #endWithWorker(stay: Stay): boolean {
    const { ended } = this.#parts.page.supervisor;
    if (ended) this.#lost(stay, { code: 'failed', text: ended.message });
    return ended !== undefined;
  }

  #seat({ members, banned, locked }: Pick<Welcome, 'members' | 'banned' | 'locked'>): void {
    const { stage } = this.#parts;
    this.members = members;
    this.banned = banned;
    this.locked = locked;
    this.role = members.find(({ id }) => id === stage.me)?.role ?? 'guest';
    stage.seat(members, this.role);
  }

  #sendSteps(given: Steps): void {
    const steps = given.steps as readonly Step[];
    const { stage } = this.#parts;
    const { line, epoch } = this.#stay ?? {};
    if (given.epoch !== stage.epoch || !line || epoch === undefined) {
      const messages = steps.flatMap((step) => step.messages);
      return stage.abandon(messages, NO_CONNECTION);
    }
    const packet = { kind: 'steps', epoch, first: given.first } as const;
    try {
      line.send({ ...packet, steps });
    } catch {
      const sendable = steps.map((step) => ({ ...step, messages: step.messages.filter(this.#canCross) }));
      line.send({ ...packet, steps: sendable });
    }
  }

  /** A payload can cross threads and yet not the network, as one that holds itself does. Only its message is refused. */
  readonly #canCross = (message: PlayerMessage): boolean => {
    try {
      encodeUp({ kind: 'steps', epoch: 1, first: 1, steps: [{ messages: [message], tick: false }] });
      return true;
    } catch (error) {
      this.#parts.stage.abandon([message], 'its payload cannot cross the network');
      this.refused(messageOf(error));
      return false;
    }
  };
}
