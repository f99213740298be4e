import { type Entity, type MainContext, type Marker, Pose } from '@gable/core';
import { parseSource } from './addresses.ts';
import type contract from './contract.ts';
import { Model } from './contract.ts';
import { propDataOf } from './prop-data.ts';

/** `props` is the option of that name. */
export function sourceOf(props: Readonly<Record<string, string>>, name: string): string | undefined {
  if (Object.hasOwn(props, name)) return props[name];
  const isFile = /\.[a-z]+$/i.test(parseSource(name).file);
  return isFile ? name : undefined;
}

/** Gives each `prop` marker an entity of this thread with its model. */
export function showProps(ctx: MainContext<typeof contract>): void {
  let shown: readonly Marker[] | undefined;
  let entities: Entity[] = [];

  function place(marker: Marker): Entity[] {
    const source = sourceOf(ctx.options.props, marker.name ?? '');
    if (marker.kind !== 'prop' || !source) return [];
    const { rotation, scale, clip } = propDataOf(marker);
    const [x, y, z] = marker.position;
    const [qx, qy, qz, qw] = rotation;
    const entity = ctx.entities.create();
    ctx.store(Pose).add(entity, { x, y, z, qx, qy, qz, qw });
    ctx.store(Model).add(entity, { source, scale, clip });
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
