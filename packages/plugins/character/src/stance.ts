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
  /** Seconds since it left the ground. A jump counts as a long time at once. */
  airborne: number;
  /** Whether it has been off the ground for long enough to be shown in a jump or a fall. */
  flying: boolean;
  isPlayer: boolean;
  /** Whether it is left out of the picture, because it would block the view. */
  hidden: boolean;
  /** The colour of a figure's tunic. */
  tunic: number;
}

/** One way to draw a character. */
export interface Look {
  /** It is not called while the character is at rest, so a stance with no pace must look the same in every frame. */
  show(stance: Readonly<Stance>, dt: number): void;
  remove(): void;
}
