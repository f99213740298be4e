import { type ProfiledFrame, SPAN } from '@gable/core';

const hues = new Map<string, number>();

/** Each new name turns the hue by the golden angle, which keeps any number of them apart. */
export function colourOf(plugin: string): string {
  if (!hues.has(plugin)) hues.set(plugin, (200 + hues.size * 137.5) % 360);
  return `hsl(${hues.get(plugin)} 70% 62%)`;
}

/** Milliseconds of a frame by name, largest first. */
export function sharesOf({ spans, rows }: ProfiledFrame, by: 'plugin' | 'part'): [name: string, ms: number][] {
  const shares = new Map<string, number>();
  for (let at = 0; at < spans.length; at += SPAN) {
    const { plugin, label } = rows[spans[at]!]!;
    const name = by === 'plugin' ? plugin : `${plugin}: ${label}`;
    shares.set(name, (shares.get(name) ?? 0) + spans[at + 3]!);
  }
  return [...shares].sort(([, a], [, b]) => b - a);
}
