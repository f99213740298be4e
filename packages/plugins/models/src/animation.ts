import { clamp, vec } from '@gable/core';
import { mat4, quat, vec3 } from 'gl-matrix';
import { type Asset, CORNER, type Clip, POSE, ROTATION, type Rig, SCALE, TRANSLATION, type Track } from './asset.ts';

// Working space for gl-matrix, so that posing a model allocates nothing.
const from = quat.create();
const to = quat.create();
const move = new Float32Array(3);
const stretch = new Float32Array(3);

function copy(
  target: { [index: number]: number },
  start: number,
  source: ArrayLike<number>,
  first: number,
  count: number,
): void {
  for (let part = 0; part < count; part++) target[start + part] = source[first + part]!;
}

/** Moves the `size` numbers at `pose[offset]` by the share `t` towards those at `source[first]`. */
function approach(
  pose: Float32Array,
  offset: number,
  source: Float32Array,
  first: number,
  size: number,
  t: number,
): void {
  if (size !== 4) {
    for (let part = 0; part < size; part++) pose[offset + part]! += (source[first + part]! - pose[offset + part]!) * t;
    return;
  }
  copy(from, 0, pose, offset, 4);
  copy(to, 0, source, first, 4);
  quat.slerp(from, from, to, t);
  copy(pose, offset, from, 0, 4);
}

/** The last key that is not after `time`, or else the first. */
function keyAt(times: Float32Array, time: number): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle]! <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Writes a track's value at `time` into a pose. */
function sample({ offset, size, times, values, interpolation }: Track, time: number, pose: Float32Array): void {
  const key = keyAt(times, time);
  const span = key + 1 < times.length ? times[key + 1]! - times[key]! : 0;
  const t = span > 0 && interpolation !== 'STEP' ? Math.max(0, time - times[key]!) / span : 0;
  const cubic = interpolation === 'CUBICSPLINE';
  const first = (cubic ? key * 3 + 1 : key) * size;
  copy(pose, offset, values, first, size);
  if (t === 0) return;
  if (!cubic) {
    approach(pose, offset, values, first + size, size, t);
    return;
  }
  // A key is its incoming tangent, its value and its outgoing tangent.
  const ease = t * t * (3 - 2 * t);
  for (let part = first; part < first + size; part++) {
    const tangents = values[part + size]! * t * (1 - t) ** 2 - values[part + size * 2]! * t * t * (1 - t);
    pose[offset + part - first] = values[part]! * (1 - ease) + values[part + size * 3]! * ease + tangents * span;
  }
}

function poseAt({ rest }: Rig, clip: Clip | undefined, time: number, pose: Float32Array): void {
  pose.set(rest);
  if (clip) for (const track of clip.tracks) sample(track, time, pose);
}

/** One model's playing of its clips. */
export class Animator {
  readonly asset: Asset;
  readonly pose: Float32Array;
  name: string | undefined;
  readonly #fading: Float32Array;
  #clip: Clip | undefined;
  #time = 0;
  /** The clip that is fading out goes on playing. If it was itself still fading in, its last pose is held instead. */
  #old: { clip: Clip | undefined; time: number; speed: number; loop: boolean } | undefined;
  #share = 1;
  #speed = 1;
  #loop = true;

  constructor(asset: Asset) {
    this.asset = asset;
    this.pose = asset.rest.slice();
    this.#fading = asset.rest.slice();
  }

