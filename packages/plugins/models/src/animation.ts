import { mat4, quat } from 'gl-matrix';
import { type Asset, CORNER, type Clip, POSE, type Rig, type Track } from './asset.ts';

const [from, to] = [quat.create(), quat.create()];
const [move, stretch] = [new Float32Array(3), new Float32Array(3)];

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
  copy(pose, offset, quat.slerp(from, from, to, t), 0, 4);
}

function sample({ offset, size, times, values, interpolation }: Track, time: number, pose: Float32Array): void {
  let key = 0;
  for (let high = times.length - 1; key < high;) {
    const middle = (key + high + 1) >> 1;
    if (times[middle]! <= time) key = middle;
    else high = middle - 1;
  }
  const span = key + 1 < times.length ? times[key + 1]! - times[key]! : 0;
  const t = span > 0 && interpolation !== 'STEP' ? Math.max(0, time - times[key]!) / span : 0;
  const cubic = interpolation === 'CUBICSPLINE';
  const first = (cubic ? key * 3 + 1 : key) * size;
  copy(pose, offset, values, first, size);
  if (t === 0) return;
  if (!cubic) return approach(pose, offset, values, first + size, size, t);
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
      this.#old =
        this.#share < 1 ? undefined : { clip: this.#clip, time: this.#time, speed: this.#speed, loop: this.#loop };
      this.#fading.set(pose);
      this.#share = this.name === undefined ? 1 : 0;
      this.#clip = asset.clips.get(name);
      this.#time = 0;
      this.name = name;
    }
    this.#speed = speed;
    this.#loop = loop;
    this.#share = fade > 0 ? Math.min(1, this.#share + dt / fade) : 1;
    poseAt(asset, this.#clip, (this.#time = later(this.#clip, this.#time + dt * speed, loop)), pose);
    if (this.#share === 1) return;
    const old = this.#old;
    if (old) poseAt(asset, old.clip, (old.time = later(old.clip, old.time + dt * old.speed, old.loop)), this.#fading);
    for (let node = 0; node < pose.length; node += POSE) {
      approach(pose, node, this.#fading, node, 3, 1 - this.#share);
      approach(pose, node + 3, this.#fading, node + 3, 4, 1 - this.#share);
      approach(pose, node + 7, this.#fading, node + 7, 3, 1 - this.#share);
    }
  }
}

function later(clip: Clip | undefined, time: number, loop: boolean): number {
  if (!clip?.duration) return 0;
  return loop ? time - Math.floor(time / clip.duration) * clip.duration : Math.min(Math.max(time, 0), clip.duration);
}

const worlds: mat4[] = [];
const product = mat4.create();

/** Writes each slot's matrix for a pose, 16 numbers apiece. */
export function writeMatrices({ parents, slots }: Rig, pose: Float32Array, target: Float32Array, start: number): void {
  for (let node = 0; node < parents.length; node++) {
    copy(move, 0, pose, node * POSE, 3);
    copy(from, 0, pose, node * POSE + 3, 4);
    copy(stretch, 0, pose, node * POSE + 7, 3);
    const world = mat4.fromRotationTranslationScale(
      (worlds[node] ??= mat4.create()),
      quat.normalize(from, from),
      move,
      stretch,
    );
    if (parents[node]! >= 0) mat4.multiply(world, worlds[parents[node]!]!, world);
  }
  for (let slot = 0; slot < slots.length; slot++) {
    const { node, bind } = slots[slot]!;
    target.set(bind ? mat4.multiply(product, worlds[node]!, bind) : worlds[node]!, start + slot * 16);
  }
}

/** A ball round the origin that holds the model at rest and, as far as some samples show, in every clip. */
export function radiusOf(asset: Asset): number {
  const [pose, matrices] = [asset.rest.slice(), new Float32Array(asset.slots.length * 16)];
  // For each slot, a box round the corners that it moves.
  const boxes = asset.slots.map(() => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]);
  for (const { corners } of asset.parts) {
    for (let at = 0; at < corners.length; at += CORNER) {
      for (let bone = 0; bone < 4; bone++) {
        const box = boxes[corners[at + 12 + bone]!]!;
        for (let axis = 0; axis < 3 && corners[at + 16 + bone]! > 0; axis++) {
          box[axis] = Math.min(box[axis]!, corners[at + axis]!);
          box[axis + 3] = Math.max(box[axis + 3]!, corners[at + axis]!);
        }
      }
    }
  }
  let radius = 0;
  for (const clip of [undefined, ...asset.clips.values()]) {
    for (let step = 0; step <= (clip ? 8 : 0); step++) {
      poseAt(asset, clip, ((clip?.duration ?? 0) * step) / 8, pose);
      writeMatrices(asset, pose, matrices, 0);
      boxes.forEach((box, slot) => {
        for (let corner = 0; corner < 8 && box[0]! < Infinity; corner++) {
          const along = (row: number) =>
            [0, 1, 2].reduce(
              (sum, axis) => sum + matrices[slot * 16 + axis * 4 + row]! * box[axis + ((corner >> axis) & 1) * 3]!,
              matrices[slot * 16 + 12 + row]!,
            );
          radius = Math.max(radius, Math.hypot(along(0), along(1), along(2)));
        }
      });
    }
  }
  return radius * (asset.clips.size > 0 ? 1.25 : 1);
}
