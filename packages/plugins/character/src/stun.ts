import { component } from '@gable/core';

/** On a character that takes no orders, with the ticks that are left of that. */
export const Stunned = component('character.Stunned', { ticks: 0 }, { saved: true, motion: true });
