import { clamp } from '@gable/core';
import type { Asset, Clip, Rig } from './asset.ts';
import { mixPoses, poseAt, sample } from './pose.ts';

/** A clip that plays once over the main one. */
export interface Gesture {
  readonly clip: Clip;
  /** It moves only this node and those below it. With -1 it moves whatever the clip does. */
  readonly node: number;
  readonly speed: number;
  /** Seconds over which it fades in, and out again. */
  readonly fade: number;
}

interface Playing {
  readonly gesture: Gesture;
  /** The clip with only the tracks that count. */
  readonly clip: Clip;
  /** Seconds since it began. */
  age: number;
}

/** More than this many at once would hardly show, since each covers those before it. */
const MOST_GESTURES = 4;

function isBelow({ parents }: Rig, node: number, top: number): boolean {
  let above = node;
  while (above >= 0 && above !== top) above = parents[above]!;
  return above === top;
}

/** One model's playing of its clips. */
export class Animator {
  readonly asset: Asset;
  readonly pose: Float32Array;
  name: string | undefined;
  /** The pose without the gestures. */
  readonly #main: Float32Array;
  readonly #fading: Float32Array;
  /** The pose before the last advance. */
  readonly #before: Float32Array;
  #clip: Clip | undefined;
  #time = 0;
  /** The clip that is fading out goes on playing. If it was itself still fading in, its last pose is held instead. */
  #old: { clip: Clip | undefined; time: number; speed: number; loop: boolean } | undefined;
  #share = 1;
  #speed = 1;
  #loop = true;
  /** Oldest first. */
  #gestures: Playing[] = [];
  #gesturePose: Float32Array | undefined;

  constructor(asset: Asset) {
    this.asset = asset;
    this.pose = asset.rest.slice();
    this.#main = asset.rest.slice();
    this.#fading = asset.rest.slice();
    this.#before = asset.rest.slice();
  }

  get isGesturing(): boolean {
    return this.#gestures.length > 0;
  }

  /** Whether its pose stays as it is until it is told something new. */
  get isResting(): boolean {
    if (this.#share < 1 || this.isGesturing) return false;
    const duration = this.#clip?.duration;
    if (!duration || this.#speed === 0) return true;
    const end = this.#speed > 0 ? duration : 0;
    return !this.#loop && this.#time === end;
  }

  playOnce(gesture: Gesture): void {
    const tracks = gesture.clip.tracks.filter(({ node }) => isBelow(this.asset, node, gesture.node));
    this.#gestures.push({ gesture, clip: { ...gesture.clip, tracks }, age: 0 });
    if (this.#gestures.length > MOST_GESTURES) this.#gestures.shift();
  }

  /** Returns whether the pose has changed. */
  advance(dt: number, name: string, speed: number, loop: boolean, fade: number): boolean {
    this.#before.set(this.pose);
    if (name !== this.name) this.#change(name);
    this.#speed = speed;
    this.#loop = loop;
    this.#share = fade > 0 ? Math.min(1, this.#share + dt / fade) : 1;
    this.#time = withinClip(this.#clip, this.#time + dt * speed, loop);
    poseAt(this.asset, this.#clip, this.#time, this.#main);
    if (this.#share < 1) this.#crossFade(dt);
    this.pose.set(this.#main);
    if (this.isGesturing) this.#addGestures(dt);
    return differ(this.pose, this.#before);
  }

  #change(name: string): void {
    const fadingIn = this.#share < 1;
    this.#old = fadingIn ? undefined : { clip: this.#clip, time: this.#time, speed: this.#speed, loop: this.#loop };
    this.#fading.set(this.#main);
    this.#share = this.name === undefined ? 1 : 0;
    this.#clip = this.asset.clips.get(name);
    this.#time = 0;
    this.name = name;
  }

  #crossFade(dt: number): void {
    const old = this.#old;
    if (old) {
      old.time = withinClip(old.clip, old.time + dt * old.speed, old.loop);
      poseAt(this.asset, old.clip, old.time, this.#fading);
    }
    mixPoses(this.asset, this.#main, this.#fading, 1 - this.#share);
  }

  #addGestures(dt: number): void {
    for (const playing of this.#gestures) playing.age += dt;
    this.#gestures = this.#gestures.filter(({ gesture, age }) => age < lengthOf(gesture) + gesture.fade);
    this.#gesturePose ??= this.pose.slice();
    for (const { gesture, clip, age } of this.#gestures) {
      this.#gesturePose.set(this.pose);
      for (const track of clip.tracks) sample(track, clip.numbers, age * gesture.speed, this.#gesturePose);
      mixPoses(this.asset, this.pose, this.#gesturePose, shareOf(gesture, age));
    }
  }
}

function differ(a: Float32Array, b: Float32Array): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return true;
  return false;
}

const lengthOf = ({ clip, speed }: Gesture) => clip.duration / speed;

/** A gesture fades in as it begins, and fades out from its last pose once it has ended. */
function shareOf(gesture: Gesture, age: number): number {
  const { fade } = gesture;
  if (fade === 0) return 1;
  const left = lengthOf(gesture) + fade - age;
  return Math.min(1, age / fade, left / fade);
}

/** Brings a time back within a clip: round to the start if it loops, and otherwise to the nearer end. */
function withinClip(clip: Clip | undefined, time: number, loop: boolean): number {
  if (!clip?.duration) return 0;
  if (!loop) return clamp(time, 0, clip.duration);
  return time - Math.floor(time / clip.duration) * clip.duration;
}
