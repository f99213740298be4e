import type { OptionsOf } from '@gable/core';
import type contract from './contract.ts';

/** What both halves have. */
interface Viewer {
  readonly options: OptionsOf<typeof contract>;
  readonly ports: { readonly editorView: { readonly value: { readonly level: number | null } | null } };
}

/** Whether the designer has chosen what shows, so that nothing opens round the player. */
export const isEditorsView = ({ ports }: Viewer): boolean => ports.editorView.value !== null;

/** The highest cell that shows, or `null` if there is no slice. */
export function sliceLevelOf({ options, ports }: Viewer): number | null {
  if (ports.editorView.value) return ports.editorView.value.level;
  return options.mode === 'slice' ? options.sliceLevel : null;
}
