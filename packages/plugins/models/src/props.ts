import { type Entity, type MainContext, type Marker, Pose, turn } from '@gable/core';
import type contract from './contract.ts';
import { Model } from './contract.ts';

/** Gives each `prop` marker an entity of this thread with its model. A marker's data may have `yaw` in degrees, `scale` and `clip`. */
export function showProps(ctx: MainContext<typeof contract>): void {
  let shown: readonly Marker[] | undefined;
  let entities: Entity[] = [];

  function place({ kind, name = '', position: [x, y, z], data }: Marker): Entity[] {
    const { props } = ctx.options;
    const source = Object.hasOwn(props, name) ? props[name]! : /\.[a-z]+$/i.test(name) && name;
    if (kind !== 'prop' || !source) return [];
    const { yaw, scale, clip } = (data ?? {}) as Record<string, unknown>;
    const [qx, qy, qz, qw] = turn([0, 1, 0], typeof yaw === 'number' ? (yaw * Math.PI) / 180 : 0);
    const entity = ctx.entities.create();
    ctx.store(Pose).add(entity, { x, y, z, qx, qy, qz, qw });
    ctx.store(Model).add(entity, {
      source,
      scale: typeof scale === 'number' ? scale : 1,
      clip: typeof clip === 'string' ? clip : '',
    });
    return [entity];
  }

  ctx.onOptions(() => (shown = undefined));
  ctx.system('update', () => {
    if (shown === ctx.map.markers) return;
    entities.forEach(ctx.entities.destroy);
    entities = (shown = ctx.map.markers).flatMap(place);
  });
}
