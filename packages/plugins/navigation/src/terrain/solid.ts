/**
 * What a solid is to a character. A `fence` is not stepped onto, a `steep` top is not stood on, and a `door` is opened.
 * Only a `cube` is sure to fill its column from side to side.
 */
export type SolidKind = 'cube' | 'shape' | 'fence' | 'steep' | 'door';

/** An upright box that is in a character's way. */
export interface Solid {
  readonly x0: number;
  readonly z0: number;
  readonly x1: number;
  readonly z1: number;
  readonly y0: number;
  y1: number;
  readonly kind: SolidKind;
  /** Whether it is a slice of a body, and so a little larger than what it stands for. */
  readonly isRough?: boolean;
}
