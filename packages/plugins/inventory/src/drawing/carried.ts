import { type Entity, Focus, Pose, type Vec3, add, multiplyQuats, readQuat, rotate, turn } from '@gable/core';
import type models from '@gable/plugin-models';
import type { Render } from '@gable/render';
import { Bag } from '../components.ts';
import type { Page } from '../page.ts';
import type { Look } from './looks.ts';

/** An icon points up and to the right. In a hand it points along the bone's +Z, and a little up. */
const FLAT_TILT = multiplyQuats(turn([0, 1, 0], -Math.PI / 2), turn([0, 0, 1], -0.45));
/** From an icon's handle to its middle, in its own sizes. */
const FROM_HANDLE: Vec3 = [0.3, 0.3, 0];
const FROM_PALM: Vec3 = [0, 0, 0.5];

/** Draws what each player holds at the bone `handBone` of their model. The `models` plugin finds where that is. */
export function drawCarried({ ctx }: Page, render: Render, lookOf: (item: string) => Look): void {
  const bags = ctx.store(Bag);
  const poses = ctx.store(Pose);
  /** For each player's entity, one of this thread's that follows the bone. */
  const hands = new Map<Entity, Entity>();
  const values = new Float32Array(12);

  function follow(): void {
    const attachments = ctx.find<typeof models>('models')?.service.attachments;
    const { handBone: bone, handOffset } = ctx.options;
    const isOn = attachments !== undefined && bone !== '';
    for (const [player, hand] of hands) {
      if (isOn && bags.has(player)) continue;
      ctx.entities.destroy(hand);
      hands.delete(player);
      instances.delete(player);
    }
    if (!isOn) return;
    const [x, y, z] = handOffset;
    for (const player of bags.all()) {
      const hand = hands.get(player) ?? ctx.entities.create();
      hands.set(player, hand);
      attachments.add(hand, { to: player, bone, x, y, z });
    }
  }

  function draw(player: Entity, hand: Entity): void {
    const bag = bags.get(player);
    const item = bag?.slots[bag.selected]?.item;
    const pose = poses.get(hand);
    const isOwn = player === ctx.focus();
    if (item === undefined || !pose || (isOwn && ctx.view.firstPerson)) return instances.delete(player);
    const look = lookOf(item);
    const bone = readQuat(poses, ctx.entities.indexOf(hand));
    const rotation = look.isFlat ? multiplyQuats(bone, FLAT_TILT) : bone;
    const size = (look.isFlat ? 0.4 : 0.16) * (ctx.store(Focus).get(player) ?? Focus.defaults).height;
    const [x, y, z] = add([pose.x, pose.y, pose.z], rotate(look.isFlat ? FROM_HANDLE : FROM_PALM, rotation), size);
    values.set([...rotation, size, -1, look.glow]);
    instances.set(player, look.mesh, { x, y, z, radius: size, values, player: isOwn });
  }

  // Bones have their places only late in a frame, so the items are put there just before it is drawn.
  const instances = render.instances(() => {
    for (const [player, hand] of hands) draw(player, hand);
  });
  ctx.system('update', follow);
}
