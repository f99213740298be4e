import { type Marker, type Quat, turn } from '@gable/core';

/** What a `prop` marker's data says. Markers are free-form, so a field of the wrong type counts as missing. */
export interface PropData {
  readonly rotation: Quat;
  readonly scale: number;
  readonly clip: string;
  readonly solid: boolean;
  /** Not yet checked. */
  readonly bounds: unknown;
}

export function propDataOf({ data }: Marker): PropData {
  const { yaw, scale, clip, solid, bounds } = (data ?? {}) as Record<string, unknown>;
  const degrees = typeof yaw === 'number' ? yaw : 0;
  return {
    rotation: turn([0, 1, 0], (degrees * Math.PI) / 180),
    scale: typeof scale === 'number' ? scale : 1,
    clip: typeof clip === 'string' ? clip : '',
    solid: solid === true,
    bounds,
  };
}
