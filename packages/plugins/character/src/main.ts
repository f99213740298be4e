import {
  Focus,
  Transform,
  type Vec3,
  type WorldInfo,
  ZERO,
  add,
  arg,
  defineMain,
  length,
  scale,
  viewAxes,
} from '@gable/core';
import { addOptionalButtons } from './buttons.ts';
import contract, { Character, feetOf } from './contract.ts';
import { drawCharacters } from './looks.ts';

/** The worlds that have been given their player. It is outside the setup, so that it outlasts the plugin being off. */
const entered = new WeakSet<WorldInfo>();

export default defineMain(contract, (ctx) => {
  const stick = ctx.input.axis('move', {
    label: 'Walk',
    left: ['KeyA', 'PadLeftStickLeft', 'TouchLeft'],
    right: ['KeyD', 'PadLeftStickRight', 'TouchRight'],
    up: ['KeyW', 'PadLeftStickUp', 'TouchUp'],
    down: ['KeyS', 'PadLeftStickDown', 'TouchDown'],
  });
  ctx.input.button('jump', { label: 'Jump', bindings: ['Space', 'PadA'] });
  addOptionalButtons(ctx);
  /** Where the `walk` command steers, until the stick is moved. */
  let scripted: Vec3 = ZERO;
  let sentYaw: number | undefined;

  function steer(): void {
    if (stick.x === 0 && stick.y === 0) {
      ctx.input.send('move', scripted);
      return;
    }
    const { forward, right } = viewAxes({ yaw: ctx.view.yaw, pitch: 0 });
    scripted = ZERO;
    ctx.input.send('move', add(scale(right, stick.x), forward, stick.y));
  }
  ctx.system('send', steer);

  /** In first person the character faces where the player looks, and not where it walks. */
  function look(): void {
    const { firstPerson, yaw } = ctx.view;
    if (firstPerson && yaw === sentYaw) return;
    sentYaw = firstPerson ? yaw : undefined;
    ctx.input.send('character.look', firstPerson ? viewAxes({ yaw, pitch: 0 }).forward : ZERO);
  }
  look();
  ctx.system('send', look);

  function enter(world: WorldInfo): void {
    entered.add(world);
    ctx.ports.enter.send();
  }
  ctx.map.onOpen(({ play, world }) => {
    scripted = ZERO;
    steer();
    if (play) enter(world);
  });

  /** A world that was opened while this plugin was off has not had its player yet. */
  function catchUp(): void {
    const { world } = ctx.map;
    if (world.play && !entered.has(world)) enter(world);
  }
  catchUp();
  ctx.map.onBegin(catchUp);
  if (ctx.canvas) drawCharacters(ctx);

  ctx.command('teleport', {
    help: "Puts the player's feet there, at rest. Makes the player if there is none.",
    args: [arg.vector('X Y Z')],
    run: ctx.ports.teleport.request,
  });
  ctx.command('enter', {
    help: 'Makes the player, at the spawn marker or on open ground.',
    run: () => ctx.ports.enter.send(),
  });
  ctx.command('walk', {
    help: 'Steers the player along X and Z until the next "walk". A length of 1 is full speed, and 0 0 stops.',
    args: [arg.number('DX'), arg.number('DZ')],
    run(x, z) {
      const way: Vec3 = [x, 0, z];
      scripted = scale(way, 1 / Math.max(1, length(way)));
    },
  });
  ctx.command('player', {
    help: "Gives the player's id, feet and velocity, and whether they are on the ground.",
    async run() {
      await ctx.clock.settle();
      const entity = ctx.store(Character).all().find(ctx.store(Focus).has);
      if (entity === undefined) return null;
      const { x, y, z } = ctx.store(Transform).get(entity)!;
      const { paceX, vy, paceZ, grounded } = ctx.store(Character).get(entity)!;
      return {
        id: entity,
        feet: feetOf([x, y, z], ctx.store(Focus).get(entity)!.height),
        grounded: grounded === 1,
        velocity: [paceX, vy, paceZ],
      };
    },
  });
});
