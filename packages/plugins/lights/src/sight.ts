import { type Vec3, type View, dot, viewAxes } from '@gable/core';

/** Returns a test of whether any of a ball may show. It is given the ball's centre, counted from the camera. */
export function ballsInView(view: View): (offset: Vec3, radius: number) => boolean {
  const { forward, right, up } = viewAxes(view);
  const halfHeight = view.orthographicHeight / 2;
  const slope = halfHeight > 0 ? 0 : Math.tan(view.fov / 2);
  return (offset, radius) => {
    const depth = dot(offset, forward);
    const isBeyond = (axis: Vec3, stretch: number) =>
      Math.abs(dot(offset, axis)) - (halfHeight + depth * slope) * stretch > radius * Math.hypot(1, slope * stretch);
    return !isBeyond(right, view.aspect) && !isBeyond(up, 1);
  };
}
