import type { Box, Marker, Options, Values } from '@gable/core';

/** Why a marker has no effect as things are. */
export interface Advice {
  /** The sentence that the marker's panel shows. */
  readonly text: string;
  /** A button that stores these values of a plugin's options with the map. */
  readonly fix?: {
    /** The text on the button. */
    readonly label: string;
    /** The id of the plugin whose options it sets. */
    readonly plugin: string;
    /** The values that it sets. */
    readonly options: Values;
  };
}

/**
 * Tells the editor how to place, show and edit the markers of one kind. Each kind gets a tool of its own name.
 *
 * @example
 * ```ts
 * ctx.use(editor).service.addMarkerKind({
 *   kind: 'coin',
 *   label: 'Coin',
 *   lift: 1,
 *   fields: { worth: option.integer(5, { min: 1 }) },
 * });
 * ```
 */
export interface MarkerKind {
  /** The `kind` of its markers. */
  readonly kind: string;
  /** What the editor calls such a marker, and its tool. */
  readonly label: string;
  /** One sentence that says what such a marker is for. */
  readonly help?: string;
  /** A letter that chooses its tool. */
  readonly key?: string;
  /** The data of an SVG path, which is stroked in a square of 24. By default it is a pin. */
  readonly icon?: string;
  /** The colour of its outline, as `#rrggbb`. */
  readonly colour?: string;
  /** The fields of its `data`, defined as a plugin's options are. A new marker gets their defaults. */
  readonly fields?: Options;
  /** A map has only one, so placing it again moves it. It is false by default. */
  readonly single?: boolean;
  /**
   * With `numbered`, the default, a new marker is called after its kind and can be given any name. `unique` also refuses
   * a name that another of this kind has. With `none` it has no name.
   */
  readonly names?: 'numbered' | 'unique' | 'none';
  /** The box that is outlined and clicked, measured from its position. By default it is a small one that stands there. */
  readonly bounds?: Box;
  /** The cells between the floor and the position of a new marker. It is 0 by default. */
  readonly lift?: number;
  /** It can be turned about Y. The angle is `data.yaw`, in degrees anticlockwise, and at 0 it faces +Z. */
  readonly turns?: boolean;
  /** It can be made larger and smaller. The factor is `data.scale`. */
  readonly scales?: boolean;
  /** It is a box of cells from its position to `data.max`, and is drawn by dragging over a floor. */
  readonly region?: boolean;
  /** Called for the selected marker whenever the map changes, as it does when an option is overridden. */
  advice?(marker: Marker): Advice | undefined | Promise<Advice | undefined>;
}

/** What is cut away while a map is edited. Both fields can be set. */
export interface Cutaway {
  /** With `play` the game's own cutaway goes on. It reads as `play` while the game is played. */
  choice: 'none' | 'play' | 'slice';
  /** The highest cell that a slice shows. */
  level: number;
}
