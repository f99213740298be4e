import { type Contract, type Port, physics } from '@gable/core';
import { copyPayload } from '@gable/core/host';
import type { Role } from '../api.ts';
import type { PlayerMessage } from '../protocol.ts';

/** Whether a port connects the page to its own worker, and never crosses the network. */
export const isViewers = ({ runs }: Contract, { route }: Port): boolean => route?.viewer ?? runs === 'viewer';

/** Where the messages of a player's page go. */
export class Routes {
  role: Role = 'guest';
  /** The input ports whose values take part in predictions, as `plugin.port`. */
  readonly predictedInputs: readonly string[];
  readonly #contracts: Map<string, Contract>;

  constructor(contracts: readonly Contract[]) {
    this.#contracts = new Map(contracts.map((contract) => [contract.id, contract]));
    const predicting = contracts.filter(({ runs }) => runs === 'both');
    this.predictedInputs = predicting.flatMap((contract) =>
      Object.entries(contract.ports)
        .filter(([, port]) => port.kind === 'input' && !isViewers(contract, port))
        .map(([name]) => `${contract.id}.${name}`),
    );
  }

  portOf({ plugin, port }: { readonly plugin: string; readonly port: string }): Port | undefined {
    return this.#contracts.get(plugin)?.ports[port];
  }

  staysHere(message: PlayerMessage): boolean {
    if (!('port' in message)) return false;
    const port = this.portOf(message);
    return port !== undefined && isViewers(this.#contracts.get(message.plugin)!, port);
  }

  /** For a message that goes to the server: the one to handle here as well, unless the server is sure to refuse it. */
  predictionOf(message: PlayerMessage): PlayerMessage | undefined {
    if (!('port' in message)) return message;
    const port = this.portOf(message);
    const isEdit = port === physics.ports.edit;
    if (message.kind === 'request' && !isEdit) return undefined;
    if (!port || this.#contracts.get(message.plugin)!.runs !== 'both' || !this.#maySend(port)) return undefined;
    if (!port.route?.schema) {
      const isRefused = this.role === 'guest' && message.payload !== undefined;
      return isRefused ? undefined : message;
    }
    try {
      const copy = (payload: unknown) => copyPayload(message.plugin, message.port, payload);
      // The schema must not touch what goes to the server, which refuses a result that cannot be copied.
      return { ...message, payload: copy(port.route.schema(copy(message.payload))) };
    } catch {
      // The server tells the player why.
      return undefined;
    }
  }

  #maySend({ route }: Port): boolean {
    if (this.role === 'host' || route?.from === 'anyone') return true;
    return this.role === 'editor' && route?.from === 'editors';
  }
}
