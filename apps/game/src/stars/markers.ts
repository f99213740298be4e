import { type Marker, option } from '@gable/core';
import type editor from '@gable/plugin-editor';
import { NO_CLUE, starsIn } from './contract.ts';
import type { Context } from './game.ts';

/** Lets a designer place and edit the things that the game reads from a map. */
export function declareMarkers(ctx: Context): void {
  const withoutStars = (markers: readonly Marker[]) => starsIn(markers).length === 0;

  ctx.when<typeof editor>('editor', ({ service }) => {
    service.addMarkerKind({
      kind: 'star',
      label: 'Star',
      help: 'The player must find every star.',
      icon: 'M12 3l2.8 5.9 6.2.8-4.6 4.4 1.2 6.4-5.6-3.1-5.6 3.1 1.2-6.4L3 9.7l6.2-.8z',
      colour: '#ffd23e',
      names: 'unique',
      bounds: { min: [-0.45, -0.45, -0.45], max: [0.45, 0.45, 0.45] },
      lift: 1.1,
      fields: { clue: option.described(option.text(NO_CLUE), { help: 'Shown while this is the next star to find.' }) },
    });
    service.addMarkerKind({
      kind: 'keeper',
      label: 'Keeper',
      help: 'The stars are brought to the keeper.',
      icon: 'M8.5 7a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M5 21v-1a7 7 0 0 1 14 0v1z',
      colour: '#8fa8ff',
      single: true,
      names: 'none',
      bounds: { min: [-0.45, 0, -0.45], max: [0.45, 2, 0.45] },
      turns: true,
      advice: () => (withoutStars(ctx.map.markers) ? { text: 'The map has no stars to bring here yet.' } : undefined),
    });
    service.addMarkerKind({
      kind: 'river',
      label: 'River sound',
      help: 'Running water is heard round it.',
      icon: 'M3 7q2.2-3 4.5 0t4.5 0 4.5 0 4.5 0M3 12q2.2-3 4.5 0t4.5 0 4.5 0 4.5 0M3 17q2.2-3 4.5 0t4.5 0 4.5 0 4.5 0',
      colour: '#6fe3ff',
      names: 'none',
    });
  });
}
