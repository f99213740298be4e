/** The views of the village that the camera is judged by: spots along the walkthrough, each from many sides. */
import { WAYPOINTS, walkThrough } from './walkthrough.js';

export const YAWS = [20, 65, 110, 155, 200, 245, 290, 335];
/** Steeply down, as the game starts, and up at the sky. */
export const TILTS = [-65, -34, 15];
/** Cells between two spots, at least. */
const APART = 6;

/** Plays the walkthrough, and returns where the feet were at each star, and at waypoints that are apart. */
export async function spotsOfWalkthrough(run) {
  const visited = [];
  for (const waypoint of WAYPOINTS) {
    await walkThrough(run, [waypoint]);
    visited.push({ feet: (await run('player')).feet, star: waypoint[0] === 'star' });
  }
  const spots = visited.filter(({ star }) => star).map(({ feet }) => feet);
  for (const { feet } of visited) {
    const isNear = (spot) => Math.hypot(spot[0] - feet[0], (spot[1] - feet[1]) * 2, spot[2] - feet[2]) < APART;
    if (!spots.some(isNear)) spots.push(feet);
  }
  return spots;
}

/**
 * Runs in the page before the game does, and adds `window.photograph(lines)`. That runs the commands, lets the camera
 * and the cutaway come to rest, draws one frame and returns a 2D canvas with it. From its first call on, no other
 * frames are drawn, since they would take most of a software renderer's time.
 */
export function addPhotographer() {
  const request = window.requestAnimationFrame.bind(window);
  const waiting = new Map();
  let held = false;
  window.requestAnimationFrame = (callback) => {
    const id = request((now) => {
      if (held || !waiting.has(id)) return;
      waiting.delete(id);
      callback(now);
    });
    waiting.set(id, callback);
    return id;
  };

  window.photograph = async (lines) => {
    const { run, context } = window.gable;
    held = true;
    for (const line of lines) await run(line);
    // The camera finds its perch, then the walls are cut for that, and then the sight line is looked along.
    for (let round = 0; round < 3; round++) {
      await run('tick 7');
      await context.clock.settle();
    }
    const due = [...waiting.values()];
    waiting.clear();
    for (const callback of due) callback(performance.now());
    const photo = new OffscreenCanvas(context.canvas.width, context.canvas.height);
    photo.getContext('2d', { willReadFrequently: true }).drawImage(context.canvas, 0, 0);
    return photo;
  };
}
