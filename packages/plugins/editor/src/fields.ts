import { clamp } from '@gable/core';

/** The whole number in a field, from 1 to `most`. A field without a number counts as 1. */
export function countIn(field: HTMLInputElement, most: number): number {
  const typed = Math.round(Number(field.value));
  return clamp(typed || 1, 1, most);
}

/** Escape in a field gives the keyboard back to the editor, and does nothing else. */
export function leaveOnEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape') return;
  event.preventDefault();
  (event.target as HTMLElement).blur();
}
