/** The arm on which a following camera sits. It swings up and shortens to keep the eye out of the terrain. */
import { type MainContext, type Vec3, add, clamp, length, viewAxes } from '@gable/core';
import { touches, watchRound } from './clearance.ts';
import type contract from './contract.ts';
import type { Boom } from './contract.ts';

const DEGREE = Math.PI / 180;
const STEEPEST = -89 * DEGREE;
/** In heights of whom it follows: its distance when it looks up, and the least that terrain may force on it. */
const CLOSE = 2.8;
const NEAREST = 2.2;
/** Rising would turn a level camera from what the player wants to see, so from this pitch up it comes nearer instead. */
const LEVEL = -10 * DEGREE;
const NEAREST_WHEN_LEVEL = 1.4;
/** How far below its target it sinks, in the same heights. */
const LOWEST = 0.25;
/** By this pitch, a camera that looks up has come as near as it will. */
const CLOSED_IN = 25 * DEGREE;
/** Up to the first pitch the player stays in the picture. By the second, the view is where it was pointed at any cost. */
const LETTING_GO = 30 * DEGREE;
export const HIGHEST_PITCH = 60 * DEGREE;
/** Seconds to get out of the way, and to come back. */
const DODGE_TIME = 0.2;
const RETURN_TIME = 0.5;
/** The worker is asked again when the eye or the target has moved by this many cells. */
const SLACK = 0.15;
/** Up to this distance, the cells that are watched round the target include the eye. */
const WATCHED = 23;

/** Where the eye is, as seen from its target. Angles are in radians, as in `ctx.view`. */
export interface Orbit {
  readonly yaw: number;
  readonly pitch: number;
  readonly distance: number;
}

export const eyeOf = (target: Vec3, orbit: Orbit): Vec3 => add(target, viewAxes(orbit).forward, -orbit.distance);

/** To look up, the camera comes closer at waist height, where an orbit would take it under the floor. */
export function aboveFloor({ yaw, pitch, distance }: Orbit, height: number): Orbit {
  const nearest = Math.min(distance, height * CLOSE);
  const closer = distance * (nearest / distance) ** clamp(pitch / CLOSED_IN, 0, 1);
  const lowest = Math.asin(Math.min(1, (height * LOWEST) / closer));
  return { yaw, pitch: Math.min(pitch, lowest), distance: closer };
}

/** The pitch of the view, when the player asks for `wanted` and the eye orbits at `actual`. */
export function gazePitch(wanted: number, actual: number, fov: number): number {
  // A player who looks down wants the character in the middle. One who looks up lets it sink to the picture's edge.
  const lead = fov * 0.34 * clamp(wanted / CLOSED_IN + 0.5, 0, 1);
  const framed = Math.min(wanted, actual + lead);
  return framed + (wanted - framed) * clamp((wanted - LETTING_GO) / (HIGHEST_PITCH - LETTING_GO), 0, 1);
}

/** What a boom is told in each frame. `serial` changes when the camera jumps, and `opened` is as in `Boom`. */
export type Subject = Pick<Boom, 'target' | 'serial' | 'opened'> & { readonly height: number };

/** Follows the perch that the worker finds. That comes a frame late, so each frame's eye is checked against the walls too. */
export function terrainBoom(ctx: MainContext<typeof contract>) {
  const { boom, perch, walls } = ctx.ports;
  let rise = 0;
  let share = 1;
  let answered = -1;

  function ask({ target, serial, opened, height }: Subject, wanted: Orbit): void {
    const old = boom.value;
    const moved = (from: Vec3, to: Vec3) => length(add(from, to, -1)) > SLACK;
    const same = old?.serial === serial && old.opened === opened && !moved(old.target, target);
    if (same && !moved(eyeOf(old.target, old), eyeOf(target, wanted))) return;
    const nearest = Math.min(wanted.distance, height * (wanted.pitch > LEVEL ? NEAREST_WHEN_LEVEL : NEAREST));
    boom.set({ ...wanted, target, serial, opened, nearest });
  }

  return {
    rest(): void {
      if (boom.value) boom.set(null);
      rise = 0;
      share = 1;
    },

    swing(subject: Subject, wanted: Orbit, dt: number): Orbit {
      const { target } = subject;
      const goal = perch.value;
      const now = (): Orbit => ({
        yaw: wanted.yaw,
        pitch: Math.max(STEEPEST, wanted.pitch - rise),
        distance: wanted.distance * share,
      });
      function approach(part: number): void {
        rise += (goal.rise - rise) * part;
        share += (goal.share - share) * part;
      }
      ask(subject, wanted);
      const dodging = goal.rise > rise || goal.share < share;
      approach(goal.serial === answered ? 1 - Math.exp(-dt / (dodging ? DODGE_TIME : RETURN_TIME)) : 1);
      answered = goal.serial;

      const cells = walls.value;
      const isBuried = () => cells !== null && !goal.indoors && touches(cells, ...eyeOf(target, now()));
      for (let left = 8; left > 0 && isBuried(); left--) approach(1 / left);
      while (isBuried() && now().pitch > STEEPEST) rise += DEGREE;
      watchRound(ctx, wanted.distance > WATCHED ? eyeOf(target, now()) : target, WATCHED);
      return now();
    },
  };
}
