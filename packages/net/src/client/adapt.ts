import { GableError } from '@gable/core';
import type { OwnContext, Page } from '@gable/core/host';
import type { Orders } from './orders.ts';
import type { Session } from './session.ts';
import type { Stage } from './stage.ts';
import type { Time } from './time.ts';

/** The parts of a page's client. */
export interface Client {
  readonly page: Page;
  readonly session: Session;
  readonly stage: Stage;
  readonly orders: Orders;
  readonly time: Time;
}

const refuse = (what: string): never => {
  throw new GableError(`${what} while the world is on a server.`);
};

/**
 * Has those calls of a main half that concern the whole world go to the server. `online` gives the client for as long
 * as the page is in a server's world.
 */
export function adaptContext({ map, plugins, clock, players }: OwnContext, online: () => Client | undefined): void {
  function either<Call extends (...args: never[]) => unknown>(
    alone: Call,
    together: (client: Client, ...args: Parameters<Call>) => ReturnType<Call>,
  ): Call {
    const call = (...args: Parameters<Call>) => {
      const client = online();
      return client ? together(client, ...args) : alone(...args);
    };
    return call as Call;
  }

  map.open = either(map.open, ({ orders }, given, options) => orders.open(given, options));
  map.travel = either(map.travel, ({ orders }, prepare) => orders.travel(prepare));
  map.fetch = either(map.fetch, ({ orders }, options) => orders.fetch(options?.session ?? false));
  map.setMarkers = either(map.setMarkers, ({ orders }, markers) => orders.setMarkers(markers));
  map.beginTrial = either(map.beginTrial, async () => refuse('A trial cannot begin'));
  plugins.switch = either(plugins.switch, ({ orders }, id, on) => orders.switch(id, on));
  plugins.setOptions = either(plugins.setOptions, ({ orders }, id, values, where = 'running') =>
    orders.setOptions(id, values, where),
  );
  plugins.dropOverrides = either(plugins.dropOverrides, ({ orders }, id, names) => orders.dropOverrides(id, names));
  clock.tick = either(clock.tick, ({ time }, count) => time.ticks(count));
  clock.settle = either(clock.settle, ({ orders }) => orders.settle());
  clock.pause = either(clock.pause, ({ page }) => pauseInput(page));
  players.list = either(players.list, ({ session }) => session.members.map(({ id, name }) => ({ id, name })));
  players.join = either(players.join, () => refuse('A guest of this page cannot join'));
}

/** The world goes on for the others, so a pause only lets go of this player's controls. */
function pauseInput({ supervisor, input }: Page): void {
  supervisor.clock.paused = true;
  input.releaseControls();
  input.releaseNamed();
}
