import { Focus, type GableMap, HOST, type MainPorts, type PlayerId } from '@gable/core';
import { type Page, type World, newWorld } from '@gable/core/host';
import type { Member, Role } from '../api.ts';
import type net from '../contract.ts';
import type { PlayerMessage, Welcome } from '../protocol.ts';
import { RuleFollower } from './rules.ts';

export type NetPorts = MainPorts<typeof net.ports>;

/** With more ticks than this waiting on the server, the page's clock runs slower until they have drained. */
const LONGEST_BACKLOG = 9;
const SLOWER = 0.9;

/** Puts a server's world on a page: its map, its players, its snapshots and its time. */
export class Stage {
  readonly rules: RuleFollower;
  /** Counts the replicas that have been started. The steps of an earlier one are stale. */
  epoch = 0;
  readonly #page: Page;
  readonly #ports: NetPorts;
  /** Whether this page has a player in any world that it finds itself in. */
  readonly #plays: boolean;
  #world: World | undefined;
  #me: PlayerId = HOST;
  #running = false;
  /** What the map was opened with, until the server has taken what the main halves sent to it then. */
  #settingUp: { readonly play: boolean; readonly source: string | undefined } | undefined;

  constructor(page: Page, ports: NetPorts, simulated: ReadonlySet<string>, plays: boolean) {
    this.#page = page;
    this.#ports = ports;
    this.#plays = plays;
    this.rules = new RuleFollower(page.supervisor, simulated);
    ports.backlog.on(() => this.#keepPace());
  }

  /** Whether the page shows a server's world, or is about to. */
  get isSet(): boolean {
    return this.#world !== undefined;
  }

  get me(): PlayerId {
    return this.#me;
  }

  /** `isSame` says that the page has been in this world all along. `ordered` is the map, if it asked for this one itself. */
  welcome(welcome: Welcome, isSame: boolean, ordered: GableMap | undefined): void {
    const { maps, supervisor, mirror } = this.#page;
    const { cause, me, map } = welcome;
    const goesOn = isSame && cause !== 'world';
    const hadCharacter = goesOn && mirror.entities.oldest(Focus) !== undefined;
    const play = ordered ? welcome.play : this.#plays || hadCharacter || (cause !== 'join' && welcome.play);
    const fresh = { ...newWorld({ name: welcome.world.name, transient: true, play }), online: true };
    const world = goesOn && this.#world ? this.#world : fresh;

    this.epoch++;
    world.place = { side: 'replica', me, epoch: this.epoch };
    this.#world = world;
    this.#me = me;
    this.rules.begin();
    this.#dismissGuests();
    const source = cause === 'join' ? maps.sourceOf() : ordered && maps.sourceOf(ordered);
    // As after a crash in single player, the main halves hear of no new map, unless what they sent to it has been lost.
    if (cause !== 'again') this.#settingUp = { play, source };
    const setUp = this.#settingUp;
    const rejoined = isSame && (cause === 'join' || cause === 'again');
    if (setUp) maps.replace(map, world, setUp.play, { rejoined, source: setUp.source });
    else supervisor.open(map, world);
    this.rules.welcome(welcome.rules);
    this.run(true);
  }

  /** The server has taken all that was sent to the latest map as it opened. */
  arrived(): void {
    this.#settingUp = undefined;
  }

  snapshot(bytes: Uint8Array): void {
    this.#ports.snapshot.send(bytes);
  }

  /** Tells the replica who else is there, and what this player may do. */
  seat(members: readonly Member[], role: Role): void {
    const { guests } = this.#page.supervisor;
    const others = members.filter(({ id }) => id !== HOST && id !== this.#me);
    const present = new Set(guests.list().map(({ id }) => id));
    for (const id of present) if (!others.some((member) => member.id === id)) guests.leave(id);
    for (const { id, name } of others) if (!present.has(id)) guests.join(name, id);
    this.#ports.role.set(role);
  }

  /** Time stands still while there is no server to play with. */
  run(running: boolean): void {
    this.#running = running;
    this.#keepPace();
  }

  /** Cancels the requests among messages that will never reach a server. */
  abandon(messages: readonly PlayerMessage[], because: string): void {
    const ids = new Set(messages.flatMap((message) => (message.kind === 'request' ? [message.id] : [])));
    if (ids.size > 0) this.#page.supervisor.requests.cancel(({ id }) => ids.has(id), because);
  }

  /** Call it just before the page opens a world of its own. */
  strike(): void {
    this.#world = undefined;
    this.#me = HOST;
    this.epoch++;
    this.#dismissGuests();
    this.#page.supervisor.clock.pace = undefined;
  }

  #dismissGuests(): void {
    const { guests } = this.#page.supervisor;
    for (const { id } of guests.list()) guests.leave(id);
  }

  #keepPace(): void {
    if (!this.#world) return;
    const pace = this.#ports.backlog.value > LONGEST_BACKLOG ? SLOWER : 1;
    this.#page.supervisor.clock.pace = this.#running ? pace : 0;
  }
}