  advance(dt: number, name: string, speed: number, loop: boolean, fade: number): void {
    const { asset, pose } = this;
    if (name !== this.name) {
      const fadingIn = this.#share < 1;
      this.#old = fadingIn ? undefined : { clip: this.#clip, time: this.#time, speed: this.#speed, loop: this.#loop };
      this.#fading.set(pose);
      this.#share = this.name === undefined ? 1 : 0;
      this.#clip = asset.clips.get(name);
      this.#time = 0;
      this.name = name;
    }
    this.#speed = speed;
    this.#loop = loop;
    this.#share = fade > 0 ? Math.min(1, this.#share + dt / fade) : 1;
    this.#time = withinClip(this.#clip, this.#time + dt * speed, loop);
    poseAt(asset, this.#clip, this.#time, pose);
    if (this.#share === 1) return;
    const old = this.#old;
    if (old) {
      old.time = withinClip(old.clip, old.time + dt * old.speed, old.loop);
      poseAt(asset, old.clip, old.time, this.#fading);
    }
    const oldShare = 1 - this.#share;
    for (let node = 0; node < pose.length; node += POSE) {
      approach(pose, node + TRANSLATION, this.#fading, node + TRANSLATION, 3, oldShare);
      approach(pose, node + ROTATION, this.#fading, node + ROTATION, 4, oldShare);
      approach(pose, node + SCALE, this.#fading, node + SCALE, 3, oldShare);
    }
  }
}

/** Brings a time back within a clip: round to the start if it loops, and otherwise to the nearer end. */
function withinClip(clip: Clip | undefined, time: number, loop: boolean): number {
  if (!clip?.duration) return 0;
  if (!loop) return clamp(time, 0, clip.duration);
  return time - Math.floor(time / clip.duration) * clip.duration;
}

const worlds: mat4[] = [];
const product = mat4.create();

/** Writes each slot's matrix for a pose, 16 numbers apiece. */
export function writeMatrices({ parents, slots }: Rig, pose: Float32Array, target: Float32Array, start: number): void {
  for (let node = 0; node < parents.length; node++) {
    copy(move, 0, pose, node * POSE + TRANSLATION, 3);
    copy(from, 0, pose, node * POSE + ROTATION, 4);
    copy(stretch, 0, pose, node * POSE + SCALE, 3);
    quat.normalize(from, from);
    worlds[node] ??= mat4.create();
    const world = worlds[node]!;
    mat4.fromRotationTranslationScale(world, from, move, stretch);
    if (parents[node]! >= 0) mat4.multiply(world, worlds[parents[node]!]!, world);
  }
  for (let slot = 0; slot < slots.length; slot++) {
    const { node, bind } = slots[slot]!;
    if (bind) mat4.multiply(product, worlds[node]!, bind);
    target.set(bind ? product : worlds[node]!, start + slot * 16);
  }
}

/** The lowest X, Y and Z, and then the highest. */
type Bounds = number[];

/** For each slot, the bounds of the corners that it moves. A slot that moves none has infinite ones. */
function boundsOfSlots({ slots, parts }: Asset): Bounds[] {
  const all = slots.map(() => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]);
  for (const { corners } of parts) {
    for (let at = 0; at < corners.length; at += CORNER) {
      for (let bone = 0; bone < 4; bone++) {
        const slot = corners[at + 12 + bone]!;
        const moves = corners[at + 16 + bone]! > 0;
        if (!moves) continue;
        const bounds = all[slot]!;
        for (let axis = 0; axis < 3; axis++) {
          bounds[axis] = Math.min(bounds[axis]!, corners[at + axis]!);
          bounds[axis + 3] = Math.max(bounds[axis + 3]!, corners[at + axis]!);
        }
      }
    }
  }
  return all;
}

/** How far from the origin a matrix takes the farthest corner of some bounds. */
function reachOf(bounds: Bounds, matrix: Float32Array): number {
  if (bounds[0] === Infinity) return 0;
  let reach = 0;
  for (let corner = 0; corner < 8; corner++) {
    const point = vec((axis) => (corner & (1 << axis) ? bounds[axis + 3]! : bounds[axis]!));
    const moved = vec3.transformMat4([0, 0, 0], point, matrix);
    reach = Math.max(reach, vec3.length(moved));
  }
  return reach;
}

/** A clip is looked at this many times after its start. The margin allows for what lies between those times. */
const CLIP_SAMPLES = 8;
const CLIP_MARGIN = 1.25;

/** A ball round the origin that holds the model at rest and, as far as some samples show, in every clip. */
export function radiusOf(asset: Asset): number {
  const pose = asset.rest.slice();
  const matrices = new Float32Array(asset.slots.length * 16);
  const slotBounds = boundsOfSlots(asset);

  function radiusAt(clip: Clip | undefined, time: number): number {
    poseAt(asset, clip, time, pose);
    writeMatrices(asset, pose, matrices, 0);
    let radius = 0;
    for (const [slot, bounds] of slotBounds.entries()) {
      const matrix = matrices.subarray(slot * 16, slot * 16 + 16);
      radius = Math.max(radius, reachOf(bounds, matrix));
    }
    return radius;
  }

  let radius = radiusAt(undefined, 0);
  for (const clip of asset.clips.values()) {
    for (let step = 0; step <= CLIP_SAMPLES; step++)
      radius = Math.max(radius, radiusAt(clip, (clip.duration * step) / CLIP_SAMPLES));
  }
  return asset.clips.size > 0 ? radius * CLIP_MARGIN : radius;
}
