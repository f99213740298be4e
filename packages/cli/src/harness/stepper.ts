import { GableError, TICK_RATE, check } from '@gable/core';
import { nextTask } from '@gable/core/host';
import type { Client, Time } from '@gable/net/client';

interface Appointment {
  readonly tick: number;
  readonly work: () => void;
}

/** The server has not answered in a minute of its own time, so it never will. */
const LONGEST_WAIT = 60 * TICK_RATE;

/** The one clock of a test's server and its players. No time passes but here. */
export class Stepper implements Time {
  now = 0;
  readonly clients = new Set<Client>();
  readonly #stepServer: () => Promise<void>;
  #appointments: Appointment[] = [];
  /** The tick that is under way. All who want one share it. */
  #stepping: Promise<void> | undefined;

  constructor(stepServer: () => Promise<void>) {
    this.#stepServer = stepServer;
  }

  /** Appointments for one tick are kept in the order in which they were made. */
  at(tick: number, work: () => void): void {
    this.#appointments.push({ tick, work });
  }

  after(milliseconds: number, work: () => void): void {
    this.at(this.now + Math.ceil((milliseconds / 1000) * TICK_RATE), work);
  }

  async ticks(count: number): Promise<void> {
    const target = this.now + check.integer('The number of ticks', count, 0, 10_000_000);
    while (this.now < target) await this.#step();
    await this.#finishWork(this.clients);
  }

  /** Steps for as long as the promise is open and one of these clients waits for the server. */
  async until<T>(promise: Promise<T>, clients: Iterable<Client> = this.clients): Promise<T> {
    let isOpen = true;
    const closed = promise.then(close, close);
    function close(): void {
      isOpen = false;
    }
    let steps = 0;
    await Promise.race([closed, nextTask()]);
    while (isOpen) {
      const waitsForServer = await this.#waitsForServer([...clients], () => isOpen);
      if (!waitsForServer) {
        await Promise.race([closed, this.#stepping ?? new Promise((resolve) => setTimeout(resolve, 1))]);
        continue;
      }
      if (steps === LONGEST_WAIT) throw new GableError(`The server has not answered in ${LONGEST_WAIT} ticks.`);
      steps++;
      await this.#step();
    }
    return promise;
  }

  /** A request is the server's to answer if it is still open after the player's own worker has twice done all that it can. */
  async #waitsForServer(clients: readonly Client[], isOpen: () => boolean): Promise<boolean> {
    const isWaiting = ({ session, page }: Client) => session.isWaiting || page.supervisor.requests.waiting > 0;
    const answered = () => clients.map(({ page }) => page.supervisor.requests.settled).join();
    if (this.#stepping || !clients.some(isWaiting)) return false;
    await this.#finishWork(clients);
    const before = answered();
    const wasWaiting = clients.some(isWaiting);
    await this.#finishWork(clients);
    return isOpen() && wasWaiting && answered() === before && clients.some(isWaiting);
  }

  #step(): Promise<void> {
    this.#stepping ??= this.#runTick().finally(() => {
      this.#stepping = undefined;
    });
    return this.#stepping;
  }

  async #runTick(): Promise<void> {
    const isRunning = ({ page, stage }: Client) => stage.isSet && !page.supervisor.clock.stopped;
    await this.#forEach(this.clients, (client) => client.page.frames.tick(isRunning(client) ? 1 : 0, false));
    this.#keepAppointments();
    await this.#stepServer();
    this.#keepAppointments();
    this.now++;
  }

  #finishWork(clients: Iterable<Client>): Promise<void> {
    return this.#forEach(clients, ({ page }) => page.frames.tick(0));
  }

  /** A player whose game is ended meanwhile stops nobody else. */
  async #forEach(clients: Iterable<Client>, work: (client: Client) => Promise<void>): Promise<void> {
    async function attempt(client: Client): Promise<void> {
      try {
        await work(client);
      } catch (error) {
        if (!client.page.supervisor.ended) throw error;
      }
    }
    await Promise.all([...clients].map(attempt));
  }

  #keepAppointments(): void {
    const due = this.#appointments.filter(({ tick }) => tick <= this.now);
    this.#appointments = this.#appointments.filter(({ tick }) => tick > this.now);
    for (const { work } of due) work();
  }
}
