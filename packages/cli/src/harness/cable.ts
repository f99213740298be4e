import { GableError, seededRandom } from '@gable/core';
import type { Ending } from '@gable/net';
import type { Channel, ChannelListener, HostedWorld, Visitor } from '@gable/net/host';
import type { Stepper } from './stepper.ts';

export interface CableOptions {
  /** Ticks of round trip. */
  readonly lag: number;
  readonly jitter: number;
  readonly seed: number;
}

const CUT: Ending = { code: 'dropped', text: 'The connection to the server was lost.' };

/** Joins one player to a world in memory. Packets take whole ticks, and keep their order. */
export class Cable {
  readonly #world: HostedWorld;
  readonly #visitor: Visitor;
  readonly #stepper: Stepper;
  readonly #options: CableOptions;
  readonly #random: () => number;
  /** Ends the latest connection, as a failing network would. */
  #cut = () => {};
  #downUntil = 0;
  #stalledUntil = 0;

  constructor(world: HostedWorld, visitor: Visitor, stepper: Stepper, options: CableOptions) {
    this.#world = world;
    this.#visitor = visitor;
    this.#stepper = stepper;
    this.#options = options;
    this.#random = seededRandom(options.seed);
  }

  drop(ticks: number): void {
    this.#downUntil = this.#stepper.now + ticks;
    this.#cut();
  }

  stall(ticks: number): void {
    this.#stalledUntil = this.#stepper.now + ticks;
  }

  readonly dial = async (player: ChannelListener): Promise<Channel> => {
    const stepper = this.#stepper;
    if (stepper.now < this.#downUntil) await new Promise<void>((resolve) => stepper.at(this.#downUntil, resolve));
    const ending = this.#world.refusalOf(this.#visitor);
    if (ending) throw Object.assign(new GableError(ending.text), { ending });

    const { lag } = this.#options;
    const up = this.#wayTo(() => server, Math.floor(lag / 2), true);
    const down = this.#wayTo(() => player, Math.ceil(lag / 2), false);
    const server: ChannelListener = this.#world.admit(this.#visitor, channelOf(down, up));
    this.#cut = () => {
      for (const way of [up, down]) way.end(CUT);
    };
    return channelOf(up, down);
  };

  #wayTo(listener: () => ChannelListener, delay: number, canStall: boolean): Way {
    const stepper = this.#stepper;
    let lastArrival = 0;
    const way: Way = {
      isOpen: true,
      later: (work) => {
        const extra = Math.floor(this.#random() * (this.#options.jitter + 1));
        const departure = Math.max(stepper.now, canStall ? this.#stalledUntil : 0);
        lastArrival = Math.max(lastArrival, departure + delay + extra);
        stepper.at(lastArrival, work);
      },
      deliver(bytes) {
        if (way.isOpen) listener().received(bytes);
      },
      end(ending) {
        if (!way.isOpen) return;
        way.isOpen = false;
        listener().closed(ending);
      },
    };
    return way;
  }
}

/** One direction of a connection. */
interface Way {
  /** Whether its listener still hears. */
  isOpen: boolean;
  later(work: () => void): void;
  deliver(bytes: Uint8Array): void;
  end(ending: Ending | undefined): void;
}

function channelOf(out: Way, back: Way): Channel {
  return {
    buffered: 0,
    send(bytes) {
      // The sender may use its buffer again, as it could with a socket.
      const copy = new Uint8Array(bytes);
      out.later(() => out.deliver(copy));
    },
    close(ending) {
      back.isOpen = false;
      out.later(() => out.end(ending));
    },
  };
}
