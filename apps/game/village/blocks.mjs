/** The picture of each block that has one: on all sides, or on its sides, its top and its bottom. */
const PICTURES = {
  ...Object.fromEntries(
    'stone dirt sand wood planks plaster brick leaves glass path cobble tiles slates thatch pine blossom autumn hedge lantern'
      .split(' ')
      .map((name) => [name, [name]]),
  ),
  grass: ['grass-side', 'grass', 'dirt'],
  meadow: ['meadow-side', 'meadow', 'dirt'],
  barrel: ['barrel', 'planks'],
  trunk: ['bark'],
  rug: ['planks', 'rug', 'planks'],
  table: ['wood', 'planks'],
  stool: ['wood'],
  fence: ['bark'],
  ladder: ['planks'],
  stairs: ['planks'],
  'tile ridge': ['tiles'],
  'slate ridge': ['slates'],
  'thatch ridge': ['thatch'],
};

export function withPictures(block) {
  const faces = PICTURES[block.name]?.map((name, face) => [['side', 'top', 'bottom'][face], `textures/${name}.png`]);
  return faces ? { ...block, grain: (block.grain ?? 0) * 0.5, textures: Object.fromEntries(faces) } : block;
}

export const BLOCKS = [
  { name: 'glass', colour: '#bfe3f2', opacity: 0.45 },
  { name: 'hedge', colour: '#4a9a48', grain: 0.3, cutout: true, roof: false },
  {
    name: 'hearth',
    colour: '#ff8a3c',
    glow: 1,
    roof: false,
    shape: [
      [2, 0, 2, 14, 4, 14],
      [5, 4, 4, 11, 9, 10],
      [7, 9, 6, 10, 13, 9],
    ],
  },
  {
    name: 'amethyst',
    colour: '#d07bff',
    glow: 0.8,
    roof: false,
    shape: [
      [5, 0, 5, 11, 14, 11],
      [2, 0, 8, 6, 8, 12],
      [10, 0, 3, 13, 6, 6],
    ],
  },
  { name: 'path', colour: '#cdb58a', grain: 0.25 },
  { name: 'cobble', colour: '#b3b0a8', grain: 0.4 },
  { name: 'meadow', colour: '#8fbd58', grain: 0.25 },
  { name: 'tiles', colour: '#c4563b', grain: 0.3, shape: 'stairs' },
  { name: 'tile ridge', colour: '#a8452f', grain: 0.3, shape: 'slab' },
  { name: 'slates', colour: '#53708f', grain: 0.3, shape: 'stairs' },
  { name: 'slate ridge', colour: '#435c78', grain: 0.3, shape: 'slab' },
  { name: 'thatch', colour: '#d9ae55', grain: 0.35, shape: 'stairs' },
  { name: 'thatch ridge', colour: '#c29843', grain: 0.35, shape: 'slab' },
  { name: 'pine', colour: '#36764e', grain: 0.45, roof: false },
  { name: 'blossom', colour: '#f0a9bd', grain: 0.3, roof: false },
  { name: 'autumn', colour: '#e39a3b', grain: 0.4, roof: false },
  { name: 'trunk', colour: '#6f4c33', grain: 0.3, roof: false },
  { name: 'rug', colour: '#a83c48', grain: 0.15 },
  { name: 'linen', colour: '#f6f2ea', shape: 'slab' },
  { name: 'blanket', colour: '#4878b8', shape: 'slab' },
  {
    name: 'table',
    colour: '#8a5c38',
    grain: 0.15,
    roof: false,
    shape: [
      [0, 11, 0, 16, 14, 16],
      [6, 0, 6, 10, 11, 10],
    ],
  },
  { name: 'stool', colour: '#6f4c33', roof: false, shape: [[3, 0, 3, 13, 7, 13]] },
  { name: 'barrel', colour: '#9a6a3c', grain: 0.4, roof: false, shape: [[2, 0, 2, 14, 15, 14]] },
  { name: 'post', colour: '#4a3a30', roof: false, shape: [[6, 0, 6, 10, 16, 10]] },
  { name: 'lantern', colour: '#ffd58a', glow: 1, roof: false, shape: [[4, 0, 4, 12, 9, 12]] },
  {
    name: 'crystal',
    colour: '#6fe3ff',
    glow: 0.7,
    roof: false,
    shape: [
      [5, 0, 5, 11, 14, 11],
      [10, 0, 8, 14, 7, 12],
    ],
  },
  {
    name: 'wheat',
    colour: '#e3c35a',
    grain: 0.5,
    solid: false,
    roof: false,
    shape: [
      [2, 0, 2, 6, 13, 6],
      [9, 0, 4, 13, 10, 8],
      [5, 0, 10, 9, 15, 14],
    ],
  },
  {
    name: 'tuft',
    colour: '#67a544',
    grain: 0.4,
    solid: false,
    roof: false,
    shape: [
      [3, 0, 4, 5, 5, 6],
      [9, 0, 7, 11, 7, 9],
      [6, 0, 11, 8, 4, 13],
    ],
  },
  ...Object.entries({ poppy: '#e8483c', daisy: '#fbf6e4', cornflower: '#7f8cf0' }).map(([name, colour]) => ({
    name,
    colour,
    solid: false,
    roof: false,
    shape: [
      [3, 0, 3, 6, 3, 6],
      [10, 0, 9, 13, 4, 12],
    ],
  })),
];
