import { definePlugin, option, service } from '@gable/core';

/** The `gamepad` plugin's service on the main thread. */
export interface Gamepads {
  /** The ids of the pads that are plugged in and understood. */
  readonly connected: readonly string[];
  /** Shakes every pad that can, with a `strength` from 0 to 1, for up to 5 seconds. */
  rumble(strength: number, seconds: number): void;
}

/**
 * Reads every gamepad that has the standard mapping, so that actions can be bound to controls such as `PadA` and
 * `PadLeftStickUp`. All pads work the host's actions.
 */
export default definePlugin({
  id: 'gamepad',
  source: import.meta.url,
  mainService: service<Gamepads>(),
  options: {
    /** A stick or trigger counts as at rest up to this share of its travel. The rest is stretched to run from 0 to 1. */
    deadZone: option.number(0.18, { min: 0, max: 0.9 }),
    /** Tells the player when a pad comes or goes. */
    announce: option.boolean(true),
  },
});
