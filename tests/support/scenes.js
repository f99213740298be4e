/** Console commands that build things. The ground's top is at y = 1. */
export const stone = (...box) => `fill ${box.join(' ')} stone`;
export const air = (...box) => `fill ${box.join(' ')} air`;
export const GROUND = stone(-30, 0, -30, 30, 0, 30);

/** Walls round the box, and a flat roof at the height `roof`. */
export const house = (x0, z0, x1, z1, roof, block = 'stone') => [
  `fill ${x0} 1 ${z0} ${x1} ${roof} ${z1} ${block}`,
  air(x0 + 1, 1, z0 + 1, x1 - 1, roof - 1, z1 - 1),
];
export const standAt = (x, z, y = 1) => [`teleport ${x} ${y} ${z}`, 'tick 30'];
