import { type OptionsOf, check, type physics } from '@gable/core';

/**
 * Rapier tests groups both ways. Every collider accepts this bit and only queries have it, so what a query may see
 * never depends on the table of what collides with what.
 */
const QUERY_BIT = 1 << 15;
const ALL_LAYERS = QUERY_BIT - 1;

const groups = (membership: number, filter: number) => ((membership << 16) | filter) >>> 0;

/** Named collision layers as Rapier's group bits. */
export class Layers {
  readonly names: readonly string[];
  readonly #ignored: readonly (readonly [string, string])[];

  constructor({ layers, ignore }: Pick<OptionsOf<typeof physics>, 'layers' | 'ignore'>) {
    this.names = [...new Set(['default', 'voxels', ...layers])];
    this.#ignored = ignore;
  }

  check = (name: unknown): string => check.choice('layer', name, this.names);

  meeting(layer: string): string[] {
    const passes = (other: string) =>
      this.#ignored.some(([a, b]) => (a === layer && b === other) || (a === other && b === layer));
    return this.names.filter((other) => !passes(other));
  }

  ofCollider(layer: string): number {
    return groups(this.#bits([layer]), this.#bits(this.meeting(layer)) | QUERY_BIT);
  }

  ofQuery(layers: readonly string[] | undefined): number {
    return groups(QUERY_BIT, layers ? this.#bits(layers) : ALL_LAYERS);
  }

  /** A saved body whose layer this build lacks counts as `default`. */
  #bits(layers: readonly string[]): number {
    return layers.reduce((bits, layer) => bits | (1 << Math.max(0, this.names.indexOf(layer))), 0);
  }
}
