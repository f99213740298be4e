import type { Tuning } from '@gable/plugin-character';

/** All about a character that decides where it can go. Those with equal gaits share a graph. It is plain data. */
export interface Gait {
  readonly radius: number;
  readonly height: number;
  /** The highest step that it walks up, the top of its jump, and the deepest drop that it takes. */
  readonly step: number;
  readonly jump: number;
  readonly drop: number;
  readonly speed: number;
  readonly airAcceleration: number;
  readonly gravity: number;
  /** The least upward part of the normal of a slope that it stands on. */
  readonly upright: number;
  readonly swims: boolean;
  readonly climbs: boolean;
  /** The layers that it collides with, and the names of the door blocks that it can open. */
  readonly layers: readonly string[];
  readonly doors: readonly string[];
  readonly costs: Readonly<Record<string, number | null>>;
}

/** The shares of its height that a liquid covers when a character begins to swim, and when it floats. */
export const SWIMMING_DEPTH = 0.6;
export const FLOATING_DEPTH = 0.72;

/** The parts of a gait that do not come from the character's tuning. `gravity` is the world's. */
export type Circumstances = Pick<Gait, 'drop' | 'gravity' | 'layers' | 'doors' | 'costs'>;

export function gaitOf(tuning: Tuning, circumstances: Circumstances): Gait {
  const gravity = circumstances.gravity * tuning.gravityScale;
  const airAcceleration = tuning.acceleration * tuning.airControl;
  return {
    ...circumstances,
    radius: tuning.radius,
    height: tuning.height,
    step: tuning.stepHeight,
    // A jump is of no use to one who cannot steer in it, or who never comes down.
    jump: airAcceleration > 0 && gravity > 0 ? tuning.jumpHeight : 0,
    drop: Math.max(circumstances.drop, tuning.stepHeight),
    speed: tuning.speed,
    airAcceleration,
    gravity,
    // It is rounded, because the last bits of a cosine differ between browsers.
    upright: Math.round(Math.cos((tuning.maxSlope * Math.PI) / 180) * 1e4) / 1e4,
    swims: tuning.swim,
    climbs: tuning.climbSpeed > 0,
  };
}
