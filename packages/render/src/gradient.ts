import { GableError, check, clamp, rgb } from '@gable/core';

/**
 * Gives the colour that lies `share` of the way through evenly spaced colours. All are written as `#rrggbb`. A share
 * below 0 gives the first, and one above 1 the last.
 *
 * @example
 * ```ts
 * const daylight = 0.25;
 * ctx.plugins.setOptions('render', { skyColour: gradient(['#0a1030', '#76588a', '#5b9be6'], daylight) });
 * ```
 */
export function gradient(colours: readonly string[], share: number): string {
  if (colours.length === 0) throw new GableError('A gradient needs at least one colour.');
  const stops = colours.map((colour) => rgb(check.colour('each colour of a gradient', colour)));
  const place = clamp(check.number('share', share), 0, 1) * (stops.length - 1);
  const from = stops[Math.floor(place)]!;
  const to = stops[Math.ceil(place)]!;
  const between = place % 1;
  const channels = [16, 8, 0].map((shift) => ((from >> shift) & 255) * (1 - between) + ((to >> shift) & 255) * between);
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;
}
