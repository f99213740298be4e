const CUBE = 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9';
const SMALL_CUBE = 'M9.5 7l6.5 3.6v7.3L9.5 21.5 3 17.9v-7.3zM3 10.6l6.5 3.6 6.5-3.6M9.5 14.2v7.3';
const RING = 'M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0';
const SHEET = 'M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zM14 3v5h5';
const TRAY = 'M4 15v4a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-4';

/** SVG paths on a square of 24, drawn as lines. A tool with no icon of its own takes the one that has its name. */
export const ICONS = {
  place: `${SMALL_CUBE}M19 2v6M16 5h6`,
  remove: 'M21 20H8l-4.4-4.4a2 2 0 0 1 0-2.8l9-9a2 2 0 0 1 2.8 0l5 5a2 2 0 0 1 0 2.8L12 20M7 9.5l7.7 7.7',
  paint: 'M4 3h13v6H4zM17 6h3v6h-9v3M9.5 15h3v6h-3z',
  eyedropper: 'M12 6l6 6M14 8l-9 9-1 3 3-1 9-9M13.5 7.5l3.5-3.5a2.1 2.1 0 0 1 3 3l-3.5 3.5',
  box: CUBE,
  line: 'M3 17h4v4H3zM17 3h4v4h-4zM7 17L17 7',
  sphere: `${RING}M3 12c0 5 18 5 18 0`,
  cylinder: 'M5 6a7 3 0 1 0 14 0a7 3 0 1 0-14 0v12a7 3 0 0 0 14 0V6',
  fill: 'M7 2l3 3M10 5l8 7-7.5 7.5a2 2 0 0 1-2.8 0l-4.2-4.2a2 2 0 0 1 0-2.8zM3.5 13H17M20 16c-3 4-1 5 0 5s3-1 0-5',
  replace:
    'M3 3h7v7H3zM14 14h7v7h-7zM14 5h2a2 2 0 0 1 2 2v4M15.5 8.5L18 11l2.5-2.5M10 19H8a2 2 0 0 1-2-2v-4M3.5 15.5L6 13l2.5 2.5',
  hollow: 'M3 3h18v18H3zM8 8h8v8H8z',
  select: 'M4 7V4h3M10.5 4h3M17 4h3v3M20 10.5v3M20 17v3h-3M13.5 20h-3M7 20H4v-3M4 13.5v-3',
  paste: 'M9 3h6v4H9zM9 5H5v16h14V5h-4M9 12h6M9 16h4',
  move: 'M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3',
  object: 'M5 3l14 8-6.5 1.8L10 19.5z',
  spawn: 'M6 21V3M6 4h13l-3 4 3 4H6',
  marker: 'M12 21c-4-4-7-7.5-7-11a7 7 0 0 1 14 0c0 3.5-3 7-7 11zM10 10a2 2 0 1 0 4 0a2 2 0 1 0-4 0',
  prop: 'M7 12V3h10v9M7 7h10M5 12h14v4H5zM7 16v5M17 16v5',
  zone: 'M3 3h4v4H3zM17 3h4v4h-4zM3 17h4v4H3zM17 17h4v4h-4zM10.5 5h3M10.5 19h3M5 10.5v3M19 10.5v3',
  room: 'M3 11l9-8 9 8M5 9.5V21h14V9.5M10 21v-6h4v6',
  camera: 'M3 7h12v11H3zM15 11l6-3v9l-6-3',
  new: `${SHEET}M12 11v6M9 14h6`,
  open: 'M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z',
  save: 'M4 4h12l4 4v12H4zM8 4v4h6M8 20v-7h8v7',
  export: `${TRAY}M12 3v12M7.5 10.5L12 15l4.5-4.5`,
  undo: 'M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H10',
  redo: 'M15 4l5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H14',
  fly: 'M21 3L3 10l7.5 3.5L14 21zM21 3L10.5 13.5',
  help: `${RING}M9.3 9.5a2.8 2.8 0 1 1 4 2.5c-.8.4-1.3.9-1.3 1.7M12 17v.01`,
  settings: 'M4 6h9M17 6h3M15 4v4M4 12h3M11 12h9M9 10v4M4 18h9M17 18h3M15 16v4',
  slice: 'M12 3l9 5-9 5-9-5zM3 12l9 5 9-5M3 16l9 5 9-5',
  grid: 'M3 3h18v18H3zM9 3v18M15 3v18M3 9h18M3 15h18',
  flat: 'M12 5l10 5-10 5-10-5zM2 10v4l10 5 10-5v-4M12 15v4',
  worlds: `${RING}M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18`,
  blocks: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z',
  play: 'M7 4l13 8-13 8z',
  playHere: 'M11 3l10 6-10 6zM6 13v8M2 17h8',
  stop: 'M6 6h12v12H6z',
  walk: 'M11.5 4.5a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0M6 12l3-3 3.5-.5 2 3.5 3.5 1M12.5 8.5L11 14l3.5 3v4M11 14l-3.5 7',
  edit: 'M4 20l1-5L16 4a2.8 2.8 0 0 1 4 4L9 19zM14 6l4 4',
  rotate: 'M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 3.5v5h-5',
  mirror: 'M12 3v3M12 10.5v3M12 18v3M3 7l5 5-5 5zM21 7l-5 5 5 5z',
  flip: 'M3 12h3M10.5 12h3M18 12h3M7 3l5 5 5-5zM7 21l5-5 5 5z',
  copy: 'M9 9h12v12H9zM5 15H3V3h12v2',
  cut: 'M3 6a3 3 0 1 0 6 0a3 3 0 1 0-6 0M3 18a3 3 0 1 0 6 0a3 3 0 1 0-6 0M8.2 8.2L20 20M8.2 15.8L20 4',
  delete: 'M4 7h16M9 7V3h6v4M6 7l1 14h10l1-14M10 11v6M14 11v6',
  check: 'M4 12.5l5 5L20 6.5',
  close: 'M6 6l12 12M18 6L6 18',
  add: 'M12 5v14M5 12h14',
};

export type IconName = keyof typeof ICONS;

/** The path of a named icon. Any other text is taken to be a path itself. */
export const pathOf = (icon: string): string => (Object.hasOwn(ICONS, icon) ? ICONS[icon as IconName] : icon);
