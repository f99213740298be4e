/** How a character stands in this frame. */
export interface Stance {
  x: number;
  feet: number;
  z: number;
  /** Radians about Y from facing +Z. */
  heading: number;
  /** Its standing height over 1.8, and its sideways speed over that. */
  size: number;
  pace: number;
  /** The share of its standing height that it is drawn at. */
  stature: number;
  crouching: boolean;
  grounded: boolean;
  rising: boolean;
  isPlayer: boolean;
  /** The colour of a figure's tunic. */
  tunic: number;
}

/** One way to draw a character. */
export interface Look {
  show(stance: Readonly<Stance>, dt: number): void;
  remove(): void;
}
