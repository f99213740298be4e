import { type Vec3, rgb, seededRandom } from '@gable/core';
import type { EffectFields } from './effect.ts';
import { Flight, LEAST_DRAG } from './flight.ts';
import type { Ground } from './ground.ts';
import type { Paint } from './paints.ts';
import { CLEAR_CUBES, type Pool, SOLID_CUBES, SPRITES } from './pool.ts';
import { SHAPES, TIME_WRAP } from './shader.ts';

/** Particles that are born evenly along a line and over a time. For a burst, both have no length. */
export interface Brood {
  readonly effect: EffectFields;
  readonly paint: Paint;
  readonly count: number;
  readonly velocity: Vec3;
  readonly from: Vec3;
  readonly to: Vec3;
  /** The particles' clock at the first birth and at the last, in seconds. */
  readonly since: number;
  readonly until: number;
}

function groupOf({ effect, paint }: Brood): number {
  if (effect.shape !== 'cube') return SPRITES;
  return paint.opacity < 1 ? CLEAR_CUBES : SOLID_CUBES;
}

/** Gives each new particle its random values and its flight, and writes it into the pool. */
export class Spawner {
  readonly #ground: Ground;
  readonly #flight = new Flight();
  readonly #random = seededRandom(1);

  constructor(ground: Ground) {
    this.#ground = ground;
  }

  /** Those that are dead by `now` are left out. */
  spawn(pool: Pool, brood: Brood, now: number): void {
    const { effect, paint, count, since, until } = brood;
    const { colours } = paint;
    if (colours.length === 0) return;
    const flight = this.#flight;
    const random = this.#random;
    const { data } = pool;
    const group = groupOf(brood);
    const shape = SHAPES.indexOf(effect.shape);
    const endColour = effect.endColour === null ? undefined : rgb(effect.endColour);
    const vanishes = effect.collide === 'vanish';
    const drag = effect.drag < LEAST_DRAG ? 0 : effect.drag;
    flight.drag = drag;
    flight.ax = effect.wind[0] * drag;
    flight.ay = effect.wind[1] * drag - effect.gravity;
    flight.az = effect.wind[2] * drag;

    // Any before these would at once have to make way for the rest.
    for (let born = Math.max(0, count - pool.cap); born < count; born++) {
      const share = (born + 1) / count;
      const birth = since + (until - since) * share;
      this.#launch(brood, share);
      if (birth + flight.life <= now) continue;
      if (effect.outdoors && !this.#ground.isOutdoors(flight.x, flight.y, flight.z)) continue;
      if (effect.collide !== 'pass') flight.trace(this.#ground, vanishes);
      const death = birth + (vanishes ? Math.min(flight.life, flight.end) : flight.life);
      if (death <= now) continue;

      const at = pool.take(group, death);
      const colour = colours[Math.floor(random() * colours.length)]!;
      writeFlight(data, at, flight, birth);
      data[at + 20] = effect.size * (1 - effect.vary * random());
      data[at + 21] = effect.grow;
      data[at + 22] = colour;
      data[at + 23] = endColour ?? colour;
      data[at + 24] = paint.opacity;
      data[at + 25] = paint.glow;
      data[at + 26] = effect.shape === 'streak' ? effect.trail : effect.spin * (random() * 2 - 1);
      data[at + 27] = shape;
      // With no spin, a cube stays square to the world.
      data[at + 28] = effect.spin === 0 ? 0 : random() * 2 * Math.PI;
      data[at + 29] = effect.collide === 'land' ? 1 : 0;
    }
  }

  /** Chooses where a particle starts, how fast, and for how long. */
  #launch({ effect, from, to, velocity }: Brood, share: number): void {
    const flight = this.#flight;
    const random = this.#random;
    const { area } = effect;
    flight.clear();
    flight.x = from[0] + (to[0] - from[0]) * share + area[0] * (random() - 0.5);
    flight.y = from[1] + (to[1] - from[1]) * share + area[1] * (random() - 0.5);
    flight.z = from[2] + (to[2] - from[2]) * share + area[2] * (random() - 0.5);
    // The extra velocities fill a ball evenly.
    const speed = effect.spread * Math.cbrt(random());
    const up = random() * 2 - 1;
    const level = speed * Math.sqrt(1 - up * up);
    const heading = random() * 2 * Math.PI;
    flight.vx = velocity[0] + level * Math.cos(heading);
    flight.vy = velocity[1] + speed * up;
    flight.vz = velocity[2] + level * Math.sin(heading);
    flight.life = effect.life * (1 - effect.vary * random());
  }
}

/** A place is kept as its cell and the rest, so that it is as exact far from the origin as near it. */
function writeFlight(data: Float32Array, at: number, flight: Flight, birth: number): void {
  const x = Math.floor(flight.x);
  const y = Math.floor(flight.y);
  const z = Math.floor(flight.z);
  data[at] = x;
  data[at + 1] = y;
  data[at + 2] = z;
  data[at + 3] = birth % TIME_WRAP;
  data[at + 4] = flight.x - x;
  data[at + 5] = flight.y - y;
  data[at + 6] = flight.z - z;
  data[at + 7] = flight.life;
  data[at + 8] = flight.vx;
  data[at + 9] = flight.vy;
  data[at + 10] = flight.vz;
  data[at + 11] = flight.drag;
  data[at + 12] = flight.ax;
  data[at + 13] = flight.ay;
  data[at + 14] = flight.az;
  data[at + 16] = flight.stopX;
  data[at + 17] = flight.headroom;
  data[at + 18] = flight.stopZ;
  data[at + 19] = flight.end;
}
