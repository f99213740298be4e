import { GableError, type Vec3, ZERO, check, length, messageOf, scale } from '@gable/core';
import { FASTEST, FASTEST_SPIN } from '@gable/core/host';

/** The same direction, at no more than `fastest`. Rapier takes any speed, and loses the body or the world to it. */
export function limited(speed: Vec3, fastest: number): Vec3 {
  const size = length(speed);
  if (!Number.isFinite(size)) return ZERO;
  return size > fastest ? scale(speed, fastest / size) : speed;
}

export function checkVelocity(value: unknown): Vec3 {
  return check.vector('velocity', value, -FASTEST, FASTEST);
}

/** Returns the spin that the body will really have, so that reading it back tells the truth. */
export function checkSpin(value: unknown): Vec3 {
  try {
    return limited(check.vector('spin', value, -FASTEST, FASTEST), FASTEST_SPIN);
  } catch (error) {
    const fastest = FASTEST_SPIN.toFixed(1);
    throw new GableError(
      `${messageOf(error)} A body turns at most ${fastest} radians a second, and is slowed to that.`,
    );
  }
}
