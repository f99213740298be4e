import { type Entity, type MainContext, type Marker, Pose, turn } from '@gable/core';
import type contract from './contract.ts';
import { Model } from './contract.ts';

/** Gives each `prop` marker an entity of this thread with its model. A marker's data may have `yaw` in degrees, `scale` and `clip`. */
export function showProps(ctx: MainContext<typeof contract>): void {
  let shown: readonly Marker[] | undefined;
  let entities: Entity[] = [];

  function sourceOf(name: string): string | undefined {
    const { props } = ctx.options;
    if (Object.hasOwn(props, name)) return props[name];
    const isFile = /\.[a-z]+$/i.test(name);
    return isFile ? name : undefined;
  }

  function place({ kind, name = '', position: [x, y, z], data }: Marker): Entity[] {
    const source = sourceOf(name);
    if (kind !== 'prop' || !source) return [];
    const { yaw, scale, clip } = (data ?? {}) as Record<string, unknown>;
    const degrees = typeof yaw === 'number' ? yaw : 0;
    const [qx, qy, qz, qw] = turn([0, 1, 0], (degrees * Math.PI) / 180);
    const entity = ctx.entities.create();
    ctx.store(Pose).add(entity, { x, y, z, qx, qy, qz, qw });
    ctx.store(Model).add(entity, {
      source,
      scale: typeof scale === 'number' ? scale : 1,
      clip: typeof clip === 'string' ? clip : '',
    });
    return [entity];
  }

  ctx.onOptions(() => {
    shown = undefined;
  });
  ctx.system('update', () => {
    if (shown === ctx.map.markers) return;
    entities.forEach(ctx.entities.destroy);
    shown = ctx.map.markers;
    entities = shown.flatMap(place);
  });
}
