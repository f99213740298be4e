import { Hooks, type Ray, Trait, Transform, type Vec3, WORLD_LIMIT, add, check, length } from '@gable/core';
import { castGridRay, defineWorker, isWalledOff } from '@gable/physics-worker';
import contract, { type Aim, type Pick } from './contract.ts';

const UP: Vec3 = [0, 1, 0];
const inWorld = (point: Vec3) => point.every((part) => Math.abs(part) < WORLD_LIMIT);

export default defineWorker(contract, (ctx) => {
  const { grid, options, ports } = ctx;

  function describe(
    cell: Vec3,
    normal: Vec3,
    point: Vec3,
    distance: number,
    placement = add(cell, normal),
  ): Pick | null {
    if (!inWorld(placement)) return null;
    const solid = grid.palette.traits.findIndex((traits) => (traits & Trait.SOLID_CUBE) !== 0);
    const veto = () => (solid < 0 ? null : ctx.voxels.vetoOf({ cell: placement, block: solid }));
    const refusal = grid.get(...placement) ? 'That cell is taken.' : veto();
    return {
      cell,
      normal,
      point,
      distance,
      placement,
      position: add(placement, [0.5, 0.5, 0.5]),
      block: grid.get(...cell),
      refusal,
    };
  }

  function along({ origin, direction }: Ray): Pick | null {
    const hit = castGridRay(grid, origin, direction, {
      reach: options.reach,
      trait: Trait.FILLED,
      escape: true,
      skip: ctx.visibility.isHidden,
    });
    if (hit) return describe(hit.cell!, hit.normal, hit.point, hit.distance);
    const distance = -origin[1] / direction[1];
    if (!options.plane || direction[1] >= 0 || !(distance >= 0 && distance <= options.reach)) return null;
    const [x, , z] = add(origin, direction, distance);
    // Adding zero turns -0 into 0.
    const cell: Vec3 = [Math.floor(x) + 0, 0, Math.floor(z) + 0];
    return describe(cell, UP, [x, 0, z], Math.abs(distance), cell);
  }

  function pick(aim: Aim): Pick | null {
    if (!aim) return null;
    if ('ray' in aim) return along(check.ray(aim.ray));
    return describe(check.cell('cell', aim.cell), UP, add(aim.cell, [0.5, 1, 0.5]), 0);
  }

  const interactions = new Hooks<[{ cell: Vec3; normal: Vec3; block: number }]>('interact');
  ctx.provide((user) => ({ onInteract: (listener) => interactions.add(user, listener) }));

  function senderReaches(cell: Vec3): boolean {
    if (ctx.side === 'alone' || ctx.players.sender.host) return true;
    const at = ctx.store(Transform).get(ctx.focus() ?? 0);
    if (!at) return false;
    const from: Vec3 = [at.x, at.y, at.z];
    const to = add(cell, [0.5, 0.5, 0.5]);
    return length(add(to, from, -1)) <= options.guestReach && !isWalledOff(grid, from, to, options.guestReach);
  }
  ports.interact.on((on) => {
    const block = grid.get(...on.cell);
    // On a server the cell may have been cleared while the message was on its way.
    if (block === 0 && ctx.side !== 'alone') return;
    if (senderReaches(on.cell)) interactions.first({ ...on, block });
    else if (ctx.side === 'replica') ports.outOfReach.emit();
  });

  if (ctx.side === 'authority') return;
  ports.resolve.answer(pick);
  ctx.system('publish', () => {
    const picked = pick(ports.aim.value);
    if (JSON.stringify(picked) !== JSON.stringify(ports.pick.value)) ports.pick.set(picked);
  });
});
