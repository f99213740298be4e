import { type Quat, type Vec3, add, multiplyQuats, rotate, turn } from '@gable/core';
import type { Render } from '@gable/render';
import type { Page } from '../page.ts';
import type { Look } from './looks.ts';

const SECONDS_A_SWING = 0.25;
const SECONDS_TO_RAISE = 0.15;
/** Cells in front of the eyes. That is within the player's own body, so it is lit as they are. */
const DEPTH = 0.3;

/** It is mostly in the shade, and must still be made out. */
const LEAST_GLOW = 0.12;

const X: Vec3 = [1, 0, 0];
const Y: Vec3 = [0, 1, 0];
const Z: Vec3 = [0, 0, 1];
const inTurn = (...turns: Quat[]) => turns.reduce(multiplyQuats);
const BLOCK_TILT = inTurn(turn(X, 0.08), turn(Y, 0.2));
/** An icon points up and to the right. In the hand it points up and away. */
const FLAT_TILT = inTurn(turn(Y, 1.9), turn(Z, 0.4));

/** Draws the item in the host's hand in first person. Returns what swings it. */
export function drawHand(page: Page, render: Render, lookOf: (item: string) => Look): () => void {
  const { ctx } = page;
  const values = new Float32Array(12);
  const instances = render.instances();
  let item: string | undefined;
  /** Each of these runs from 0 to 1, where it rests. */
  let swung = 1;
  let raised = 1;

  function place(look: Look): void {
    const { position, yaw, pitch, fov, aspect } = ctx.view;
    const halfHeight = DEPTH * Math.tan(fov / 2);
    // A tall screen gets a smaller one, further in.
    const unit = halfHeight * Math.min(1, aspect * 1.1);
    const strike = Math.sin(swung * Math.PI);
    const right = Math.min(halfHeight * aspect * 0.66, halfHeight * 1.25) - strike * unit * 0.3;
    const up = -halfHeight * (look.isFlat ? 0.58 : 0.76) - (1 - raised) * unit;
    const camera = inTurn(turn(Y, yaw), turn(X, pitch));
    const [x, y, z] = add(position, rotate([right, up, -DEPTH - strike * 0.05], camera));
    values.set(inTurn(camera, turn(X, -strike * 0.8), look.isFlat ? FLAT_TILT : BLOCK_TILT));
    values.set([unit * (look.isFlat ? 0.72 : 0.4), -1, Math.max(look.glow, LEAST_GLOW), 1], 4);
    instances.set(0, look.mesh, { x, y, z, radius: unit, values });
  }

  ctx.system('update', ({ dt }) => {
    const bag = page.bag.value;
    const shows = ctx.view.firstPerson && ctx.options.hud;
    const now = shows ? bag?.slots[bag.selected]?.item : undefined;
    raised = now === item ? Math.min(1, raised + dt / SECONDS_TO_RAISE) : 0;
    swung = Math.min(1, swung + dt / SECONDS_A_SWING);
    item = now;
    if (item === undefined) instances.delete(0);
    else place(lookOf(item));
  });

  return () => {
    swung = 0;
  };
}
