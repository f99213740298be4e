import { Cancelled, type Contract, GableError, type Port, check, messageOf } from '@gable/core';
import { copyPayload } from '@gable/core/host';
import type { Role } from '../api.ts';
import type { PlayerMessage } from '../protocol.ts';
import type { Rate } from './allowance.ts';
import { isAmong, only } from './roles.ts';

export type PortMessage = Extract<PlayerMessage, { port: string }>;

const USUAL_RATE = 20;
const USUAL_INPUT_RATE = 60;

/** A port that a player's page can reach. */
export interface Gate {
  /** `plugin.port` */
  readonly name: string;
  readonly plugin: string;
  readonly port: string;
  readonly definition: Port;
  /** For all but hosts. */
  readonly rate: Rate;
}

/** Knows each port of a build, and checks a player's message against what its contract says. */
export class Guard {
  readonly #gates = new Map<string, Gate>();

  constructor(contracts: readonly Contract[]) {
    for (const { id: plugin, runs, ports } of contracts) {
      for (const [port, definition] of Object.entries(ports)) {
        const { kind, route } = definition;
        if (route?.viewer ?? runs === 'viewer') continue;
        const perSecond = route?.perSecond ?? (kind === 'input' ? USUAL_INPUT_RATE : USUAL_RATE);
        const name = `${plugin}.${port}`;
        this.#gates.set(name, { name, plugin, port, definition, rate: { perSecond, burst: Math.max(1, perSecond) } });
      }
    }
  }

  /** Throws unless the server has such a port, of that kind. */
  gateOf({ kind, plugin, port }: PortMessage): Gate {
    const name = `${plugin}.${port}`;
    const gate = this.#gates.get(name);
    if (gate?.plugin === plugin && gate.definition.kind === kind) return gate;
    throw new GableError(`The server has no ${kind} port "${name}".`);
  }
}

/** Why a player with this role may not send that through the gate, if they may not. */
export function prohibitionOf({ name, definition }: Gate, role: Role, payload: unknown): Cancelled | undefined {
  const { route } = definition;
  const senders = route?.from ?? 'hosts';
  if (!isAmong(role, senders)) return new Cancelled(`${only(senders)} may use "${name}".`);
  const isUnchecked = role === 'guest' && !route?.schema && payload !== undefined && payload !== null;
  return isUnchecked ? new Cancelled(`"${name}" has no schema, so it takes no payload from a guest.`) : undefined;
}

/** Gives the payload to deliver. Whatever the schema throws becomes a `GableError`. */
export function checkPayload({ name, plugin, port, definition }: Gate, payload: unknown): unknown {
  const { route } = definition;
  if (!route?.schema) return payload;
  try {
    // A result that cannot cross threads would take the whole exchange with it.
    return copyPayload(plugin, port, route.schema(payload));
  } catch (error) {
    throw new GableError(`"${name}" was refused: ${messageOf(error)}`);
  }
}

const LONGEST_ACTION_NAME = 100;

export function checkActionName(name: unknown): string {
  const text = check.text("An action's name", name);
  if (text !== '' && text.length <= LONGEST_ACTION_NAME) return text;
  return check.refuse("An action's name", `text of 1 to ${LONGEST_ACTION_NAME} characters`, name);
}
