import { check } from '@gable/core';
import type { PlayOptions } from './contract.ts';

/** Checks a call of `play`, and fills in the defaults. */
export function checkPlay(source: string, given: PlayOptions = {}) {
  const name = (field: string) => `The ${field} of the sound "${check.text('A sound', source)}"`;
  check.keys(name('options'), given, ['at', 'volume', 'rate', 'range', 'loop', 'music']);
  const { at, volume = 1, rate = 1, range = 32, loop = false, music = false } = given;
  const isPoint = at !== undefined && typeof at !== 'number';
  return {
    at: isPoint ? check.vector(name('place'), at) : at,
    volume: check.number(name('volume'), volume, 0, 16),
    rate: check.number(name('rate'), rate, 0.01, 16),
    range: check.number(name('range'), range, 0.1),
    loop: check.boolean(name('loop'), loop),
    music: check.boolean(name('music'), music),
  };
}

export type Playing = ReturnType<typeof checkPlay>;
