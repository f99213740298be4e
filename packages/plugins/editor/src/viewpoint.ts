import type { Vec3 } from '@gable/core';
import type camera from '@gable/plugin-camera';
import type { EditorContext } from './state.ts';

const DEGREE = Math.PI / 180;

const cameraOf = (ctx: EditorContext) => ctx.find<typeof camera>('camera');

/** Notes where the camera is. The result puts it back there. */
export function keepViewpoint(ctx: EditorContext): () => void {
  const { yaw, pitch, fov, orthographicHeight, focusDistance } = ctx.view;
  const distance = orthographicHeight ? orthographicHeight / (2 * Math.tan(fov / 2)) : focusDistance;
  const target = cameraOf(ctx)?.service.target;
  return () => target && cameraOf(ctx)?.service.place({ target, yaw, pitch, distance });
}

/** Gives the camera the angles and the distance that a game starts with. */
export function startViewpoint(ctx: EditorContext, target?: Vec3): void {
  const peer = cameraOf(ctx);
  if (!peer) return;
  const { yaw, pitch, distance, firstPerson } = peer.options;
  const isLevel = firstPerson && !target;
  peer.service.place({ yaw: yaw * DEGREE, pitch: isLevel ? 0 : pitch * DEGREE, distance, ...(target && { target }) });
}
