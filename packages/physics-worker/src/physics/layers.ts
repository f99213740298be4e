import { type OptionsOf, check, layerNames, type physics } from '@gable/core';

/**
 * Rapier tests groups both ways. Every collider accepts this bit and only queries have it, so what a query may see
 * never depends on the table of what collides with what.
 */
const QUERY_BIT = 1 << 15;
const ALL_LAYERS = QUERY_BIT - 1;

const groups = (membership: number, filter: number) => ((membership << 16) | filter) >>> 0;

/** The groups of a query, which sees every layer. */
export const QUERY_GROUPS = groups(QUERY_BIT, ALL_LAYERS);

/** Named collision layers as Rapier's group bits. */
export class Layers {
  readonly names: readonly string[];
  readonly #ignored: readonly (readonly [string, string])[];
  readonly #groups = new Map<string, number>();

  constructor(options: Pick<OptionsOf<typeof physics>, 'layers' | 'ignore'>) {
    this.names = layerNames(options);
    this.#ignored = options.ignore;
    for (const name of this.names) {
      this.#groups.set(name, groups(this.#bits([name]), this.#bits(this.meeting(name)) | QUERY_BIT));
    }
  }

  check = (name: unknown): string => check.choice('layer', name, this.names);

  /** The layer that a body counts as being in. That is `default` if its own is not there, as in another build's map. */
  inForce(layer: string): string {
    return this.#groups.has(layer) ? layer : 'default';
  }

  meeting(layer: string): string[] {
    const passes = (other: string) =>
      this.#ignored.some(([a, b]) => (a === layer && b === other) || (a === other && b === layer));
    return this.names.filter((other) => !passes(other));
  }

  ofCollider(layer: string): number {
    return this.#groups.get(this.inForce(layer))!;
  }

  #bits(layers: readonly string[]): number {
    return layers.reduce((bits, layer) => bits | (1 << this.names.indexOf(layer)), 0);
  }
}
