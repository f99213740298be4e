// How the players walk, on both sides.

const TICK_MS = 1000 / 60;
export const TICKS_A_PACKET = 3;
/** They leave the spawn for up to this long, each in a direction of their own. */
const SPREADING = 300;
/** Then they go straight on for a second, and turn a little in each tick for half a second, again and again. */
const STRAIGHT = 60;
const TURNING = 30;
const TURN = 1.9;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The direction in which a player steers in a tick, as X and Z. */
export function wayOf(player, count, tick) {
  const walked = Math.max(0, tick - Math.round(SPREADING * Math.sqrt((player + 1) / count)));
  const legs = Math.floor(walked / (STRAIGHT + TURNING));
  const turned = Math.min(1, (walked % (STRAIGHT + TURNING)) / TURNING);
  const heading = player * GOLDEN_ANGLE + (legs + turned) * TURN;
  return [Math.sin(heading), Math.cos(heading)];
}

/** Calls `send` with the first tick of each packet, in real time. The players' packets are spread evenly over the 50 ms. */
export function keepSending(player, count, send) {
  const start = Math.ceil(performance.now() / 50) * 50 + (player / count) * 50;
  let tick = 0;
  function catchUp() {
    for (; start + tick * TICK_MS <= performance.now(); tick += TICKS_A_PACKET) send(tick);
    setTimeout(catchUp, start + tick * TICK_MS - performance.now());
  }
  catchUp();
}
