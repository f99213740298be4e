import { component } from '@gable/core';

/** On a server, on the character of a player who has just built: the ticks until they may again. */
export const Cooldown = component('builder.Cooldown', { ticks: 0 }, { saved: true, motion: true });
