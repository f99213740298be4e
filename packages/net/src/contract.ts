import { definePlugin, option, port, service } from '@gable/core';
import type { Network, Role } from './api.ts';
import { type Splice, checkSplices } from './markers.ts';

/** Steps that a player's worker has for the server. */
export interface Steps {
  /** That of the start's place. */
  readonly epoch: number;
  /** The number of the first. */
  readonly first: number;
  /** In order. Their form is the engine's own. */
  readonly steps: readonly unknown[];
}

/**
 * The contract of the network. A build holds it only if a plugin lists it under `requires`, as `online` does. Its main
 * service is the {@link Network}. Its ports are the engine's own.
 */
export default definePlugin({
  id: 'net',
  source: import.meta.url,
  builtin: true,
  runs: 'both',
  mainService: service<Network>(),
  options: {
    /** A player follows the moving things within this many cells of their character. */
    range: option.number(128, { min: 16, max: 100_000 }),
  },
  ports: {
    /** Hands the bytes of a snapshot to the player's worker. */
    snapshot: port.command<Uint8Array>({ viewer: true }),
    /** Tells the player's worker what the server lets them do. */
    role: port.input<Role>('guest', { viewer: true }),
    /** Is answered once the first snapshot is in, and the server has finished every command and request so far. */
    settle: port.request<void, void>({ viewer: true }),
    /** Changes some of the map's markers on the server, for `ctx.map.setMarkers`. */
    markers: port.request<readonly Splice[]>({ from: 'editors', perSecond: 600, schema: checkSplices }),
    /** Hands the page what it is to send to the server. */
    steps: port.event<Steps>({ viewer: true }),
    /** How many of this player's ticks wait on the server. */
    backlog: port.state(0, { viewer: true }),
    /** How often this player's character has had to be moved to where the server had it, since the last welcome. */
    corrections: port.state(0, { viewer: true }),
  },
});
