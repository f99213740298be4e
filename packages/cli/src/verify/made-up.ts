/** Makes up arguments for a console command from its usage, like `explode X Y Z RADIUS [big|small]`. */
import type { Vec3 } from '@gable/core';

/** Values to try for a number or a text whose meaning is unknown. A command keeps the first kind that it accepts. */
const KINDS: readonly (readonly string[])[] = [['1', '2', '3'], ['0.5'], ['stone'], ['10'], ['0'], ['100']];
export const KINDS_OF_ARGUMENT = KINDS.length;

/** A coordinate is named like `X`, `Y0` or `OZ`. */
const COORDINATE = /^[A-Z]?([XYZ])\d?$/;
const DIRECTION = /^[DV][XYZ]$/;
const SIZE = /^S[XYZ]$/;

export const pick = <Item>(items: readonly Item[], random: () => number): Item =>
  items[Math.floor(random() * items.length)]!;

function wordFor(name: string, kind: number, middle: Vec3, random: () => number): string {
  if (/[a-z|]/.test(name)) return pick(name.split('|'), random);
  if (DIRECTION.test(name)) return pick(['-2', '-1', '1', '2'], random);
  const axis = SIZE.test(name) ? undefined : COORDINATE.exec(name)?.[1];
  if (axis === undefined) return pick(KINDS[kind]!, random);
  const offset = axis === 'Y' ? pick([0, 0, 1, 3], random) : Math.floor(random() * 9) - 4;
  return String(middle['XYZ'.indexOf(axis)]! + offset);
}

/** Coordinates lie around `middle`. Optional arguments are left out half of the time. */
export function madeUpLine(usage: string, kind: number, middle: Vec3, random: () => number): string {
  const [required] = usage.split(' [');
  const used = random() < 0.5 ? required! : usage.replaceAll(/[[\]]/g, '');
  const [command, ...names] = used.split(' ');
  return [command, ...names.map((name) => wordFor(name, kind, middle, random))].join(' ');
}
