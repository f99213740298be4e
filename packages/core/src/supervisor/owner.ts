import type { GableError } from '../errors.ts';
import type { PortOutput, Reply, UnheardAction } from '../exchange/protocol.ts';
import type { Fault } from '../plugin/host.ts';
import type { Values } from '../plugin/options.ts';

/** What a supervisor tells whoever owns it. An owner leaves out what it has no use for. */
export interface SupervisorOwner {
  /** Another map has passed its checks. What is posted now still goes to the old world. */
  leaving?(): void;
  /** The world has had its last change, and the checkpoint is about to become another's. */
  closing?(): void;
  /** Another world has begun, and its first reply has been received. */
  opened?(): void;
  /** The worker has started a world, or the same one again. Whatever mirrors the last one is stale. */
  began?(): void;
  /** The checkpoint has taken a reply. `ticksBefore` is what the clock's `done` was until then. */
  received?(reply: Reply, ticksBefore: number): void;
  /** A state or an event of a worker half. Those of one reply come after `received`, in order with its answers. */
  output?(output: PortOutput): void;
  unheard?(action: UnheardAction): void;
  switched?(plugin: string, on: boolean): void;
  optionsChanged?(plugin: string, values: Values): void;
  /** A plugin has been stopped. `text` says so in words for the player. */
  failed?(fault: Fault, text: string): void;
  /** Something that the player should know. */
  notify?(text: string, level: 'info' | 'warning'): void;
  /** A mistake that a plugin's author should know of. */
  warn?(text: string): void;
  /** No worker can be kept running. The checkpoint can still be read. */
  ended?(error: GableError): void;
  /** Whether the owner is about to run a frame, so that mail may wait for that. */
  expectsFrames?(): boolean;
  /** Asked before a silent worker is given up, since it may be waiting in a debugger. Aborted if it answers after all. */
  readonly confirmHang?: ((answered: AbortSignal) => Promise<void>) | undefined;
}
