import * as check from '../check.ts';
import { Cancelled } from '../errors.ts';
import { HOST, HOST_INFO, type PlayerId, type PlayerInfo } from '../exchange/players.ts';
import type { Vec3 } from '../math.ts';
import type { Contract } from '../plugin/contract.ts';
import type { MainPorts, Ports } from '../plugin/ports.ts';
import type { Scope } from '../plugin/scope.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';
import type { PortHub } from './ports.ts';

/** A player besides the host whose input comes from this page, such as a second gamepad, a bot or a test. */
export interface Guest extends PlayerInfo {
  /** Puts one of this player's buttons down, or lets it go. */
  hold(action: string, down: boolean): void;
  /** Presses a button and lets it go. */
  press(action: string): void;
  /**
   * Sets a direction in world space, which the worker reads as this player's `actions.vector(action)` until it changes.
   */
  send(action: string, value: Vec3): void;
  /** A plugin's ports, with this player as the sender. States and events are the same for every player. */
  ports<C extends Contract>(contract: C): MainPorts<C['ports']>;
  /**
   * Takes the guest out of the game, and drops what they send afterwards. A guest also leaves when the plugin that let
   * them in stops.
   */
  leave(): void;
}

/** `ctx.players` on the main thread: who is in the game. The host is always there, and any other player is a guest. */
export interface PlayersApi {
  /** The id of the player who plays on this page. It is {@link HOST} unless they have joined a world on a server. */
  readonly me: PlayerId;
  /** The host, then the guests in the order in which they joined. */
  list(): PlayerInfo[];
  /**
   * Lets a guest in, and returns their controls. They stay when another world is opened. A guest who comes with an id
   * that they had before owns what they owned then. With no id they get a new one.
   *
   * @example
   * ```ts
   * const ada = ctx.players.join('Ada');
   * ada.ports(character).enter.send();
   * ada.send('move', [1, 0, 0]);
   * ```
   */
  join(name: string, id?: PlayerId): Guest;
}

export function playersApi(
  user: Scope,
  { guests, requests, post, worlds }: Pick<Supervisor, 'guests' | 'requests' | 'post' | 'worlds'>,
  hub: PortHub,
): PlayersApi {
  function join(name: string, id?: PlayerId): Guest {
    if (user.stopped) throw new Cancelled(`Plugin "${user.id}" has stopped.`);
    const info = guests.join(name, id);
    const from = info.id;
    const stay = user.child();
    const ports = new Map<Contract, MainPorts<Ports>>();
    stay.onDispose(() => {
      guests.leave(from);
      requests.cancel((request) => request.from === from, 'its player has left');
      hub.forgetSender(from);
    });

    function hold(action: string, down: boolean): void {
      if (stay.stopped) return;
      post({ kind: 'button', from, name: check.text('action', action), down: check.boolean('down', down) });
    }
    return {
      ...info,
      hold,
      press(action) {
        hold(action, true);
        hold(action, false);
      },
      send(action, value) {
        if (stay.stopped) return;
        post({ kind: 'vector', from, name: check.text('action', action), value: check.vector('value', value) });
      },
      ports<C extends Contract>(contract: C) {
        if (!ports.has(contract)) ports.set(contract, hub.portsFor(stay, contract, from));
        return ports.get(contract) as MainPorts<C['ports']>;
      },
      leave: () => stay.dispose(),
    };
  }
  return {
    get me() {
      return worlds.current.place?.me ?? HOST;
    },
    list: () => [HOST_INFO, ...guests.list()],
    join,
  };
}
