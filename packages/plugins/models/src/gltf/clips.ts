import type { Accessor, Animation, AnimationChannel, Root } from '@gltf-transform/core';
import { type Clip, POSE, ROTATION, SCALE, TRANSLATION, type Track } from '../asset.ts';
import { floatsOf } from './accessors.ts';
import { type Nodes, morphWeightsOf } from './nodes.ts';

type Target = Pick<Track, 'node' | 'offset' | 'size' | 'isRotation'>;

/** The numbers of a pose that a channel moves. One that moves something else, such as a colour, has none. */
function targetOf(channel: AnimationChannel, nodes: Nodes): Target | undefined {
  const moved = channel.getTargetNode();
  const node = moved ? nodes.numbers.get(moved) : undefined;
  if (!moved || node === undefined) return undefined;
  switch (channel.getTargetPath()) {
    case 'translation':
      return { node, offset: node * POSE + TRANSLATION, size: 3, isRotation: false };
    case 'rotation':
      return { node, offset: node * POSE + ROTATION, size: 4, isRotation: true };
    case 'scale':
      return { node, offset: node * POSE + SCALE, size: 3, isRotation: false };
    case 'weights': {
      const offset = nodes.numbers.size * POSE + nodes.firstWeights.get(moved)!;
      return { node, offset, size: morphWeightsOf(moved).length, isRotation: false };
    }
    default:
      return undefined;
  }
}

/** Nothing, if the animation is damaged. */
function clipOf(animation: Animation, nodes: Nodes): Clip | undefined {
  const tracks: Track[] = [];
  const starts = new Map<Accessor, number>();
  let length = 0;
  let duration = 0;

  /** Where an accessor's numbers will be among the clip's. Tracks often share their times. */
  function startOf(accessor: Accessor): number {
    if (!starts.has(accessor)) {
      starts.set(accessor, length);
      length += accessor.getCount() * accessor.getElementSize();
    }
    return starts.get(accessor)!;
  }

  for (const channel of animation.listChannels()) {
    const target = targetOf(channel, nodes);
    const sampler = channel.getSampler();
    if (!target || target.size === 0 || !sampler) continue;
    const input = sampler.getInput();
    const output = sampler.getOutput();
    if (!input || !output) return undefined;
    const keys = input.getCount();
    const interpolation = sampler.getInterpolation();
    // A key of a spline has two tangents besides its value.
    const perKey = interpolation === 'CUBICSPLINE' ? target.size * 3 : target.size;
    if (keys === 0 || output.getCount() * output.getElementSize() !== keys * perKey) return undefined;
    tracks.push({ ...target, keys, times: startOf(input), values: startOf(output), interpolation });
    duration = Math.max(duration, input.getScalar(keys - 1));
  }

  const numbers = new Float32Array(length);
  for (const [accessor, start] of starts) numbers.set(floatsOf(accessor), start);
  return { duration, tracks, numbers };
}

/** A clip goes by its number if it has no name, or if a later one has the same. */
export function clipsOf(root: Root, nodes: Nodes, omitted: Set<string>): Map<string, Clip> {
  const animations = root.listAnimations();
  const names = animations.map((animation) => animation.getName());
  const clips = new Map<string, Clip>();
  for (const [index, animation] of animations.entries()) {
    const given = names[index]!;
    const name = given !== '' && names.lastIndexOf(given) === index ? given : String(index);
    const clip = clipOf(animation, nodes);
    if (clip) clips.set(name, clip);
    else omitted.add(`the clip "${name}" (its keys cannot be read)`);
  }
  return clips;
}
