/** Starts Draco's decoder. The module is written by `scripts/pack-draco.mjs` when the package is built. */
export function createDecoder(): Promise<unknown>;
