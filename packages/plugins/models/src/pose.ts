/** Poses as arrays: sampling a clip into one, mixing two, and turning one into matrices. */
import { mat4, quat } from 'gl-matrix';
import { type Clip, POSE, ROTATION, type Rig, SCALE, TRANSLATION, type Track } from './asset.ts';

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
function slide(pose: Float32Array, offset: number, source: Float32Array, first: number, size: number, t: number): void {
  for (let part = 0; part < size; part++) pose[offset + part]! += (source[first + part]! - pose[offset + part]!) * t;
}

/** The same for a rotation. */
function swing(pose: Float32Array, offset: number, source: Float32Array, first: number, t: number): void {
  copy(from, 0, pose, offset, 4);
  copy(to, 0, source, first, 4);
  quat.slerp(from, from, to, t);
  copy(pose, offset, from, 0, 4);
}

/** The last key that is not after `time`, or else the first. */
function keyAt({ keys, times }: Track, numbers: Float32Array, time: number): number {
  let low = 0;
  let high = keys - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (numbers[times + middle]! <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Writes a track's value at `time` into a pose. */
export function sample(track: Track, numbers: Float32Array, time: number, pose: Float32Array): void {
  const { offset, size, keys, times, values, interpolation } = track;
  const key = keyAt(track, numbers, time);
  const start = numbers[times + key]!;
  const span = key + 1 < keys ? numbers[times + key + 1]! - start : 0;
  const t = span > 0 && interpolation !== 'STEP' ? Math.max(0, time - start) / span : 0;
  const cubic = interpolation === 'CUBICSPLINE';
  const first = values + (cubic ? key * 3 + 1 : key) * size;
  copy(pose, offset, numbers, first, size);
  if (t === 0) return;
  if (!cubic) {
    if (track.isRotation) swing(pose, offset, numbers, first + size, t);
    else slide(pose, offset, numbers, first + size, size, t);
    return;
  }
  // A key is its incoming tangent, its value and its outgoing tangent.
  const ease = t * t * (3 - 2 * t);
  for (let part = first; part < first + size; part++) {
    const tangents = numbers[part + size]! * t * (1 - t) ** 2 - numbers[part + size * 2]! * t * t * (1 - t);
    pose[offset + part - first] = numbers[part]! * (1 - ease) + numbers[part + size * 3]! * ease + tangents * span;
  }
}

export function poseAt({ rest }: Rig, clip: Clip | undefined, time: number, pose: Float32Array): void {
  pose.set(rest);
  if (clip) for (const track of clip.tracks) sample(track, clip.numbers, time, pose);
}

/** Moves a whole pose by a share towards another. */
export function mixPoses({ parents }: Rig, pose: Float32Array, other: Float32Array, share: number): void {
  const firstWeight = parents.length * POSE;
  for (let node = 0; node < firstWeight; node += POSE) {
    slide(pose, node + TRANSLATION, other, node + TRANSLATION, 3, share);
    swing(pose, node + ROTATION, other, node + ROTATION, share);
    slide(pose, node + SCALE, other, node + SCALE, 3, share);
  }
  slide(pose, firstWeight, other, firstWeight, pose.length - firstWeight, share);
}

/** A node's matrix in its parent's frame. */
function localMatrix(out: mat4, pose: Float32Array, node: number): void {
  copy(move, 0, pose, node * POSE + TRANSLATION, 3);
  copy(from, 0, pose, node * POSE + ROTATION, 4);
  copy(stretch, 0, pose, node * POSE + SCALE, 3);
  quat.normalize(from, from);
  mat4.fromRotationTranslationScale(out, from, move, stretch);
}

const worlds: mat4[] = [];
const product = mat4.create();

/** One node's matrix in the model's frame. */
export function nodeMatrix(out: mat4, { parents }: Pick<Rig, 'parents'>, pose: Float32Array, node: number): mat4 {
  localMatrix(out, pose, node);
  for (let above = parents[node]!; above >= 0; above = parents[above]!) {
    localMatrix(product, pose, above);
    mat4.multiply(out, product, out);
  }
  return out;
}

/** The room that `writeMatrices` needs, in matrices. A morph target's weight takes a quarter of one. */
export function matrixCount({ parents, rest, slots }: Rig): number {
  const weights = rest.length - parents.length * POSE;
  return slots.length + Math.ceil(weights / 4);
}

/** Writes each slot's matrix for a pose, 16 numbers apiece. After them comes how far each weight is from rest, 4 numbers apart. */
export function writeMatrices(rig: Rig, pose: Float32Array, target: Float32Array, start: number): void {
  const { parents, rest, slots } = rig;
  for (let node = 0; node < parents.length; node++) {
    worlds[node] ??= mat4.create();
    const world = worlds[node]!;
    localMatrix(world, pose, node);
    if (parents[node]! >= 0) mat4.multiply(world, worlds[parents[node]!]!, world);
  }
  for (let slot = 0; slot < slots.length; slot++) {
    const { node, bind } = slots[slot]!;
    if (bind) mat4.multiply(product, worlds[node]!, bind);
    target.set(bind ? product : worlds[node]!, start + slot * 16);
  }
  let at = start + slots.length * 16;
  for (let weight = parents.length * POSE; weight < pose.length; weight++) {
    target[at] = pose[weight]! - rest[weight]!;
    at += 4;
  }
}
