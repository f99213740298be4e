/** A way through the game, and a player who follows it with nothing but `walk`, `jump` and `build`. */

/** `walk` goes straight, and hops when held up. `reach` jumps for a point, and builds on the way if it must. */
export const WAYPOINTS = [
  ...[
    ['walk', 12, -5],
    ['walk', 12, -12],
    ['walk', 14.3, -14.2],
    ['star', 'cottage'],
    ['walk', 12, -12],
    ['walk', 12, -5],
  ],
  ...[
    ['walk', 8, 10],
    ['walk', 8, 19.5],
    ['reach', 7.5, 12.6, 19.5],
    ['star', 'rafters'],
    ['walk', 10.5, 17],
    ['walk', 8, 17],
    ['walk', 8, 12],
  ],
  ...[
    ['walk', -11, 12.5],
    ['walk', -18.5, 12.5],
    ['reach', -20.5, 10, 14.5],
    ['star', 'courtyard'],
    ['walk', -18.5, 12.5],
    ['walk', -11, 12.5],
  ],
  ...[
    ['walk', -11, -6],
    ['walk', -11, -11],
    ['walk', -6, -10.5],
    ['walk', -6, -18],
    ['walk', -18.5, -17.5],
    ['walk', -18.5, -14],
    ['walk', -17.6, -11.5],
    ['star', 'bedroom'],
  ],
  ...[
    ['walk', -18.5, -14],
    ['walk', -18.5, -17.5],
    ['walk', -6, -18],
    ['walk', -6, -10.5],
    ['walk', -13, -11],
    ['walk', -14, -13.5],
    ['walk', -17.6, -13.5],
  ],
  ...[
    ['walk', -17, -15],
    ['walk', -17, -19.5],
    ['walk', -14, -19.4],
    ['walk', -10.5, -18],
    ['walk', -8.5, -12.5],
    ['star', 'cellar'],
  ],
  ...[
    ['walk', -10.5, -18],
    ['walk', -14, -19.4],
    ['walk', -17, -19.5],
    ['walk', -17, -13.5],
    ['walk', -13, -13.5],
    ['walk', -11, -11],
    ['walk', -11, -4],
  ],
  ...[
    ['reach', -11, 17, -8.5],
    ['walk', -12.5, -14.5],
    ['star', 'roof'],
    ['walk', -1, -14.5],
  ],
  ...[
    ['walk', 0, -25],
    ['walk', -13.5, -28],
    ['walk', -16.5, -38],
    ['walk', -14.5, -47],
    ['walk', -17, -53],
    ['walk', -22.5, -60],
    ['star', 'cave'],
  ],
  ...[
    ['walk', -24, -55],
    ['walk', -30.5, -51.8],
    ['walk', -34, -51.5],
    ['walk', -38.5, -50.5],
    ['star', 'grotto'],
    ['walk', -34, -51.5],
    ['walk', -31, -51.5],
    ['reach', -28, 8, -52.5],
  ],
  ...[
    ['walk', -22, -53.5],
    ['walk', -16, -51],
    ['walk', -14.5, -47],
    ['walk', -16.5, -38],
    ['walk', -13.5, -28],
    ['walk', 0, -25],
    ['walk', 2, -4],
    ['walk', 24, -3],
  ],
  ...[
    ['walk', 35, -3],
    ['walk', 35, 2.5],
    ['walk', 33.9, 2.5],
    ['star', 'bridge'],
    ['walk', 35, 2.5],
    ['walk', 35, 7],
    ['walk', 44, 7],
    ['walk', 44, 2],
  ],
  ...[
    ['reach', 43, 25, -5.5],
    ['walk', 42.5, -6.5],
    ['star', 'low island'],
    ['walk', 41.5, -10],
  ],
  ...[
    ['reach', 25, 31, -30],
    ['walk', 19.5, -32.5],
    ['star', 'middle island'],
    ['walk', 18, -37],
  ],
  ...[
    ['reach', 3.5, 43, -49],
    ['walk', 0.5, -50.5],
    ['star', 'high island'],
  ],
  ...[
    ['walk', 1, -40],
    ['walk', -3, -30],
    ['walk', 0, -25],
    ['walk', 3, -2],
  ],
];

/** Returns the ticks that it took. `run` takes console commands. */
export async function walkThrough(run, waypoints = WAYPOINTS) {
  let ticks = 0;
  let player = await run('player');
  const gap = (x, z) => Math.hypot(x - player.feet[0], z - player.feet[2]);

  async function steer(x, z, count, ...presses) {
    const pace = Math.max(1.2, gap(x, z));
    player = await run(
      `walk ${(x - player.feet[0]) / pace} ${(z - player.feet[2]) / pace}`,
      ...presses,
      `tick ${count}`,
      'player',
    );
    ticks += count;
  }

  async function doubleJump(x, z, far = false) {
    for (let jump = 0; jump < 2; jump++) {
      await steer(x, z, 1, 'release jump');
      await steer(x, z, 2, 'hold jump');
      while (player.velocity[1] > (far ? -3 : 0.6) && !player.grounded) await steer(x, z, 1);
    }
    await run('release jump');
  }

  async function walk(x, z) {
    for (let stalls = 0, slow = 0; gap(x, z) > 0.3 || !player.grounded;) {
      const before = gap(x, z);
      await steer(x, z, 3);
      slow = player.grounded && before - gap(x, z) < 0.01 ? slow + 1 : 0;
      if (slow < 8) continue;
      stalls++;
      if (stalls > 12) throw new Error(`The player is stuck at ${player.feet} on the way to ${x}, ${z}.`);
      await doubleJump(x, z);
    }
  }

  async function reach(x, y, z) {
    await steer(player.feet[0], player.feet[2], 20);
    for (let hops = 0; hops < 8; hops++) {
      // It climbs first where going straight would end under the very thing that it wants to stand on.
      const below = y - player.feet[1];
      const [toX, toZ] = below > 3 && gap(x, z) < 8.5 ? [player.feet[0], player.feet[2]] : [x, z];
      await doubleJump(toX, toZ, below < 2 && gap(x, z) > 6);
      if (player.feet[1] >= y && gap(x, z) < 2.2) return walk(x, z);
      await steer(player.feet[0], player.feet[2], 4, 'press build');
      if (!player.grounded) throw new Error(`The planks ran out at ${player.feet} on the way to ${x}, ${y}, ${z}.`);
      await steer(player.feet[0], player.feet[2], 8);
    }
    throw new Error(`The player never got to ${x}, ${y}, ${z}.`);
  }

  for (const [kind, ...where] of waypoints) {
    if (kind !== 'star') await (kind === 'walk' ? walk : reach)(...where);
    else if (!(await run('stars')).found.includes(where[0]))
      throw new Error(`The star "${where[0]}" was not caught at ${player.feet}.`);
  }
  await run('walk 0 0');
  return ticks;
}
