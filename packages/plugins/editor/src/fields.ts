import { clamp } from '@gable/core';

/** The whole number in a field, from 1 to `most`. A field without a number counts as 1. */
export function countIn(field: HTMLInputElement, most: number): number {
  const typed = Math.round(Number(field.value));
  return clamp(typed || 1, 1, most);
}

/** For a field's `onChange`. */
export function setterOf<Value>(target: { value: Value }): (value: Value) => void {
  return (value) => {
    target.value = value;
  };
}

const leave = (event: Event) => (event.target as HTMLElement).blur();

/**
 * Handlers for a panel with fields, which give the keyboard back to the editor as soon as a field is done with: at
 * Enter or Escape, or once the pointer has set a value.
 */
export const GIVES_KEYS_BACK = {
  onKeyDown(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const isDone = event.key === 'Escape' || (event.key === 'Enter' && target.matches('input'));
    if (!isDone || event.isComposing) return;
    event.preventDefault();
    leave(event);
  },
  onChange(event: Event): void {
    if ((event.target as HTMLElement).matches('select, :not(:focus-visible)')) leave(event);
  },
};
