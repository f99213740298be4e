import { type Entity, check } from '@gable/core';
import type { PlayOnceOptions, PlayOnceRequest } from './contract.ts';

/** Checks a call of `playOnce`, and fills in its defaults. */
export function checkGesture(entity: Entity, clip: string, options: PlayOnceOptions = {}): PlayOnceRequest {
  check.keys('The options of playOnce', check.record('options', options), ['bone', 'speed', 'fade']);
  const { bone = '', speed = 1, fade = 0.1 } = options;
  return {
    entity: check.integer('entity', entity, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    clip: check.text('clip', clip),
    bone: check.text('bone', bone),
    speed: check.number('speed', speed, 0.01, 100),
    fade: check.number('fade', fade, 0, 60),
  };
}
