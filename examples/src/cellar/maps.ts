import { type GableMap, MapBuilder, type Marker } from '@gable/core';

/** A walled floor of 17 by 17 cells, with a patch of wood where the stairs are. */
function room(floor: string, wall: string): MapBuilder {
  const map = new MapBuilder();
  map.fill([-9, -1, -9], [9, 3, 9], wall);
  map.fill([-8, 0, -8], [8, 3, 8], 'air');
  map.fill([-8, -1, -8], [8, -1, 8], floor);
  map.fill([5, -1, -1], [7, -1, 1], 'wood');
  return map;
}

/** Each level's stairs lead to the other's landing, which is far enough from the stairs not to lead straight back. */
const stairsTo = (level: string): Marker[] => [
  { kind: 'stairs', position: [6.5, 0, 0.5], data: level },
  { kind: 'place', name: 'landing', position: [3.5, 0, 0.5] },
];

export function yard(): GableMap {
  const map = room('grass', 'brick');
  map.fill([-1, 0, -9], [1, 3, -9], 'wood');
  map.fill([-3, -1, -16], [3, -1, -10], 'grass');
  const own: Marker[] = [
    { kind: 'spawn', position: [0.5, 0, 0.5] },
    { kind: 'gate', position: [0.5, 0, -8] },
  ];
  return { ...map.build(), markers: [...own, ...stairsTo('cellar')] };
}

export function cellar(): GableMap {
  const key: Marker = { kind: 'key', position: [-5.5, 0, 0.5] };
  return { ...room('dirt', 'stone').build(), markers: [key, ...stairsTo('yard')] };
}
