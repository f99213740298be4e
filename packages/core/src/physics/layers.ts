/** The names of all collision layers under these options of `physics`: `default`, `voxels`, and those it lists. */
export function layerNames({ layers }: { readonly layers: readonly string[] }): string[] {
  return [...new Set(['default', 'voxels', ...layers])];
}
