import {
  ARROWS,
  type Box,
  type Dispose,
  Registry,
  Transform,
  type Vec3,
  WORLD_LIMIT,
  add,
  arg,
  cellAt,
  check,
  defineMain,
  regionOf,
  vec,
  viewAxes,
} from '@gable/core';
import { type Gizmos, useRender } from '@gable/render';
import contract, { type Aim, type Indicator, type Pick } from './contract.ts';

const REFUSED = '#ff4d42';
const ON_PAD: Record<string, string> = {
  left: 'PadLeft',
  right: 'PadRight',
  away: 'PadUp',
  nearer: 'PadDown',
  up: 'PadRB',
  down: 'PadLB',
};

export default defineMain(contract, (ctx) => {
  const { ports, pointer } = ctx;
  const indicators = new Registry<() => Indicator | undefined>();
  /** In keyboard mode: the cell, and where the pointer was. Moving the pointer ends the mode. */
  let keyboard: { cell: Vec3; pointer: unknown } | undefined;

  function aim(): Aim {
    if (ctx.view.firstPerson) keyboard = undefined;
    if (keyboard && keyboard.pointer !== (pointer.aim ?? pointer.position) && pointer.ray) keyboard = undefined;
    if (keyboard) return { cell: keyboard.cell };
    const { ray } = pointer;
    return ray && ray.origin.every((part) => Math.abs(part) <= WORLD_LIMIT) ? { ray } : null;
  }

  function moveTo(cell: Vec3 | null): void {
    keyboard = cell ? { cell: check.cell('cell', cell), pointer: pointer.aim ?? pointer.position } : undefined;
  }

  function step(by: Vec3): void {
    const at = ctx.store(Transform).get(ctx.focus() ?? 0);
    const looking = add(ctx.view.position, viewAxes(ctx.view).forward, ctx.view.focusDistance);
    const from = keyboard?.cell ?? ports.pick.value?.cell ?? cellAt(at ? [at.x, at.y - 1, at.z] : looking);
    if (add(from, by).every((part) => Math.abs(part) < WORLD_LIMIT)) moveTo(add(from, by));
  }

  for (const { name, binding, step: stepOf } of ARROWS) {
    ctx.input
      .button(`cursor.${name}`, {
        label: `Cursor ${name}`,
        bindings: [binding, ON_PAD[name]!],
        contexts: ['play', 'edit'],
      })
      .onPress(() => step(stepOf(ctx.view)));
  }
  ctx.map.onOpen(() => moveTo(null));

  // A pick depends on what is hidden, which belongs to the picture. Only the cell that it names reaches the simulation.
  ctx.input.button('interact', { label: 'Interact', bindings: ['KeyC', 'PadY', 'TouchHold'] }).onPress(async () => {
    const pick = await ports.resolve.request(aim());
    if (pick?.block) ports.interact.send({ cell: pick.cell, normal: pick.normal });
  });
  let dismiss: Dispose | undefined;
  ports.outOfReach.on(() => {
    dismiss?.();
    dismiss = ctx.notify('That is out of reach.');
  });

  /** The view and the pointer as the aim was last taken, since working it out each frame is waste while both are still. */
  let taken: unknown[] = [];
  function send(): void {
    const { view } = ctx;
    const sources = [
      view.position[0],
      view.position[1],
      view.position[2],
      view.yaw,
      view.pitch,
      view.fov,
      view.aspect,
      view.orthographicHeight,
      view.firstPerson,
      pointer.position,
      pointer.aim,
      keyboard,
    ];
    if (sources.every((source, at) => source === taken[at])) return;
    taken = sources;
    const now = aim();
    if (now !== ports.aim.value && JSON.stringify(now) !== JSON.stringify(ports.aim.value)) ports.aim.set(now);
  }
  ctx.system('send', send);

  ctx.provide((user) => ({
    get pick() {
      return ports.pick.value;
    },
    get aim() {
      return aim();
    },
    resolve: (given = aim()) => ports.resolve.request(given),
    moveTo,
    indicate: (indicator) => indicators.add(user, user.guard('indicator', indicator)),
  }));

  const render = useRender(ctx);
  ctx.system('update', () => {
    const pick = ports.pick.value;
    const indicator = indicators.items.at(-1)?.() ?? ctx.options.indicator;
    if (render && pick && indicator !== 'none' && aim()) draw(render.gizmos, pick, indicator, ctx.options.colour);
  });

  ctx.command('cursor', {
    help: "Says what the pointer's ray picks. With a cell, puts the keyboard cursor there first.",
    args: [arg.optional(arg.cell('X Y Z'))],
    run(cell) {
      if (cell) moveTo(cell);
      return ports.resolve.request(aim());
    },
  });
});

function draw(
  gizmos: Gizmos,
  { cell, placement, normal, point, refusal }: Pick,
  indicator: Indicator,
  colour: string,
): void {
  const shown = indicator === 'placement' ? placement : cell;
  const tint = indicator === 'placement' && refusal ? REFUSED : colour;
  const corner = (offset: number) => vec((axis) => (normal[axis] ? point[axis] : cell[axis] + offset));
  const face: Box = { min: corner(0), max: corner(1) };
  gizmos.fill(face, tint, 0.35);
  gizmos.box(regionOf({ min: shown, max: shown }), tint);
}
