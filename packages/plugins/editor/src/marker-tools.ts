import { type Marker, add, cellAt, sameVec } from '@gable/core';
import type { Stroke, Tool } from './contract.ts';
import type { EditorContext } from './state.ts';

export function markerTools(ctx: EditorContext): Tool[] {
  /** A click adds a marker, or removes the one that is there. With `alone`, a map has only one of this kind, and it has no name. */
  const marking = (kind: string, alone: boolean) => (stroke: Stroke) => {
    const { markers } = ctx.map;
    const here = (marker: Marker) => marker.kind === kind && sameVec(cellAt(marker.position), stroke.from);
    if (markers.some(here)) return stroke.setMarkers(markers.filter((marker) => !here(marker)));
    const position = add(stroke.from, [0.5, 0, 0.5]);
    if (alone) {
      const others = markers.filter((marker) => marker.kind !== kind);
      return stroke.setMarkers([...others, { kind, position }]);
    }
    const added = stroke.name ? { kind, position, name: stroke.name } : { kind, position };
    return stroke.setMarkers([...markers, added]);
  };

  return [
    {
      name: 'spawn',
      label: 'Spawn point',
      indicator: 'placement',
      hint: 'Click where the player starts.',
      touchHint: 'Tap where the player starts.',
      press: marking('spawn', true),
    },
    {
      name: 'prop',
      label: 'Prop',
      key: 'k',
      indicator: 'placement',
      fields: ['name'],
      hint: 'Click to mark a place for a prop of this name, or to unmark it.',
      touchHint: 'Tap to mark a place for a prop of this name, or to unmark it.',
      press: marking('prop', false),
    },
  ];
}
